/* Each test misuses an engine that is playing a loop, which must go on as if nothing had happened.
 */
#include "engine/game.h"

#include <math.h>

#define LEVEL 0.25F

static ear_instance start_humming(game *g) {
    sound_save(g->box, "hum.wav", sound_steady(g->box, 480, LEVEL));
    game_build(g, "switches: {surface: [dirt, grass], shoes: [boots]}\n"
                  "events: {hum: {file: hum.wav, loop: true}, once: hum.wav}\n");
    game_start(g);
    ear_instance hum = game_play(g, "hum");
    game_run(g, 480);
    return hum;
}

static void assert_still_humming(game *g) {
    assert_sound_equal(game_run(g, 4800), sound_steady(g->box, 4800, LEVEL));
    assert_int_equal(ear_get_stats(g->engine).instances, 1);
}

static void assert_refused(game *g, ear_command_data command, ear_result result) {
    ear_instance started = {1};
    assert_int_equal(ear_send(g->engine, &command, &started), result);
    assert_true(command.type != EAR_COMMAND_PLAY || started.bits == 0);
}

static ear_command_data play_of(const char *event) {
    ear_command_data play = ear_default_command(EAR_COMMAND_PLAY);
    play.name = ear_id_of(event);
    return play;
}

static void numbers_that_are_not_finite_or_absurd_are_refused(void **state) {
    game *g = *state;
    ear_instance hum = start_humming(g);
    const float numbers[] = {NAN, INFINITY, -INFINITY, 1e30F};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        ear_command_data plays[] = {play_of("hum"), play_of("hum"), play_of("hum"), play_of("hum")};
        plays[0].volume_db = numbers[i];
        plays[1].pitch_st = numbers[i];
        plays[2].fade_s = numbers[i];
        plays[3].time_s = numbers[i];
        for (size_t k = 0; k < G_N_ELEMENTS(plays); k++) {
            assert_refused(g, plays[k], EAR_ERROR_ARGUMENT);
        }
        assert_int_equal(ear_stop(g->engine, hum, numbers[i]), EAR_ERROR_ARGUMENT);
        assert_int_equal(ear_seek(g->engine, hum, numbers[i]), EAR_ERROR_ARGUMENT);
    }
    assert_int_equal(ear_command(g->engine, "play hum volume=nandB"), EAR_ERROR_ARGUMENT);
    assert_still_humming(g);
}

static void the_furthest_frames_do_no_harm(void **state) {
    game *g = *state;
    start_humming(g);
    ear_command_data command = ear_default_command(EAR_COMMAND_REPORT);
    const int64_t frames[] = {INT64_MIN, INT64_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        command.frame = frames[i];
        assert_in_range(ear_send(g->engine, &command, NULL), EAR_OK, EAR_ERROR_ARGUMENT);
    }
    assert_still_humming(g);
    assert_in_range(game_count(g, EAR_NOTICE_REPORT), 0, 1);
}

static void assert_instance_is_refused(game *g, ear_instance play) {
    assert_int_not_equal(ear_stop(g->engine, play, 0), EAR_OK);
    assert_int_not_equal(ear_pause(g->engine, play), EAR_OK);
    assert_int_not_equal(ear_resume(g->engine, play), EAR_OK);
    assert_int_not_equal(ear_release(g->engine, play, EAR_SYNC_NOW), EAR_OK);
    assert_int_not_equal(ear_seek(g->engine, play, 1), EAR_OK);
}

static void assert_object_is_stale(game *g, ear_object object) {
    ear_id surface = ear_id_of("surface");
    assert_int_equal(ear_play(g->engine, ear_id_of("hum"), object).bits, 0);
    assert_int_equal(ear_set_switch(g->engine, object, surface, ear_id_of("dirt")),
                     EAR_ERROR_STALE);
    assert_int_equal(ear_unset(g->engine, object, surface), EAR_ERROR_STALE);
    assert_int_equal(ear_remove_object(g->engine, object), EAR_ERROR_STALE);
}

