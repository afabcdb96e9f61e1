/* The Timeline view's routes, on a session with no sound device. */
#include "editor/session.h"
#include "support/sound.h"

#include <string.h>

#define SONG "'event': 'song', 'part': 0"
#define CHART "# mine\ncues:\n  - {at: 2beats, key: Q}\n"
#define PROJECT                                                                                    \
    "events:\n  song: {file: a.wav, tempo: 60, pickup: 250ms, timeline: song.yaml}\n"              \
    "  step: {random: [a.wav, v/b.wav]}\n  line.*: v/*.wav\n"

static cooked_project *cook(G_GNUC_UNUSED void *user, const char *folder, diagnostics *list) {
    return cook_project(folder, list, NULL, NULL);
}

static void conclude(G_GNUC_UNUSED void *user, const diagnostics *list) {
    assert_int_equal(diagnostics_error_count(list), 0);
}

static editor_session *open_project(sandbox *box) {
    g_setenv("PULSE_SERVER", sandbox_keep(box, g_strconcat("unix:", box->folder, "/none", NULL)),
             TRUE);
    sound_save(box, "a.wav", sound_noise(box, 48000, 1));
    sound_save(box, "v/b.wav", sound_noise(box, 4800, 2));
    sound_save(box, "v/c.wav", sound_noise(box, 4800, 3));
    sandbox_write(box, "song.yaml", CHART);
    sandbox_write(box, "earshot.yaml", PROJECT);
    return session_open((session_options){box->folder, {cook, conclude, NULL}});
}

/* `fields` are those of the body, with ' for ". The answer belongs to the sandbox. */
static char *ask(sandbox *box, editor_session *session, const char *route, const char *fields,
                 http_status status) {
    g_autofree char *name = g_strconcat("timeline/", route, NULL);
    g_autofree char *text = g_strdelimit(g_strconcat("{", fields, "}", NULL), "'", '"');
    g_autoptr(json_t) body = json_loads(text, 0, NULL);
    assert_non_null(body);
    editor_request request = {.body = body};
    session_handle(session, name, &request);
    g_autoptr(GBytes) reply = request.reply;
    char *answer = g_strndup(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply));
    sandbox_keep(box, g_strdelimit(answer, "\"", '\''));
    assert_string_equal(request.status == status ? "" : answer, "");
    return answer;
}

static char *save(sandbox *box, editor_session *session, const char *opened, const char *cues,
                  http_status status) {
    g_autofree char *fields = g_strdup_printf(SONG ", 'path': 'song.yaml', %.76s, 'cues': %s",
                                              strstr(opened, "'version'"), cues);
    return ask(box, session, "save", fields, status);
}

static void songs_are_listed_and_opened_in_seconds(void **state) {
    g_autoptr(editor_session) session = open_project(*state);
    const char *songs = ask(*state, session, "songs", "", HTTP_OK);
    assert_contains(songs, "'file':'a.wav','timeline':'song.yaml','hasTempo':true");
    assert_contains(songs, "{'event':'step','part':1,'file':'v/b.wav','timeline':null");
    assert_contains(ask(*state, session, "open", SONG, HTTP_OK), "'cues':[[0,2.25,0.0,'Q','']]");
    const char *faster = SONG ", 'tempo': {'at': 0, 'bpm': 120, 'beats': 4, 'unit': 4}";
    assert_contains(ask(*state, session, "open", faster, HTTP_OK), "[[0,1.0,");
    assert_string_equal(sandbox_read(*state, "song.yaml", NULL), CHART);
}

static void a_save_never_overwrites_what_it_has_not_read(void **state) {
    g_autoptr(editor_session) session = open_project(*state);
    const char *opened = ask(*state, session, "open", SONG, HTTP_OK);
    const char *cues = "[[0, 2.25, 0, 'Q', ''], [-1, 1, 0, 'W', '']]";
    assert_contains(save(*state, session, opened, cues, HTTP_OK), "'places':[1,0]");
    save(*state, session, opened, "[]", HTTP_CONFLICT);
    assert_string_equal(sandbox_read(*state, "song.yaml", NULL),
                        "# mine\ncues:\n  - {at: 1s, key: W}\n  - {at: 2beats, key: Q}\n");
}

