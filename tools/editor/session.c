#include "editor/session.h"

#include "editor/broadcast.h"
#include "editor/features.h"
#include "editor/player.h"
#include "editor/problems.h"
#include "editor/project_file.h"
#include "engine/poll.h"

#include <stdatomic.h>
#include <stdlib.h>

struct editor_session {
    char *folder;
    project_cook cook;
    broadcast *pages;
    GThread *ticker;
    atomic_bool is_closing;

    GMutex build_mutex; /* taken before `mutex`, and for the next line */
    char *built_save;   /* as describe_file, if the last build followed a save */

    GMutex mutex; /* for all that follows */
    bank_player player;
    project_edition *edition;
    json_t *status;
    uint32_t notice_node;
    GPtrArray *states; /* one for each feature */
};

const char *session_folder(const editor_session *session) {
    return session->folder;
}

project_edition *session_edition(const editor_session *session) {
    return session->edition;
}

ear_engine *session_engine(const editor_session *session) {
    return session->player.engine;
}

json_t *session_status(const editor_session *session) {
    return session->status;
}

uint32_t session_notice_node(const editor_session *session) {
    return session->notice_node;
}

broadcast *session_broadcast(const editor_session *session) {
    return session->pages;
}

void session_lock(editor_session *session) {
    g_mutex_lock(&session->mutex);
}

void session_unlock(editor_session *session) {
    g_mutex_unlock(&session->mutex);
}

void session_publish(editor_session *session, const char *topic, json_t *data) {
    g_autoptr(json_t) message = json_pack("[s, o]", topic, data);
    char *line = json_dumps(message, JSON_COMPACT);
    if (line) {
        broadcast_send(session->pages, line);
    }
    free(line);
}

static void hand_out_notices(editor_session *session) {
    ear_notice notice;
    while (ear_poll_with_node(session->player.engine, &notice, &session->notice_node)) {
        for (guint i = 0; i < session->states->len; i++) {
            if (EDITOR_FEATURES[i]->on_notice) {
                EDITOR_FEATURES[i]->on_notice(session->states->pdata[i], &notice);
            }
        }
    }
}

static void send_batch(editor_session *session) {
    if (session->player.engine) {
        ear_update(session->player.engine);
    }
}

static void *tick_until_closed(void *user) {
    editor_session *session = user;
    for (; !atomic_load(&session->is_closing); g_usleep(SESSION_TICK_MS * 1000)) {
        session_lock(session);
        hand_out_notices(session);
        for (guint i = 0; i < session->states->len; i++) {
            if (EDITOR_FEATURES[i]->on_tick) {
                EDITOR_FEATURES[i]->on_tick(session->states->pdata[i]);
            }
        }
        send_batch(session);
        session_unlock(session);
    }
    return NULL;
}

static void adopt(editor_session *session, project_edition *edition, diagnostics *list) {
    bool sounds_alike = session->edition &&
                        audio_same_bank(&session->edition->audio->tables, &edition->audio->tables);
    if (!sounds_alike && !player_take(&session->player, edition->audio, list)) {
        return;
    }
    edition->number = session->edition ? session->edition->number + 1 : 1;
    edition_unref(session->edition);
    session->edition = edition_ref(edition);
    for (guint i = 0; i < session->states->len; i++) {
        if (EDITOR_FEATURES[i]->on_edition) {
            EDITOR_FEATURES[i]->on_edition(session->states->pdata[i]);
        }
    }
}

static void publish_status(editor_session *session, const diagnostics *list) {
    g_autofree char *name = g_path_get_basename(session->folder);
    json_decref(session->status);
    session->status = json_pack(
        "{s:o, s:o, s:i, s:i, s:i, s:o}", "name", json_text(name), "folder",
        json_text(session->folder), "edition", session->edition ? (int)session->edition->number : 0,
        "errors", (int)diagnostics_error_count(list), "warnings",
        (int)diagnostics_warning_count(list), "problems", problems_as_json(list, session->folder));
    session_publish(session, "status", json_incref(session->status));
}

