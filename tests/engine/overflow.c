#include "base/clock.h"
#include "engine/game.h"
#include "engine/ledger.h"
#include "support/wait.h"

static bool is_ready(game *g) {
    game_run(g, EAR_STEP_FRAMES);
    return ear_is_ready(g->engine, ear_id_of("tick"));
}

/* A live engine, which unlike an offline one cannot wait for the game. */
static void start_live(game *g) {
    sound_save(g->box, "tick.wav", sound_steady(g->box, 100, 0.01F));
    game_build(g, "events:\n"
                  "  tick: {file: tick.wav, preload: true}\n"
                  "  hum: {file: tick.wav, loop: true}\n"
                  "  rattle: {sequence: [tick.wav, tick.wav], loop: 100}\n");
    g->config.output = EAR_OUTPUT_PULL;
    game_start(g);
    wait_until(is_ready(g));
}

/* The audio thread's work alone, with a game that does nothing. */
static float pull_only(game *g, size_t frames) {
    g_autofree float *samples = g_new(float, 2 * frames);
    assert_int_equal(ear_pull(g->engine, samples, frames), EAR_OK);
    return samples[2 * frames - 1];
}

static GArray *play_until_full(game *g, const char *event) {
    GArray *plays = g_array_new(FALSE, FALSE, sizeof(ear_instance));
    ear_command_data command = ear_default_command(EAR_COMMAND_PLAY);
    command.name = ear_id_of(event);
    ear_instance play;
    while (ear_send(g->engine, &command, &play) == EAR_OK) {
        g_array_append_val(plays, play);
        assert_true(plays->len < 100000);
    }
    assert_int_equal(ear_send(g->engine, &command, &play), EAR_ERROR_FULL);
    assert_int_equal(play.bits, 0);
    return plays;
}

static void run_game_frames(game *g, int count) {
    for (int i = 0; i < count; i++) {
        game_run(g, 800);
    }
}

static void a_full_queue_refuses_plays_and_never_loses_a_stop(void **state) {
    game *g = *state;
    g->config.commands = 16;
    start_live(g);
    g_autoptr(GArray) plays = play_until_full(g, "hum");
    assert_true(plays->len >= 16);
    for (guint i = 0; i < plays->len; i++) {
        ear_instance play = g_array_index(plays, ear_instance, i);
        assert_int_equal(ear_pause(g->engine, play), EAR_OK);
        assert_int_equal(ear_stop(g->engine, play, 0), EAR_OK);
    }
    for (int frame = 0; frame < 10000 && game_count_answers(g) < plays->len; frame++) {
        game_run(g, 128);
    }

    assert_each_answered_once(g, plays);
    assert_answer(g, g_array_index(plays, ear_instance, 0), EAR_NOTICE_END, EAR_REASON_STOPPED);
    assert_int_equal(ear_get_stats(g->engine).instances, 0);
    assert_int_equal(game_count(g, EAR_NOTICE_END) + game_count(g, EAR_NOTICE_REFUSED),
                     plays->len + 2);
    ear_instance afterwards = game_play(g, "tick");
    run_game_frames(g, 4); /* behind the commands for the plays that were refused */
    assert_answer(g, afterwards, EAR_NOTICE_END, EAR_REASON_FINISHED);
}

static void commands_for_later_cannot_hold_up_a_stop(void **state) {
    game *g = *state;
    g->config.commands = 16;
    start_live(g);
    ear_instance hum = game_play(g, "hum");
    ear_command_data later = ear_default_command(EAR_COMMAND_REPORT);
    later.frame = 3600 * EAR_CLOCK_HZ;
    for (int sent = 0; ear_send(g->engine, &later, NULL) == EAR_OK; sent++) {
        assert_true(sent < 1000);
        run_game_frames(g, 1);
    }
    assert_int_equal(ear_stop(g->engine, hum, 0), EAR_OK);
    run_game_frames(g, 2);
    assert_answer(g, hum, EAR_NOTICE_END, EAR_REASON_STOPPED);
}

