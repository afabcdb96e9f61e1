/* More at once than the rings between the threads can hold. */
#include "memory/rig.h"

enum {
    EVENTS = 2500,
    FILE_BYTES = 40
};

static int set_up(void **state) {
    int status = rig_set_up(state);
    rig *r = *state;
    for (int i = 0; i < EVENTS; i++) {
        rig_files(r, sandbox_keep(r->box, g_strdup_printf("f/%d", i)), FILE_BYTES);
    }
    rig_start(r, "settings: {keep: 0s}\nevents: {e*: f/*.wav, all: {random: f/*.wav}}");
    return status;
}

static void restart(rig *r, ear_output output, uint64_t memory_bytes) {
    r->game->config.output = output;
    r->game->config.io_delay_s = output == EAR_OUTPUT_OFFLINE ? 0.01 : 0;
    r->game->config.memory_bytes = memory_bytes;
    rig_start(r, NULL);
}

static void send_to_each(const rig *r, ear_result (*command)(ear_engine *, ear_id)) {
    for (int i = 0; i < EVENTS; i++) {
        g_autofree char *name = g_strdup_printf("e%d", i);
        assert_int_equal(command(r->game->engine, ear_id_of(name)), EAR_OK);
    }
}

static size_t run_and_count_answers(rig *r) {
    game_run(r->game, 8 * EAR_STEP_FRAMES);
    return game_count(r->game, EAR_NOTICE_LOADED) + game_count(r->game, EAR_NOTICE_REFUSED);
}

static uint64_t run_and_count_bytes(rig *r) {
    game_run(r->game, 8 * EAR_STEP_FRAMES);
    return rig_stats(r).media_bytes;
}

static void assert_each_event_answered(const rig *r, size_t times) {
    size_t answers[EVENTS] = {0};
    for (guint i = 0; i < r->game->notices->len; i++) {
        const ear_notice *notice = &g_array_index(r->game->notices, ear_notice, i);
        if (notice->type == EAR_NOTICE_LOADED || notice->type == EAR_NOTICE_REFUSED) {
            answers[g_ascii_strtoull(notice->what + 1, NULL, 10)]++;
        }
    }
    for (size_t i = 0; i < EVENTS; i++) {
        assert_int_equal(answers[i], times);
    }
    assert_int_equal(rig_stats(r).loads_pending, 0);
}

static void load_each_twice(rig *r, ear_output output, size_t files_that_fit) {
    restart(r, output, files_that_fit * FILE_BYTES);
    send_to_each(r, ear_load);
    send_to_each(r, ear_load);
    wait_until(run_and_count_answers(r) >= 2 * EVENTS);
    assert_int_equal(game_count(r->game, EAR_NOTICE_LOADED), 2 * files_that_fit);
    assert_int_equal(disk_reads(r->disk, NULL), files_that_fit);
    send_to_each(r, ear_unload);
    send_to_each(r, ear_unload);
    wait_until(run_and_count_bytes(r) == 0);
    assert_each_event_answered(r, 2);
    assert_int_equal(game_count(r->game, EAR_NOTICE_ERROR), 0);
}

static void thousands_of_loads_are_each_answered_once(void **state) {
    load_each_twice(*state, EAR_OUTPUT_OFFLINE, EVENTS);
    load_each_twice(*state, EAR_OUTPUT_PULL, EVENTS);
}

static void so_are_thousands_that_do_not_fit(void **state) {
    load_each_twice(*state, EAR_OUTPUT_OFFLINE, 100);
    load_each_twice(*state, EAR_OUTPUT_PULL, 100);
}

static void loaded_comes_after_the_last_of_thousands_of_files(void **state) {
    rig *r = *state;
    restart(r, EAR_OUTPUT_OFFLINE, EAR_FROM_PROJECT);
    rig_send(r, "load all");
    wait_until(run_and_count_answers(r) == 1);
    const GArray *notices = r->game->notices;
    assert_int_equal(game_count(r->game, EAR_NOTICE_LOAD), EVENTS);
    assert_int_equal(g_array_index(notices, ear_notice, notices->len - 1).type, EAR_NOTICE_LOADED);
}

static bool is_all_ready_unpolled(const rig *r) {
    float stereo[2 * EAR_STEP_FRAMES];
    assert_int_equal(ear_pull(r->game->engine, stereo, EAR_STEP_FRAMES), EAR_OK);
    return ear_is_ready(r->game->engine, ear_id_of("all"));
}

static void a_game_that_stalls_loses_no_answer(void **state) {
    rig *r = *state;
    r->game->config.commands = 4 * EVENTS;
    restart(r, EAR_OUTPUT_PULL, EAR_FROM_PROJECT);
    for (int i = 0; i < 4; i++) {
        send_to_each(r, ear_load);
    }
    ear_update(r->game->engine);
    wait_until(is_all_ready_unpolled(r));
    wait_until(run_and_count_answers(r) >= 4 * EVENTS);
    assert_each_event_answered(r, 4);
}

/* This one cooks another bank, so it comes last. */
static void the_last_of_thousands_of_preloads_plays_on_frame_0(void **state) {
    rig *r = *state;
    restart(r, EAR_OUTPUT_PULL, EAR_FROM_PROJECT);
    rig_start(r, "events: {e*: {file: f/*.wav, preload: true}}");
    rig_send(r, "play e2499");
    wait_until((game_run(r->game, EAR_STEP_FRAMES), game_count(r->game, EAR_NOTICE_START) == 1));
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_START), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_loads_are_each_answered_once),
        cmocka_unit_test(so_are_thousands_that_do_not_fit),
        cmocka_unit_test(loaded_comes_after_the_last_of_thousands_of_files),
        cmocka_unit_test(a_game_that_stalls_loses_no_answer),
        cmocka_unit_test(the_last_of_thousands_of_preloads_plays_on_frame_0),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