/* Equal for two paths of the project only if they are one file, with the same text. Or NULL. */
static char *describe_file(const editor_session *session, const char *path) {
    g_autofree char *real = project_resolve(session->folder, path, NULL);
    g_autoptr(project_file) file = project_file_read(session->folder, path, NULL);
    return real && file ? g_strconcat(file->version, real, NULL) : NULL;
}

void session_build_saved(editor_session *session, const char *path) {
    g_autofree char *own_path = g_strdup(path); /* the caller's may go once the lock does */
    session_unlock(session);
    g_mutex_lock(&session->build_mutex);
    g_free(session->built_save);
    session->built_save = own_path ? describe_file(session, own_path) : NULL;
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(project_edition) edition = edition_build(session->folder, session->cook, list);
    session_lock(session);
    if (edition) {
        adopt(session, edition, list);
    }
    publish_status(session, list);
    session->cook.conclude(session->cook.user, list);
    g_mutex_unlock(&session->build_mutex);
}

void session_build(editor_session *session) {
    session_build_saved(session, NULL);
}

static bool has_built(editor_session *session, const char *path) {
    g_mutex_lock(&session->build_mutex);
    g_autofree char *now =
        session->built_save ? describe_file(session, path_in_project(session->folder, path)) : NULL;
    bool is_same = now && g_str_equal(now, session->built_save);
    g_mutex_unlock(&session->build_mutex);
    return is_same;
}

void session_take_changes(editor_session *session, const char *const *paths) {
    if (paths[0] && !paths[1] && has_built(session, paths[0])) {
        return;
    }
    session_lock(session);
    session_build(session);
    session_unlock(session);
}

static const editor_route *find_route(const editor_feature *feature, const char *name) {
    for (const editor_route *route = feature->routes; route && route->name; route++) {
        if (g_str_equal(route->name, name)) {
            return route;
        }
    }
    return NULL;
}

static void dispatch(editor_session *session, const char *name, editor_request *request) {
    for (guint i = 0; i < session->states->len; i++) {
        const editor_route *route = find_route(EDITOR_FEATURES[i], name);
        if (route && route->needs == ROUTE_NEEDS_BANK && !session->edition) {
            request_fail(request, HTTP_UNAVAILABLE, "Nothing can play until the errors are fixed.");
            return;
        }
        if (route) {
            route->handle(session->states->pdata[i], request);
            return;
        }
    }
    request_fail(request, HTTP_NOT_FOUND, "There is no such route.");
}

void session_handle(editor_session *session, const char *name, editor_request *request) {
    request->session = session;
    request_reply(request, json_object());
    session_lock(session);
    dispatch(session, name, request);
    send_batch(session);
    session_unlock(session);
}

editor_session *session_open(session_options options) {
    editor_session *session = g_new0(editor_session, 1);
    session->folder = g_strdup(options.folder);
    session->cook = options.cook;
    session->pages = broadcast_new();
    session->states = g_ptr_array_new();
    g_mutex_init(&session->build_mutex);
    g_mutex_init(&session->mutex);
    session_lock(session);
    for (const editor_feature *const *feature = EDITOR_FEATURES; *feature; feature++) {
        g_ptr_array_add(session->states, (*feature)->open ? (*feature)->open(session) : session);
    }
    session_build(session);
    session_unlock(session);
    session->ticker = g_thread_new("ticker", tick_until_closed, session);
    return session;
}

void session_close(editor_session *session) {
    atomic_store(&session->is_closing, true);
    g_thread_join(session->ticker);
    session_lock(session);
    for (guint i = session->states->len; i-- > 0;) {
        if (EDITOR_FEATURES[i]->close) {
            EDITOR_FEATURES[i]->close(session->states->pdata[i]);
        }
    }
    session_unlock(session);
    g_ptr_array_unref(session->states);
    player_clear(&session->player);
    edition_unref(session->edition);
    json_decref(session->status);
    broadcast_free(session->pages);
    g_mutex_clear(&session->mutex);
    g_mutex_clear(&session->build_mutex);
    g_free(session->built_save);
    g_free(session->folder);
    g_free(session);
}