static void a_new_timeline_is_named_in_the_project_or_not_made(void **state) {
    g_autoptr(editor_session) session = open_project(*state);
    const char *line = "'event': 'line.b', 'part': 0, 'path': 'v/b.yaml', 'cues': []";
    assert_contains(ask(*state, session, "save", line, HTTP_REFUSED), "a path with *");
    const char *step = "'event': 'step', 'part': 1, 'path': 'v/b.yaml', 'cues': [[-1,1,0,'','']]";
    sandbox_write(*state, "earshot.yaml", PROJECT "# theirs\n");
    ask(*state, session, "save", step, HTTP_CONFLICT);
    assert_false(g_file_test(sandbox_path(*state, "v/b.yaml"), G_FILE_TEST_EXISTS));
    sandbox_write(*state, "earshot.yaml", PROJECT);
    ask(*state, session, "save", step, HTTP_OK);
    assert_contains(sandbox_read(*state, "earshot.yaml", NULL),
                    "[a.wav, {file: v/b.wav, timeline: v/b.yaml}]");
    assert_string_equal(sandbox_read(*state, "v/b.yaml", NULL), "cues:\n  - {at: 1s}\n");
}

static void a_new_timeline_is_not_made_where_include_would_read_it(void **state) {
    g_autoptr(editor_session) session = open_project(*state);
    sandbox_write(*state, "v/events.yaml", "events: {song: v/b.wav}\n");
    sandbox_write(*state, "earshot.yaml", "include: [v/*.yaml]\n");
    session_lock(session);
    session_build(session);
    session_unlock(session);
    assert_contains(ask(*state, session, "open", SONG, HTTP_OK), "'path':'v/timelines/b.yaml'");
    ask(*state, session, "save", SONG ", 'path': 'v/timelines/b.yaml', 'cues': [[-1,1,0,'','']]",
        HTTP_OK);
    assert_contains(ask(*state, session, "songs", "", HTTP_OK), "'timeline':'v/timelines/b.yaml'");
}

static void bad_requests_are_refused_and_write_nothing(void **state) {
    g_autoptr(editor_session) session = open_project(*state);
    const char *opened = ask(*state, session, "open", SONG, HTTP_OK);
    static const char *const bad_cues[] = {"3", "[[0, -1, 0, '', '']]", "[[1, 1, 0, '', '']]",
                                           "[[0, 1e9, 0, '', '']]",
                                           "[[0, 1, 0, '', ''], [0, 1, 0, '', '']]"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad_cues); i++) {
        save(*state, session, opened, bad_cues[i], HTTP_BAD_REQUEST);
    }
    save(*state, session, opened, "[], 'tempo': {'at': 0, 'bpm': 0, 'beats': 4, 'unit': 3}",
         HTTP_REFUSED);
    ask(*state, session, "open", "'event': 'song', 'part': -1", HTTP_NOT_FOUND);
    ask(*state, session, "tile", "'sound': '', 'level': 21, 'tile': 0", HTTP_BAD_REQUEST);
    ask(*state, session, "tile", "'sound': '', 'level': 0, 'tile': 0", HTTP_CONFLICT);
    ask(*state, session, "clock", "", HTTP_CONFLICT);
    ask(*state, session, "estimate", "'taps': [], 'period': 1", HTTP_BAD_REQUEST);
    assert_contains(ask(*state, session, "outline", SONG, HTTP_OK), "'rate':48000");
    ask(*state, session, "draft", SONG ", 'name': 'a', 'cues': [[-1, 1, 0, 'W', '']]", HTTP_OK);
    ask(*state, session, "transport", "'draft': 'b', 'from': 0, 'end': 1", HTTP_CONFLICT);
    ask(*state, session, "transport", "'draft': 'a', 'end': 1, 'speed': 0", HTTP_BAD_REQUEST);
    ask(*state, session, "transport", "'draft': 'a', 'from': 0, 'end': 1", HTTP_OK);
    assert_string_equal(sandbox_read(*state, "song.yaml", NULL), CHART);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(songs_are_listed_and_opened_in_seconds),
        SANDBOX_TEST(a_save_never_overwrites_what_it_has_not_read),
        SANDBOX_TEST(a_new_timeline_is_named_in_the_project_or_not_made),
        SANDBOX_TEST(a_new_timeline_is_not_made_where_include_would_read_it),
        SANDBOX_TEST(bad_requests_are_refused_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