static void play_without_polling(game *g, int game_frames) {
    for (int frame = 0; frame < game_frames; frame++) {
        ear_object passer_by = ear_create_object(g->engine);
        for (int i = 0; i < 20; i++) {
            assert_int_not_equal(ear_play(g->engine, ear_id_of("tick"), passer_by).bits, 0);
        }
        assert_int_equal(ear_remove_object(g->engine, passer_by), EAR_OK);
        assert_int_equal(ear_load(g->engine, ear_id_of("hum")), EAR_OK);
        assert_int_equal(ear_unload(g->engine, ear_id_of("hum")), EAR_OK);
        ear_play(g->engine, ear_id_of("misspelt"), EAR_GLOBAL);
        ear_update(g->engine);
        assert_true(pull_only(g, 128) > 0.19F);
        pull_only(g, EAR_STEP_FRAMES - 128);
    }
}

static void a_game_that_never_polls_plays_on_with_flat_memory(void **state) {
    game *g = *state;
    const ledger *accounts = ledger_attach(g->box, &g->config);
    start_live(g);
    play_without_polling(g, 5000);
    size_t settled_bytes = accounts->live_bytes;
    play_without_polling(g, 10000);
    assert_true(accounts->live_bytes <= settled_bytes);
    assert_true(ear_get_stats(g->engine).dropped_notices > 0);
}

static bool has_loaded(game *g) {
    game_run(g, 128);
    return game_count(g, EAR_NOTICE_LOADED) > 0;
}

static void a_stalled_game_gets_every_end_and_loaded(void **state) {
    game *g = *state;
    start_live(g);
    g_autoptr(GArray) plays = g_array_new(FALSE, FALSE, sizeof(ear_instance));
    for (int i = 0; i < 2000; i++) {
        ear_instance play = game_play(g, i < 200 ? "rattle" : "tick");
        g_array_append_val(plays, play);
    }
    ear_command_data load = ear_default_command(EAR_COMMAND_LOAD);
    load.name = ear_id_of("hum");
    int64_t start_frame = ear_get_stats(g->engine).frame;
    load.frame = start_frame + 19000;
    assert_int_equal(ear_send(g->engine, &load, NULL), EAR_OK);
    game_update(g);

    pull_only(g, EAR_CLOCK_HZ);
    wait_until(has_loaded(g));
    run_game_frames(g, 10);
    assert_true(ear_get_stats(g->engine).dropped_notices > 0);
    assert_each_answered_once(g, plays);
    assert_int_equal(game_count(g, EAR_NOTICE_LOADED), 1);
    ear_instance rattle = g_array_index(plays, ear_instance, 0);
    assert_int_equal(assert_answer(g, rattle, EAR_NOTICE_END, EAR_REASON_FINISHED),
                     start_frame + 20000);
}

static void a_stalled_game_gets_the_end_of_a_play_that_has_no_handle_of_the_games(void **state) {
    game *g = *state;
    start_live(g);
    assert_int_equal(ear_music(g->engine, ear_id_of("rattle"), EAR_DEFAULT_FADE, false), EAR_OK);
    for (int i = 0; i < 200; i++) {
        game_play(g, "rattle");
    }
    game_update(g);
    pull_only(g, EAR_CLOCK_HZ / 2);
    run_game_frames(g, 2);
    assert_true(ear_get_stats(g->engine).dropped_notices > 0);
    assert_int_equal(game_count(g, EAR_NOTICE_END), 201);
}

static void no_end_is_lost_when_there_is_no_memory_to_queue_it(void **state) {
    game *g = *state;
    ledger *accounts = ledger_attach(g->box, &g->config);
    start_live(g);
    g_autoptr(GArray) plays = g_array_new(FALSE, FALSE, sizeof(ear_instance));
    for (int i = 0; i < 600; i++) {
        ear_instance play = game_play(g, "tick");
        g_array_append_val(plays, play);
    }
    accounts->first_refused = accounts->requests + 1;
    accounts->last_refused = SIZE_MAX;
    run_game_frames(g, 2);
    assert_each_answered_once(g, plays);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_full_queue_refuses_plays_and_never_loses_a_stop),
        GAME_TEST(commands_for_later_cannot_hold_up_a_stop),
        GAME_TEST(a_game_that_never_polls_plays_on_with_flat_memory),
        GAME_TEST(a_stalled_game_gets_every_end_and_loaded),
        GAME_TEST(a_stalled_game_gets_the_end_of_a_play_that_has_no_handle_of_the_games),
        GAME_TEST(no_end_is_lost_when_there_is_no_memory_to_queue_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
