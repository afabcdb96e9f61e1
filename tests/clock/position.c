#include "clock/host.h"
#include "clock/near.h"

#define FRAME_S (1.0 / EAR_CLOCK_HZ)

#define PROJECT                                                                                    \
    "switches: {mood: {values: [calm, wild], default: calm}}\n"                                    \
    "events:\n"                                                                                    \
    "  song: {silence: 60s, tempo: 120}\n"                                                         \
    "  blip: {silence: 100ms}\n"                                                                   \
    "  round: {silence: 2s, tempo: 120, bars: 1, loop: true}\n"                                    \
    "  score:\n"                                                                                   \
    "    switch: mood\n"                                                                           \
    "    transition: {sync: bar}\n"                                                                \
    "    cases: {calm: {silence: 60s, tempo: 120}, wild: {silence: 60s, tempo: 90, meter: 6/8}}\n"

static ear_position position_of(const game *g, ear_instance play, ear_time_kind kind) {
    return ear_get_position(g->engine, play, kind);
}

static ear_position heard(const host *h, ear_instance play) {
    return position_of(h->game, play, EAR_TIME_HEARD);
}

/* It begins on frame 0. */
static ear_instance start(host *h, const char *event) {
    host_start(h, PROJECT);
    ear_instance play = game_play(h->game, event);
    game_update(h->game);
    return play;
}

static void wait_until_heard(host *h, double time_s) {
    host_wait(h, (time_s - host_truth_s(h)) / h->speed);
    game_update(h->game);
}

static void send_for(const host *h, ear_command_data command, ear_instance play, double time_s) {
    command.instance = play;
    command.frame = llround(time_s * EAR_CLOCK_HZ);
    assert_int_equal(ear_send(h->game->engine, &command, NULL), EAR_OK);
    game_update(h->game);
}

static void a_play_waits_until_it_is_heard_and_lasts_until_its_end_is(void **state) {
    host *h = *state;
    ear_instance play = start(h, "blip");
    assert_int_equal(position_of(h->game, play, EAR_TIME_MIXED).status, EAR_STATUS_WAITING);
    wait_until_heard(h, -0.01);
    assert_int_equal(position_of(h->game, play, EAR_TIME_MIXED).status, EAR_STATUS_GONE);
    assert_int_equal(heard(h, play).status, EAR_STATUS_WAITING);
    assert_near(heard(h, play).song_s, 0, 0);

    game_play(h->game, "song"); /* takes its slot */
    game_update(h->game);
    wait_until_heard(h, 0.09);
    assert_int_equal(heard(h, play).status, EAR_STATUS_PLAYING);
    assert_near(heard(h, play).play_s, 0.09, 0.001);
    assert_near(heard(h, play).bpm, 0, 0);
    wait_until_heard(h, 0.11);
    assert_int_equal(heard(h, play).status, EAR_STATUS_GONE);
    assert_int_equal(heard(h, (ear_instance){0}).status, EAR_STATUS_GONE);
}

static void it_counts_beats_and_bars(void **state) {
    host *h = *state;
    ear_instance play = start(h, "song");
    wait_until_heard(h, 3.25);
    ear_position now = heard(h, play);
    assert_near(now.beats, 6.5, 0.002);
    assert_near(now.bpm, 120, 1e-9);
    assert_int_equal(now.bar, 2);
    assert_int_equal(now.beat, 3);
    assert_int_equal(now.beats_per_bar, 4);
    assert_true(position_of(h->game, play, EAR_TIME_MIXED).song_s > now.song_s + 0.19);
}

static void a_pause_takes_hold_when_it_is_heard(void **state) {
    host *h = *state;
    ear_instance play = start(h, "song");
    send_for(h, ear_default_command(EAR_COMMAND_PAUSE), play, 1);
    send_for(h, ear_default_command(EAR_COMMAND_RESUME), play, 2);
    wait_until_heard(h, 0.9);
    assert_int_equal(position_of(h->game, play, EAR_TIME_MIXED).status, EAR_STATUS_PAUSED);
    assert_int_equal(heard(h, play).status, EAR_STATUS_PLAYING);
    assert_near(heard(h, play).song_s, 0.9, 0.001);
    wait_until_heard(h, 1.9);
    assert_int_equal(heard(h, play).status, EAR_STATUS_PAUSED);
    assert_near(heard(h, play).song_s, 1, FRAME_S);
    assert_near(heard(h, play).speed, 0, 0);
    wait_until_heard(h, 2.5);
    assert_near(heard(h, play).song_s, 1.5, 0.001);
}