static void stale_handles_never_reach_what_took_their_place(void **state) {
    game *g = *state;
    g->config.objects = 1;
    ear_instance old_play = start_humming(g);
    ear_object old_object = ear_create_object(g->engine);
    assert_int_equal(ear_stop(g->engine, old_play, 0), EAR_OK);
    assert_int_equal(ear_remove_object(g->engine, old_object), EAR_OK);
    game_run(g, 4800);

    ear_object object = ear_create_object(g->engine);
    assert_int_not_equal(ear_play(g->engine, ear_id_of("hum"), object).bits, 0);
    game_run(g, 480);
    assert_int_equal(ear_stop(g->engine, old_play, 0), EAR_ERROR_STALE);
    assert_instance_is_refused(g, old_play);
    assert_object_is_stale(g, old_object);
    assert_object_is_stale(g, ear_create_object(g->engine));
    assert_still_humming(g);
}

static void made_up_handles_are_refused(void **state) {
    game *g = *state;
    ear_instance hum = start_humming(g);
    assert_instance_is_refused(g, (ear_instance){0});
    assert_instance_is_refused(g, (ear_instance){UINT64_MAX});
    assert_object_is_stale(g, (ear_object){UINT64_MAX});
    for (int bit = 0; bit < 64; bit++) {
        assert_instance_is_refused(g, (ear_instance){hum.bits ^ UINT64_C(1) << bit});
        assert_object_is_stale(g, (ear_object){UINT64_C(1) << bit});
    }
    assert_int_not_equal(ear_remove_object(g->engine, EAR_GLOBAL), EAR_OK);
    assert_still_humming(g);
}

static void unknown_ids_are_refused(void **state) {
    game *g = *state;
    start_humming(g);
    ear_engine *engine = g->engine;
    ear_id surface = ear_id_of("surface");
    const ear_id ids[] = {ear_id_of("misspelt"), ear_id_of("boots"), 0, 12345};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        assert_int_equal(ear_play(engine, ids[i], EAR_GLOBAL).bits, 0);
        assert_int_equal(ear_load(engine, ids[i]), EAR_ERROR_UNKNOWN);
        assert_int_equal(ear_unload(engine, ids[i]), EAR_ERROR_UNKNOWN);
        assert_int_equal(ear_load_value(engine, surface, ids[i]), EAR_ERROR_UNKNOWN);
        assert_int_equal(ear_set_switch(engine, EAR_GLOBAL, surface, ids[i]), EAR_ERROR_UNKNOWN);
        assert_int_equal(ear_unset(engine, EAR_GLOBAL, ids[i]), EAR_ERROR_UNKNOWN);
        assert_false(ear_has_event(engine, ids[i]) || ear_is_ready(engine, ids[i]));
        assert_int_equal(ear_event_files(engine, ids[i], NULL, 0), 0);
    }
    assert_still_humming(g);
    assert_int_equal(game_count(g, EAR_NOTICE_REFUSED), G_N_ELEMENTS(ids));

    assert_int_equal(ear_play(engine, EAR_NO_ID, EAR_GLOBAL).bits, 0);
    assert_int_not_equal(ear_load(engine, EAR_NO_ID), EAR_OK);
    assert_int_not_equal(ear_load(engine, surface), EAR_OK);
    assert_int_not_equal(ear_set_switch(engine, EAR_GLOBAL, surface, EAR_NO_ID), EAR_OK);
    assert_refused(g, ear_default_command(EAR_COMMAND_STOP), EAR_ERROR_STALE);
    assert_still_humming(g);
}

static void values_outside_an_enum_are_refused(void **state) {
    game *g = *state;
    ear_instance hum = start_humming(g);
    const int values[] = {-1, 100, INT32_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        assert_refused(g, ear_default_command((ear_command_type)values[i]), EAR_ERROR_ARGUMENT);
        assert_int_equal(ear_release(g->engine, hum, (ear_sync)values[i]), EAR_ERROR_ARGUMENT);
        assert_string_equal(ear_notice_type_name((ear_notice_type)values[i]), "");
        assert_string_equal(ear_reason_name((ear_reason)values[i]), "");
        assert_non_null(ear_result_text((ear_result)values[i]));
    }
    assert_refused(g, ear_default_command(EAR_COMMAND_TYPE_COUNT), EAR_ERROR_ARGUMENT);
    assert_still_humming(g);
}

