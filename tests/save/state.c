/* What a save keeps, and the two ways to get one. */
#include "engine/ledger.h"
#include "save/saving.h"
#include "support/pulse.h"

static const char PROJECT[] =
    "languages: [en, de]\n"
    "switches: {mood: {values: [calm, combat], default: calm}, shoes: [bare, boots]}\n"
    "parameters: {threat: {range: [0, 10], default: 1}}\n"
    "buses: {music: {}, sfx: {}}\n"
    "snapshots: {menu: {music: {volume: -6dB}}}\n"
    "events: {click: a.wav, tune: {sequence: [a.wav, b.wav, c.wav], loop: true}}\n";

static const char OPTIONS[] = "volume music 0.5; mono on; set language=de; calibrate input 30ms";
static const char GAME[] = "set mood=combat; set threat=8; snapshot menu on";

static bool has_value(game *g, const char *name, const char *value) {
    return ear_get_switch(g->engine, EAR_GLOBAL, ear_id_of(name)) == ear_id_of(value);
}

static void assert_options(game *g, bool are_set) {
    assert_true(ear_get_volume(g->engine, ear_id_of("music")) == (are_set ? 0.5F : 1));
    assert_int_equal(ear_get_mono(g->engine), are_set);
    assert_true(has_value(g, "language", are_set ? "de" : "en"));
    assert_true(ear_get_offset(g->engine, EAR_OFFSET_INPUT) == (are_set ? 0.03 : 0));
}

static void assert_game(game *g, bool is_set) {
    assert_true(has_value(g, "mood", is_set ? "combat" : "calm"));
    assert_true(ear_get_parameter(g->engine, EAR_GLOBAL, ear_id_of("threat")) == (is_set ? 8 : 1));
    assert_int_equal(ear_get_snapshot(g->engine, ear_id_of("menu")), is_set);
}

static void restore(game *g, saved save) {
    assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_OK);
}

static saved save_everything(game *g, ear_save_parts parts) {
    start_project(g, PROJECT);
    give(g, OPTIONS);
    give(g, GAME);
    return save_of(g, parts);
}

static void each_part_brings_back_its_own_and_leaves_the_other(void **state) {
    game *g = *state;
    for (ear_save_parts parts = EAR_SAVE_OPTIONS; parts <= EAR_SAVE_ALL; parts++) {
        saved save = save_everything(g, parts);
        game_start(g);
        restore(g, save);
        assert_options(g, parts & EAR_SAVE_OPTIONS);
        assert_game(g, parts & EAR_SAVE_GAME);
        saved again = save_of(g, parts);
        assert_int_equal(again.length, save.length);
        assert_memory_equal(again.bytes, save.bytes, save.length);
    }
}

static void what_a_save_does_not_name_goes_back_to_its_default(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    saved options = save_of(g, EAR_SAVE_OPTIONS);
    saved level = save_of(g, EAR_SAVE_GAME);
    give(g, OPTIONS);
    give(g, GAME);
    restore(g, options);
    assert_options(g, false);
    assert_game(g, true);
    restore(g, level);
    assert_game(g, false);
}

static void a_changed_project_takes_what_it_still_has(void **state) {
    game *g = *state;
    saved save = save_everything(g, EAR_SAVE_ALL);
    start_project(g, "languages: [en, fr]\n"
                     "switches: {mood: {values: [tense, calm], default: calm}}\n"
                     "parameters: {health: {}, threat: {range: [0, 5]}}\n"
                     "buses: {ambience: {}, music: {}}\n"
                     "snapshots: {pause: {music: {volume: -6dB}}}\n"
                     "events: {click: a.wav}\n");
    give(g, "set mood=tense; snapshot pause on; volume ambience 0");
    restore(g, save);
    assert_true(has_value(g, "mood", "calm") && has_value(g, "language", "en"));
    assert_true(ear_get_parameter(g->engine, EAR_GLOBAL, ear_id_of("threat")) == 5);
    assert_true(ear_get_volume(g->engine, ear_id_of("music")) == 0.5F);
    assert_true(ear_get_volume(g->engine, ear_id_of("ambience")) == 1);
    assert_false(ear_get_snapshot(g->engine, ear_id_of("pause")));
}

