/* The editor's routes, called with no server. Each line of an input is a route and its JSON. */
#include "editor/session.h"
#include "fuzz/target.h"

enum {
    MOST_LINES = 16
};

/* It would connect to whatever port the input names. */
#define ROUTE_LEFT_OUT "profiler/game"

static cooked_project *cook(G_GNUC_UNUSED void *user, const char *folder, diagnostics *list) {
    return cook_project(folder, list, NULL, NULL);
}

/* No request may leave the project unable to build. */
static void conclude(G_GNUC_UNUSED void *user, const diagnostics *list) {
    expect_verdict(true, list);
}

/* As the page does, it sends back the digests that it was last given. */
static void copy_digests(json_t *to, const json_t *from) {
    static const char *const keys[] = {"version", "sound"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_t *digest = json_object_get(from, keys[i]);
        if (digest && json_object_get(to, keys[i])) {
            json_object_set(to, keys[i], digest);
        }
    }
}

static bool ask(editor_session *session, const char *line, json_t *digests) {
    g_autofree char *route = g_strndup(line, strcspn(line, " "));
    g_autoptr(json_t) body = json_loads(line + strlen(route), 0, NULL);
    if (!json_is_object(body) || g_str_equal(route, ROUTE_LEFT_OUT)) {
        return false;
    }
    copy_digests(body, digests);
    editor_request request = {.body = body};
    session_handle(session, route, &request);
    g_autoptr(GBytes) reply = request.reply;
    if (g_str_has_prefix(request.content_type, "application/json")) {
        size_t length = 0;
        const char *text = g_bytes_get_data(reply, &length);
        g_autoptr(json_t) answer = json_loadb(text, length, JSON_DECODE_ANY, NULL);
        assert_non_null(answer);
        copy_digests(digests, answer);
    }
    return request.status == HTTP_OK;
}

static bool run_editor(fuzz_rig *rig, blob input) {
    rig_restore_project(rig);
    g_autoptr(editor_session) session =
        session_open((session_options){rig->box->folder, {cook, conclude, NULL}});
    g_autoptr(json_t) digests = json_pack("{s:s, s:s}", "version", "", "sound", "");
    g_auto(GStrv) lines = g_strsplit((char *)input.data, "\n", MOST_LINES);
    bool are_all_answered = true;
    for (char **line = lines; *line; line++) {
        are_all_answered &= !**line || ask(session, *line, digests);
    }
    session_lock(session);
    session_build(session);
    session_unlock(session);
    return are_all_answered;
}

const fuzz_target EDITOR_TARGET = {"editor", run_editor, NULL};