static void a_seek_takes_hold_when_it_is_heard(void **state) {
    host *h = *state;
    ear_instance play = start(h, "song");
    ear_command_data seek = ear_default_command(EAR_COMMAND_SEEK);
    seek.time_s = 30;
    send_for(h, seek, play, 1);
    wait_until_heard(h, 0.99);
    assert_near(heard(h, play).song_s, 0.99, 0.001);
    wait_until_heard(h, 1.01);
    assert_near(heard(h, play).song_s, 30.01, 0.001);
    assert_near(heard(h, play).play_s, 30.01, 0.001);
}

static void a_change_of_speed_takes_hold_when_it_is_heard(void **state) {
    host *h = *state;
    sound_save(h->game->box, "song.wav", sound_steady(h->game->box, 5 * EAR_CLOCK_HZ, 0.25F));
    h->game->config.output = EAR_OUTPUT_OFFLINE;
    host_start(h, "events: {song: {file: song.wav, tempo: 120}}");
    ear_calibrate(h->game->engine, EAR_OFFSET_AUDIO, 0.5);
    ear_instance play = game_play(h->game, "song");
    game_run(h->game, 61440);
    assert_int_equal(ear_tune(h->game->engine, play, 0, 12), EAR_OK);
    game_run(h->game, 15360);
    assert_near(heard(h, play).song_s, 1.1, FRAME_S);
    assert_near(heard(h, play).speed, 1, 0);
    game_run(h->game, 15360);
    assert_near(heard(h, play).song_s, 1.28 + 2 * 0.14, 0.011);
    assert_near(heard(h, play).speed, 2, 1e-6);
    assert_near(heard(h, play).bpm, 120, 1e-9);
}

static void song_time_goes_round_a_loop_and_play_time_goes_on(void **state) {
    host *h = *state;
    ear_instance play = start(h, "round");
    wait_until_heard(h, 5.99);
    assert_near(heard(h, play).song_s, 1.99, 0.001);
    wait_until_heard(h, 6.01);
    assert_near(heard(h, play).song_s, 0.01, 0.001);
    assert_near(heard(h, play).play_s, 6.01, 0.001);
    assert_int_equal(heard(h, play).bar, 1);
}

static void it_goes_round_a_files_own_loop_and_then_on_to_the_tail(void **state) {
    game *g = *state;
    sound_save_looped(g->box, "a.wav", sound_steady(g->box, 10000, 0.25F), 2000, 5000);
    game_build(g, "events: {a: {file: a.wav, loop: 3}}");
    game_start(g);
    ear_instance play = game_play(g, "a");
    for (int frame = 256; frame < 16000; frame += 256) {
        game_run(g, 256);
        int laps = CLAMP((frame - 2000) / 3000, 0, 2);
        ear_position now = position_of(g, play, EAR_TIME_HEARD);
        assert_near(now.song_s, (frame - 3000 * laps) * FRAME_S, FRAME_S);
        assert_near(now.play_s, frame * FRAME_S, FRAME_S);
    }
}

static void a_transition_brings_the_new_items_time_and_tempo(void **state) {
    host *h = *state;
    ear_instance play = start(h, "score");
    wait_until_heard(h, 0.5);
    assert_int_equal(ear_command(h->game->engine, "set mood=wild"), EAR_OK);
    game_update(h->game);
    wait_until_heard(h, 1.99);
    assert_near(heard(h, play).song_s, 1.99, 0.001);
    assert_near(heard(h, play).bpm, 120, 1e-9);
    wait_until_heard(h, 2.5);
    assert_near(heard(h, play).song_s, 0.5, 0.001);
    assert_near(heard(h, play).bpm, 90, 1e-9);
    assert_int_equal(heard(h, play).beat, 2);
    assert_int_equal(heard(h, play).beats_per_bar, 6);
}

static void a_count_in_is_negative(void **state) {
    host *h = *state;
    host_start(h, PROJECT);
    ear_command_data command = ear_default_command(EAR_COMMAND_PLAY);
    command.name = ear_id_of("song");
    command.time_s = -2;
    ear_instance play;
    assert_int_equal(ear_send(h->game->engine, &command, &play), EAR_OK);
    game_update(h->game);
    wait_until_heard(h, 1.25);
    assert_near(heard(h, play).song_s, -0.75, 0.001);
    assert_int_equal(heard(h, play).bar, 0);
    assert_int_equal(heard(h, play).beat, 3);
}

