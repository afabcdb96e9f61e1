/* The Profiler's routes. A report goes to the page as it is, whichever engine wrote it. */
#include "editor/features.h"
#include "editor/profiler_games.h"
#include "link/protocol.h"

enum {
    CENSUS_PATIENCE_MS = 250
};

/* The log runs from the start, so that it has what was played before the view was opened. */
static void start_log(void *session) {
    ear_profile_start(session_engine(session));
}

/* The tokens stay here. */
static void list_games(void *session, editor_request *request) {
    (void)session;
    g_autoptr(GPtrArray) games = games_list();
    json_t *list = json_array();
    for (guint i = 0; i < games->len; i++) {
        const listed_game *game = games->pdata[i];
        json_array_append_new(
            list, json_pack("{s:i, s:o}", "port", game->port, "name", json_text(game->name)));
    }
    request_reply(request, list);
}

static bool unpack_look(editor_request *request, ear_look *look) {
    int voices = 0;
    int files = 0;
    json_int_t next_entry = 0;
    json_int_t next_file = 0;
    bool fits = request_unpack(request, "{s?b, s?b, s?I, s?I}", "voices", &voices, "files", &files,
                               "nextEntry", &next_entry, "nextFile", &next_file);
    *look = (ear_look){.parts = (voices ? EAR_LOOK_VOICES : 0U) | (files ? EAR_LOOK_FILES : 0U),
                       .next_entry = (uint64_t)CLAMP(next_entry, 0, INT64_C(1) << 53),
                       .next_file = (uint32_t)next_file};
    return fits;
}

static void look_at_editor(void *session, editor_request *request) {
    ear_engine *engine = session_engine(session);
    ear_look look;
    if (!unpack_look(request, &look)) {
        return;
    }
    if (!ear_profile_start(engine)) {
        request_fail(request, HTTP_UNAVAILABLE, "There is no memory for the profiler.");
        return;
    }
    size_t capacity = ear_profile_report_bytes(engine);
    char *report = g_malloc(capacity);
    session_unlock(session);
    size_t length = ear_profile_look(engine, look, CENSUS_PATIENCE_MS, report, capacity);
    session_lock(session);
    request_reply_bytes(request, g_bytes_new_take(report, length));
}

static char *listed_token(int port) {
    g_autoptr(GPtrArray) games = games_list();
    for (guint i = 0; i < games->len; i++) {
        const listed_game *game = games->pdata[i];
        if (game->port == port) {
            return g_strdup(game->token);
        }
    }
    return NULL;
}

static void look_at_game(void *session, editor_request *request) {
    int port = 0;
    const char *given = NULL;
    ear_look look;
    if (!unpack_look(request, &look) ||
        !request_unpack(request, "{s:i, s?s}", "port", &port, "token", &given)) {
        return;
    }
    if (port < 1 || port > UINT16_MAX || (given && !ear_link_token_is_valid(given))) {
        request_fail(request, HTTP_BAD_REQUEST,
                     "A port is 1 to 65535, and a token is 16 to 64 letters, digits, - and _.");
        return;
    }
    g_autofree char *token = given ? g_strdup(given) : listed_token(port);
    if (!token) {
        request_fail(request, HTTP_NOT_FOUND, "The game has gone.");
        return;
    }
    g_autoptr(GError) error = NULL;
    session_unlock(session);
    GBytes *report = game_look((uint16_t)port, token, look, &error);
    session_lock(session);
    if (report) {
        request_reply_bytes(request, report);
    } else {
        request_fail_with(request, error);
    }
}

static const editor_route ROUTES[] = {
    {"profiler/games", list_games, ROUTE_NEEDS_NOTHING},
    {"profiler/editor", look_at_editor, ROUTE_NEEDS_BANK},
    {"profiler/game", look_at_game, ROUTE_NEEDS_NOTHING},
    {0},
};

const editor_feature PROFILER_FEATURE = {.routes = ROUTES, .on_edition = start_log};