static void null_arguments_are_refused(void **state) {
    game *g = *state;
    start_humming(g);
    assert_int_equal(ear_send(g->engine, NULL, NULL), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_command(g->engine, NULL), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_pull(g->engine, NULL, 128), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_file_holders(g->engine, NULL, NULL, 0), 0);
    assert_int_equal(ear_id_of(NULL), EAR_NO_ID);
    assert_object_is_stale(g, ear_named_object(g->engine, NULL));
    ear_command_error(g->engine, NULL, 0);
    ear_command_error(g->engine, NULL, 64);
    ear_event_files(g->engine, ear_id_of("hum"), NULL, 4);
    ear_file_holders(g->engine, "hum.wav", NULL, 4);
    assert_int_equal(ear_command(g->engine, "report"), EAR_OK);
    ear_update(g->engine);
    assert_false(ear_poll(g->engine, NULL));
    assert_still_humming(g);
}

static void a_null_engine_is_harmless(void **state) {
    (void)state;
    ear_command_data play = play_of("hum");
    ear_notice notice;
    float block[2];
    char error[8];
    assert_int_equal(ear_send(NULL, &play, NULL), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_command(NULL, "report"), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_stop(NULL, (ear_instance){1}, 0), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_load(NULL, 1), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_remove_object(NULL, (ear_object){1}), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_pull(NULL, block, 1), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_play(NULL, 1, EAR_GLOBAL).bits, 0);
    assert_int_not_equal(ear_create_object(NULL).bits, EAR_GLOBAL.bits);
    assert_int_not_equal(ear_named_object(NULL, "hero").bits, EAR_GLOBAL.bits);
    assert_false(ear_poll(NULL, &notice) || ear_has_event(NULL, 1) || ear_is_ready(NULL, 1));
    assert_int_equal(ear_event_files(NULL, 1, NULL, 0) + ear_file_holders(NULL, "a", NULL, 0), 0);
    assert_int_equal(ear_pull_delay_frames(NULL), 0);
    assert_int_equal(ear_get_stats(NULL).frame, 0);
    ear_command_error(NULL, error, sizeof error);
    ear_update(NULL);
    ear_destroy(NULL);
}

static void assert_not_created(const game *g, const ear_config *config, ear_result result) {
    ear_engine *engine = g->engine;
    assert_int_equal(ear_create(config, &engine), result);
    assert_null(engine);
}

static void a_bad_config_makes_no_engine(void **state) {
    game *g = *state;
    start_humming(g);
    ear_config bad[10];
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        bad[i] = g->config;
    }
    bad[0].bank_path = NULL;
    bad[1].output = (ear_output)100;
    bad[2].simd = (ear_simd)100;
    bad[3].pull_rate_hz = 7999;
    bad[4].pull_rate_hz = 384001;
    bad[5].io_delay_s = NAN;
    bad[6].io_delay_s = -1;
    bad[7].commands = 0;
    bad[8].commands = UINT32_MAX;
    bad[9].objects = UINT32_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        assert_not_created(g, &bad[i], EAR_ERROR_ARGUMENT);
    }
    assert_not_created(g, NULL, EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_create(&g->config, NULL), EAR_ERROR_ARGUMENT);

    g->config.bank_path = sandbox_path(g->box, "missing.bank");
    assert_not_created(g, &g->config, EAR_ERROR_READ);
    g->config.bank_path = sandbox_path(g->box, "hum.wav");
    assert_not_created(g, &g->config, EAR_ERROR_NOT_A_BANK);
    assert_still_humming(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(numbers_that_are_not_finite_or_absurd_are_refused),
        GAME_TEST(the_furthest_frames_do_no_harm),
        GAME_TEST(stale_handles_never_reach_what_took_their_place),
        GAME_TEST(made_up_handles_are_refused),
        GAME_TEST(unknown_ids_are_refused),
        GAME_TEST(values_outside_an_enum_are_refused),
        GAME_TEST(null_arguments_are_refused),
        cmocka_unit_test(a_null_engine_is_harmless),
        GAME_TEST(a_bad_config_makes_no_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
