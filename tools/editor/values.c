/* Reading and changing the plain values of nodes and buses. A change is answered once it plays. */
#include "editor/features.h"
#include "editor/history.h"
#include "editor/sheet.h"

typedef struct value_change {
    json_t *subject;
    const char *version; /* of the file, as the page read it */
    const char *key;
    const char *value;
    const char *label;
    const char *gesture;
} value_change;

typedef struct draft_check {
    const value_sheet *sheet;
    GError **error;
} draft_check;

static void read_sheet(void *history, editor_request *request) {
    (void)history;
    g_autoptr(GError) error = NULL;
    g_autoptr(value_sheet) sheet =
        sheet_open(session_edition(request->session), request->body, &error);
    if (sheet) {
        request_reply(request, sheet_as_json(sheet));
    } else {
        request_fail_with(request, error);
    }
}

static void read_faders(void *history, editor_request *request) {
    (void)history;
    request_reply(request, sheet_faders(session_edition(request->session)));
}

static void read_history(void *history, editor_request *request) {
    request_reply(request, json_pack("{s:o, s:o}", "undo",
                                     json_text(history_next(history, HISTORY_BACK).label), "redo",
                                     json_text(history_next(history, HISTORY_FORWARD).label)));
}

/* An error in another file was there before, and needs its place. */
static void keep_first_error(void *user, text_place place, bool is_error, const char *message) {
    draft_check *check = user;
    if (!is_error || *check->error) {
        return;
    }
    if (g_str_equal(place.file, check->sheet->place.file)) {
        g_set_error(check->error, EDITOR_ERROR, HTTP_REFUSED, "Not saved: %s", message);
    } else {
        g_set_error(check->error, EDITOR_ERROR, HTTP_REFUSED, "Not saved: %s:%u: %s",
                    path_in_project(check->sheet->model->folder, place.file), place.line, message);
    }
}

/* Some errors, such as beats where there is no tempo, show only when the project is cooked. */
static bool would_build(const value_sheet *sheet, const char *text, GError **error) {
    g_autoptr(diagnostics) list = diagnostics_new();
    project_model *model = project_read_draft(sheet->model->folder, sheet->place.file, text, list);
    g_autoptr(cooked_project) project = cook_model(model, list, NULL, NULL);
    diagnostics_visit(list, keep_first_error, &(draft_check){sheet, error});
    return project != NULL;
}

/* The file's new text. This is the slow part, and needs no lock. */
static char *draft_change(const value_sheet *sheet, value_change change, GError **error) {
    if (!g_str_equal(sheet->version, change.version)) {
        g_set_error(error, EDITOR_ERROR, HTTP_CONFLICT,
                    "%s has changed on disk, so it was not overwritten.",
                    path_in_project(sheet->model->folder, sheet->place.file));
        return NULL;
    }
    g_autofree char *text = sheet_patch(sheet, change.key, change.value, error);
    return text && would_build(sheet, text, error) ? g_steal_pointer(&text) : NULL;
}

static char *make_change(edit_history *history, editor_session *session, value_change change,
                         GError **error) {
    g_autoptr(project_edition) edition = edition_ref(session_edition(session));
    session_unlock(session);
    g_autoptr(value_sheet) sheet = sheet_open(edition, change.subject, error);
    g_autofree char *text = sheet ? draft_change(sheet, change, error) : NULL;
    session_lock(session);
    if (!text) {
        return NULL;
    }
    text_edit edit = {path_in_project(sheet->model->folder, sheet->place.file), sheet->text, text,
                      change.label, change.gesture};
    if (!g_str_equal(text, sheet->text)) {
        if (!history_commit(history, edit, error)) {
            return NULL;
        }
        session_build_saved(session, edit.path);
    }
    return text_version(text);
}

static void set_value(void *history, editor_request *request) {
    value_change change = {.label = "an edit", .gesture = ""};
    if (!request_unpack(request, "{s:o, s:s, s:s, s:s, s?s, s?s}", "subject", &change.subject,
                        "version", &change.version, "key", &change.key, "value", &change.value,
                        "label", &change.label, "gesture", &change.gesture)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *version = make_change(history, request->session, change, &error);
    if (version) {
        request_reply(request, json_pack("{s:s}", "version", version));
    } else {
        request_fail_with(request, error);
    }
}

static void step(edit_history *history, history_way way, editor_request *request) {
    g_autoptr(GError) error = NULL;
    text_edit edit = history_next(history, way);
    if (!history_step(history, way, &error)) {
        request_fail_with(request, error);
        return;
    }
    g_autofree char *was = text_version(way == HISTORY_BACK ? edit.after : edit.before);
    g_autofree char *version = text_version(way == HISTORY_BACK ? edit.before : edit.after);
    request_reply(
        request, json_pack("{s:s, s:s, s:s}", "label", edit.label, "was", was, "version", version));
    session_build_saved(request->session, edit.path);
}

static void undo(void *history, editor_request *request) {
    step(history, HISTORY_BACK, request);
}

static void redo(void *history, editor_request *request) {
    step(history, HISTORY_FORWARD, request);
}

static void *open_history(editor_session *session) {
    return history_new(session_folder(session));
}

static void close_history(void *history) {
    history_free(history);
}

static const editor_route ROUTES[] = {
    {"values/sheet", read_sheet, ROUTE_NEEDS_BANK},
    {"values/faders", read_faders, ROUTE_NEEDS_BANK},
    {"values/history", read_history, ROUTE_NEEDS_NOTHING},
    {"values/set", set_value, ROUTE_NEEDS_BANK},
    {"values/undo", undo, ROUTE_NEEDS_BANK},
    {"values/redo", redo, ROUTE_NEEDS_BANK},
    {0},
};

const editor_feature VALUES_FEATURE = {
    .routes = ROUTES, .open = open_history, .close = close_history};