static void a_small_buffer_is_left_alone_and_told_the_size(void **state) {
    game *g = *state;
    saved save = save_everything(g, EAR_SAVE_ALL);
    unsigned char small[8] = {0};
    size_t bytes = 0;
    assert_int_equal(ear_save(g->engine, EAR_SAVE_ALL, small, sizeof small, &bytes),
                     EAR_ERROR_FULL);
    assert_int_equal(bytes, save.length);
    assert_int_equal(small[0], 0);
    assert_int_equal(ear_save(g->engine, EAR_SAVE_ALL, NULL, 0, &bytes), EAR_ERROR_FULL);
    assert_int_equal(ear_save(g->engine, 0, small, sizeof small, &bytes), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_get_stats(g->engine).frame, 0);
}

static void the_command_answers_with_a_notice_and_the_call_does_not(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    ear_command_data command = ear_default_command(EAR_COMMAND_SAVE);
    saved before = save_of(g, EAR_SAVE_ALL);
    assert_int_equal(ear_send(g->engine, &command, NULL), EAR_OK);
    give(g, GAME);
    assert_true(save_of(g, EAR_SAVE_ALL).length > before.length);
    ear_notice notice;
    assert_true(ear_poll(g->engine, &notice));
    assert_int_equal(notice.type, EAR_NOTICE_SAVED);
    assert_int_equal(notice.bytes, before.length);
    assert_memory_equal(notice.data, before.bytes, before.length);
    assert_false(ear_poll(g->engine, &notice));
}

static void more_saves_than_fit_at_once_are_each_answered(void **state) {
    game *g = *state;
    g->config.output = EAR_OUTPUT_PULL;
    start_project(g, PROJECT);
    ear_command_data command = ear_default_command(EAR_COMMAND_SAVE);
    for (int i = 0; i < 500; i++) {
        assert_int_equal(ear_send(g->engine, &command, NULL), EAR_OK);
    }
    game_run(g, 1000);
    assert_int_equal(game_count(g, EAR_NOTICE_SAVED), 500);
    assert_int_equal(g_array_index(g->notices, ear_notice, 0).reason, EAR_REASON_NONE);
    assert_int_equal(g_array_index(g->notices, ear_notice, 499).reason, EAR_REASON_FULL);
}

static void it_waits_for_a_running_mixer_and_gives_up_on_a_stopped_one(void **state) {
    game *g = *state;
    pulse_isolate(g->box);
    g->config.output = EAR_OUTPUT_DEVICE;
    saved save = save_everything(g, EAR_SAVE_GAME);
    g->config.output = EAR_OUTPUT_PULL;
    game_start(g);
    restore(g, save);
    assert_game(g, true);
    assert_int_equal(ear_save(g->engine, EAR_SAVE_ALL, NULL, 0, &save.length), EAR_ERROR_TIMEOUT);
    game_run(g, 1000);
    assert_int_equal(game_count(g, EAR_NOTICE_SAVED), 0);
}

static void a_restore_without_memory_changes_nothing(void **state) {
    game *g = *state;
    ledger *accounts = ledger_attach(g->box, &g->config);
    saved save = save_everything(g, EAR_SAVE_ALL);
    game_start(g);
    for (size_t request = 1; request <= 2; request++) {
        accounts->first_refused = accounts->last_refused = accounts->requests + request;
        assert_int_equal(ear_restore(g->engine, save.bytes, save.length), EAR_ERROR_MEMORY);
        game_run(g, 1000);
        assert_options(g, false);
        assert_game(g, false);
    }
}

static void text_commands_have_no_files(void **state) {
    game *g = *state;
    start_project(g, PROJECT);
    char why[256];
    assert_int_equal(ear_command(g->engine, "restore slot.sav"), EAR_ERROR_ARGUMENT);
    ear_command_error(g->engine, why, sizeof why);
    assert_contains(why, "ear_save");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_part_brings_back_its_own_and_leaves_the_other),
        GAME_TEST(what_a_save_does_not_name_goes_back_to_its_default),
        GAME_TEST(a_changed_project_takes_what_it_still_has),
        GAME_TEST(a_small_buffer_is_left_alone_and_told_the_size),
        GAME_TEST(the_command_answers_with_a_notice_and_the_call_does_not),
        GAME_TEST(more_saves_than_fit_at_once_are_each_answered),
        GAME_TEST(it_waits_for_a_running_mixer_and_gives_up_on_a_stopped_one),
        GAME_TEST(a_restore_without_memory_changes_nothing),
        GAME_TEST(text_commands_have_no_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
