/* What the game can ask about memory. */
#include "memory/rig.h"

static void start(rig *r) {
    rig_files(r, "oak pine en/yes de/yes tick", 4000);
    rig_files(r, "river", 400000);
    rig_start(r, "languages: [en, de]\n"
                 "switches: {tree: {values: [oak, pine], default: oak}}\n"
                 "groups: {woods: [chop], north: [tree=pine], town: [yes]}\n"
                 "events:\n"
                 "  chop: {file: '{tree}.wav', loading: on_reference, id: 5}\n"
                 "  fell:\n"
                 "    layers: [pine.wav, '{tree}.wav']\n"
                 "  yes: '{language}/yes.wav'\n"
                 "  tick: {file: tick.wav, preload: true}\n"
                 "  river: {file: river.wav, stream: true, loop: true}\n");
}

static bool is_ready(const rig *r, const char *event) {
    return ear_is_ready(r->game->engine, ear_id_of(event));
}

static const char *files_of(rig *r, const char *event) {
    ear_file_info files[8];
    size_t count = ear_event_files(r->game->engine, ear_id_of(event), files, G_N_ELEMENTS(files));
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%s %" G_GUINT64_FORMAT "%s%s;", files[i].path, files[i].bytes,
                               files[i].streams ? " streams" : "",
                               files[i].resident ? " resident" : "");
    }
    return sandbox_keep(r->box, g_string_free(text, FALSE));
}

static const char *holders_of(rig *r, const char *file) {
    static const char *const TYPES[] = {"event", "group", "value", "set", "preload", "playing"};
    ear_holder holders[8];
    size_t count = ear_file_holders(r->game->engine, file, holders, G_N_ELEMENTS(holders));
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%s %s %u;", TYPES[holders[i].type],
                               holders[i].what ? holders[i].what : "-", holders[i].count);
    }
    return sandbox_keep(r->box, g_string_free(text, FALSE));
}

static void an_event_is_known_by_its_name_and_its_number(void **state) {
    rig *r = *state;
    start(r);
    assert_true(ear_has_event(r->game->engine, ear_id_of("chop")));
    assert_true(ear_has_event(r->game->engine, 5));
    assert_false(ear_has_event(r->game->engine, 6));
    assert_false(ear_has_event(r->game->engine, ear_id_of("woods")));
    assert_false(ear_has_event(r->game->engine, EAR_NO_ID));
}

static void ready_follows_the_values_and_the_language(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.1;
    start(r);
    rig_do(r, "load chop; load yes");
    assert_false(is_ready(r, "chop") || is_ready(r, "yes"));
    rig_run(r, SECOND / 10);
    assert_true(is_ready(r, "chop") && is_ready(r, "yes"));
    assert_false(is_ready(r, "fell"));
    rig_do(r, "set tree=pine on=axe; set language=de");
    assert_false(is_ready(r, "chop") || is_ready(r, "yes"));
    rig_run(r, SECOND / 10);
    assert_true(is_ready(r, "chop") && is_ready(r, "yes") && is_ready(r, "fell"));
}

static void an_events_files_are_listed_once_each(void **state) {
    rig *r = *state;
    start(r);
    rig_do(r, "load woods; load town");
    assert_string_equal(files_of(r, "fell"), "pine.wav 4000;oak.wav 4000 resident;");
    assert_string_equal(files_of(r, "yes"), "en/yes.wav 4000 resident;de/yes.wav 4000;");
    assert_string_equal(files_of(r, "river"), "river.wav 98304 streams;");
}

static void holders_name_every_reference_to_a_file(void **state) {
    rig *r = *state;
    start(r);
    rig_do(r, "load chop; load chop; load woods; load north; load town; load tree=pine;"
              "set tree=pine; set tree=pine on=axe; play river; play river");
    assert_string_equal(holders_of(r, "pine.wav"), "event chop 2;value tree=pine 1;set tree=pine 2;"
                                                   "group woods 1;group north 1;");
    assert_string_equal(holders_of(r, "oak.wav"), "event chop 2;group woods 1;");
    assert_string_equal(holders_of(r, "en/yes.wav"), "set language=en 1;group town 1;");
    assert_string_equal(holders_of(r, "de/yes.wav"), "");
    assert_string_equal(holders_of(r, "tick.wav"), "preload tick 1;");
    assert_string_equal(holders_of(r, "river.wav"), "playing - 2;");
}

static void a_cached_file_is_resident_and_has_no_holder(void **state) {
    rig *r = *state;
    start(r);
    rig_do(r, "load chop; unload chop");
    assert_string_equal(files_of(r, "chop"), "oak.wav 4000 resident;pine.wav 4000;");
    assert_string_equal(holders_of(r, "oak.wav"), "");
}

static void a_short_array_is_filled_and_the_whole_count_returned(void **state) {
    rig *r = *state;
    start(r);
    rig_do(r, "load chop; load woods");
    ear_engine *engine = r->game->engine;
    ear_file_info files[2] = {0};
    ear_holder holders[2] = {0};
    assert_int_equal(ear_event_files(engine, 5, files, 1), 2);
    assert_int_equal(ear_file_holders(engine, "oak.wav", holders, 1), 2);
    assert_true(files[0].path && !files[1].path && holders[0].what && !holders[1].what);
    assert_int_equal(ear_event_files(engine, 5, NULL, 0), 2);
    assert_int_equal(ear_file_holders(engine, "oak.wav", NULL, 0), 2);
}

static void what_is_unknown_gives_false_or_nothing(void **state) {
    rig *r = *state;
    start(r);
    assert_false(is_ready(r, "nothing") || ear_is_ready(NULL, 5) || ear_has_event(NULL, 5));
    assert_string_equal(files_of(r, "nothing"), "");
    assert_string_equal(holders_of(r, "nothing.wav"), "");
    assert_string_equal(holders_of(r, NULL), "");
    assert_int_equal(ear_event_files(NULL, 5, NULL, 0), 0);
    assert_int_equal(ear_file_holders(NULL, "oak.wav", NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_event_is_known_by_its_name_and_its_number),
        RIG_TEST(ready_follows_the_values_and_the_language),
        RIG_TEST(an_events_files_are_listed_once_each),
        RIG_TEST(holders_name_every_reference_to_a_file),
        RIG_TEST(a_cached_file_is_resident_and_has_no_holder),
        RIG_TEST(a_short_array_is_filled_and_the_whole_count_returned),
        RIG_TEST(what_is_unknown_gives_false_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