static void an_input_is_judged_by_its_timestamp_however_late_it_is_handled(void **state) {
    host *h = *state;
    ear_instance play = start(h, "song");
    ear_engine *engine = h->game->engine;
    ear_calibrate(engine, EAR_OFFSET_INPUT, 0.02);
    ear_calibrate(engine, EAR_OFFSET_AUDIO, 0.01);
    send_for(h, ear_default_command(EAR_COMMAND_STOP), play, 1.1);
    double song_s = 0;
    wait_until_heard(h, -0.05);
    assert_int_equal(ear_song_time_of_input(engine, play, ear_now(engine), &song_s), EAR_OK);
    assert_near(song_s, -0.08, 0.001);
    wait_until_heard(h, 1);
    double stamp_s = ear_now(engine);
    wait_until_heard(h, 1.3);
    assert_int_equal(ear_song_time_of_input(engine, play, stamp_s, &song_s), EAR_OK);
    assert_near(song_s, 0.97, 0.001);
    assert_int_equal(ear_song_time_of_input(engine, play, h->now_s, &song_s), EAR_ERROR_STALE);
    assert_int_equal(ear_song_time_of_input(engine, play, NAN, &song_s), EAR_ERROR_ARGUMENT);
}

static void expect_input_at(const host *h, ear_instance play, double stamp_s, double truth_s) {
    double song_s = 0;
    assert_int_equal(ear_song_time_of_input(h->game->engine, play, stamp_s, &song_s), EAR_OK);
    assert_near(song_s, truth_s, 0.001);
}

static void a_stall_between_an_input_and_its_handling_does_not_move_it(void **state) {
    host *h = *state;
    ear_instance play = start(h, "song");
    for (int stall_ms = 12; stall_ms < 3000; stall_ms *= 3) {
        host_wait(h, 3);
        double before_s = h->now_s;
        double heard_before_s = host_truth_s(h);
        host_stall(h, stall_ms / 1000.0);
        expect_input_at(h, play, before_s, heard_before_s);
        host_wait(h, 2);
        double between_s = h->now_s;
        double heard_between_s = host_truth_s(h);
        host_stall(h, 0.1);
        host_wait(h, 0.3);
        expect_input_at(h, play, before_s, heard_before_s);
        expect_input_at(h, play, between_s, heard_between_s);
        expect_input_at(h, play, h->now_s, host_truth_s(h));
    }
}

static void music_is_read_and_stopped_by_the_handle_in_its_notice(void **state) {
    game *g = *state;
    game_build(g, PROJECT);
    game_start(g);
    assert_int_equal(ear_command(g->engine, "music song"), EAR_OK);
    game_run(g, EAR_CLOCK_HZ);
    ear_instance song = g_array_index(g->notices, ear_notice, 0).instance;
    assert_near(position_of(g, song, EAR_TIME_MIXED).beats, 2, 0.03);

    ear_command_data stop = ear_default_command(EAR_COMMAND_STOP);
    stop.instance = song;
    assert_int_equal(ear_send(g->engine, &stop, NULL), EAR_OK);
    game_run(g, EAR_CLOCK_HZ);
    assert_answer(g, song, EAR_NOTICE_END, EAR_REASON_STOPPED);
    assert_int_equal(position_of(g, song, EAR_TIME_MIXED).status, EAR_STATUS_GONE);

    /* The next play takes its place in the pool, but not its handle. */
    assert_int_equal(ear_command(g->engine, "music song"), EAR_OK);
    game_run(g, EAR_CLOCK_HZ);
    assert_int_equal(ear_send(g->engine, &stop, NULL), EAR_ERROR_STALE);
    assert_int_equal(ear_get_stats(g->engine).instances, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_play_waits_until_it_is_heard_and_lasts_until_its_end_is),
        HOST_TEST(it_counts_beats_and_bars),
        HOST_TEST(a_pause_takes_hold_when_it_is_heard),
        HOST_TEST(a_seek_takes_hold_when_it_is_heard),
        HOST_TEST(a_change_of_speed_takes_hold_when_it_is_heard),
        HOST_TEST(song_time_goes_round_a_loop_and_play_time_goes_on),
        GAME_TEST(it_goes_round_a_files_own_loop_and_then_on_to_the_tail),
        HOST_TEST(a_transition_brings_the_new_items_time_and_tempo),
        HOST_TEST(a_count_in_is_negative),
        GAME_TEST(music_is_read_and_stopped_by_the_handle_in_its_notice),
        HOST_TEST(an_input_is_judged_by_its_timestamp_however_late_it_is_handled),
        HOST_TEST(a_stall_between_an_input_and_its_handling_does_not_move_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
