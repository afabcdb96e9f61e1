#include "examples/autoplay.h"
#include "examples/example.h"
#include "support/spectrum.h"

#define WHOLE_SONG_S 40
#define METRONOME_S 0.75

/* The counts are in the order of `judgement`. */
static void finish_with(autoplay *run, int perfect, int good, int missed, int held, int dropped) {
    autoplay_run(run, WHOLE_SONG_S);
    assert_int_equal(run->state.screen, SCREEN_RESULTS);
    const int expected[JUDGEMENT_COUNT] = {perfect, good, missed, held, dropped};
    for (int i = 0; i < JUDGEMENT_COUNT; i++) {
        assert_int_equal(run->state.song.counts[i], expected[i]);
    }
    autoplay_close(run);
}

static autoplay *begin_song(sandbox *box, double late_s, double held) {
    autoplay *run = autoplay_open(box);
    autoplay_song(box, run, (player_style){late_s, held});
    return run;
}

static void an_exact_player_gets_the_full_score(void **state) {
    autoplay *run = begin_song(*state, 0, 1);
    finish_with(run, CHART_NOTES, 0, 0, CHART_HOLDS, 0);
    assert_int_equal(run->state.song.best_combo, CHART_NOTES + CHART_HOLDS);
    assert_int_equal(run->state.song.score, 39600);
}

static void keys_are_judged_by_their_stamps_even_at_three_frames_a_second(void **state) {
    autoplay *run = begin_song(*state, 0.043, 1);
    run->frames_per_update = 16001;
    autoplay_run(run, 3.5);
    assert_between(run->state.song.last_error_s, 0.0425, 0.0435);
    finish_with(run, CHART_NOTES, 0, 0, CHART_HOLDS, 0);
}

static void early_keys_are_good_and_holds_let_go_are_dropped(void **state) {
    finish_with(begin_song(*state, -0.047, 0.3), 0, CHART_NOTES, 0, 0, CHART_HOLDS);
}

static void keys_past_the_window_miss_and_muffle_the_melody(void **state) {
    autoplay *run = begin_song(*state, 0.12, 1);
    autoplay_run(run, 4);
    assert_true(ear_get_parameter(run->state.audio, EAR_GLOBAL, ear_id_of("playing_well")) == 0);
    finish_with(run, 0, 0, CHART_NOTES, 0, 0);
    assert_int_equal(run->state.song.score, 0);
}

/* The first falls in the run-up, the second just after an announcement, the third in a hold. */
static void pauses_lose_no_note(void **state) {
    autoplay *run = begin_song(*state, 0, 1);
    autoplay_run(run, 0.5);
    autoplay_pause(run, 1.3);
    autoplay_run(run, 4.51);
    autoplay_pause(run, 2.1);
    autoplay_run(run, 3.2);
    autoplay_pause(run, 0.7);
    finish_with(run, CHART_NOTES, 0, 0, CHART_HOLDS, 0);
}

static void tap_along(autoplay *run, double late_s, double spread_s) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    autoplay_press(run, 'C');
    for (int tap = 1; tap <= CALIBRATION_TAPS; tap++) {
        double slip_s = g_rand_double_range(random, -spread_s, spread_s);
        autoplay_plan(run, 'J', ear_now(run->state.audio) + tap * METRONOME_S + late_s + slip_s, 0);
    }
    autoplay_run(run, (CALIBRATION_TAPS + 1) * METRONOME_S);
}

static void calibration_makes_a_late_player_perfect_in_the_next_run(void **state) {
    autoplay *run = autoplay_open(*state);
    tap_along(run, 0.15, 0.02);
    assert_int_equal(run->state.screen, SCREEN_TITLE);
    assert_string_equal(run->state.news, "CALIBRATED AND SAVED");
    autoplay_close(run);

    run = begin_song(*state, 0.15, 1);
    assert_between(ear_get_offset(run->state.audio, EAR_OFFSET_AUDIO), 0.14, 0.16);
    finish_with(run, CHART_NOTES, 0, 0, CHART_HOLDS, 0);
}

static void uneven_taps_calibrate_nothing(void **state) {
    autoplay *run = autoplay_open(*state);
    tap_along(run, 0, 0.35);
    assert_int_equal(run->state.screen, SCREEN_CALIBRATION);
    assert_true(run->state.calibration.was_uneven);
    assert_true(ear_get_offset(run->state.audio, EAR_OFFSET_AUDIO) == 0);
    autoplay_close(run);
}

static void the_song_has_headroom_and_a_cue_for_every_note(void **state) {
    rendered out = render_example_lines(*state, "rhythm", "0s play song");
    assert_between(level_db(out, 2, 34), -23, -17);
    assert_at_most(spectrum_db(sound_peak(out.audio)), -1);
    g_auto(GStrv) keys = g_strsplit(trace_of(*state, out, "cue_soon", "key"), " ", -1);
    assert_int_equal(g_strv_length(keys), CHART_NOTES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(an_exact_player_gets_the_full_score),
        SANDBOX_TEST(keys_are_judged_by_their_stamps_even_at_three_frames_a_second),
        SANDBOX_TEST(early_keys_are_good_and_holds_let_go_are_dropped),
        SANDBOX_TEST(keys_past_the_window_miss_and_muffle_the_melody),
        SANDBOX_TEST(pauses_lose_no_note),
        SANDBOX_TEST(calibration_makes_a_late_player_perfect_in_the_next_run),
        SANDBOX_TEST(uneven_taps_calibrate_nothing),
        SANDBOX_TEST(the_song_has_headroom_and_a_cue_for_every_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
