#include "engine/clock/calibration.h"
#include "clock/near.h"

#include <earshot/clock.h>

#define PERIOD_S 0.5
#define TRIALS 400

typedef struct player {
    double offset_s;
    double spread_s;
    double missed; /* these three are shares of the beats */
    double doubled;
    double stray;
    int loop_beats; /* or 0 */
} player;

static double normal(GRand *random) {
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static ear_tap_estimate tap_along(GRand *random, player who, int beats) {
    double taps_s[EAR_MAX_TAPS];
    size_t count = 0;
    for (int beat = 0; beat < beats; beat++) {
        double tap_s = (who.loop_beats ? beat % who.loop_beats : beat) * PERIOD_S + who.offset_s +
                       who.spread_s * normal(random);
        if (g_rand_double(random) < who.stray) {
            taps_s[count++] = (beat + g_rand_double(random)) * PERIOD_S;
        } else if (g_rand_double(random) >= who.missed) {
            taps_s[count++] = tap_s;
            taps_s[count] = tap_s + g_rand_double_range(random, 0.02, 0.08);
            count += g_rand_double(random) < who.doubled;
        }
    }
    ear_tap_estimate estimate;
    assert_int_equal(ear_estimate_offset(taps_s, count, PERIOD_S, &estimate), EAR_OK);
    return estimate;
}

static void assert_estimates_hold(player who) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int covered = 0;
    int reliable = 0;
    double squares = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        ear_tap_estimate estimate = tap_along(random, who, 32);
        double error_s = remainder(estimate.offset_s - who.offset_s, PERIOD_S);
        assert_near(estimate.offset_s, 0, PERIOD_S / 2);
        covered += fabs(error_s) <= estimate.uncertainty_s;
        reliable += estimate.is_reliable;
        squares += error_s * error_s;
    }
    print_message("rms error %.1f ms, %d%% covered, %d%% reliable\n", sqrt(squares / TRIALS) * 1000,
                  100 * covered / TRIALS, 100 * reliable / TRIALS);
    assert_near(sqrt(squares / TRIALS), 0, 0.006);
    assert_in_range(100 * covered / TRIALS, 92, 99);
    assert_in_range(100 * reliable / TRIALS, 90, 100);
}

static void a_steady_player_is_measured_as_surely_as_is_claimed(void **state) {
    (void)state;
    assert_estimates_hold((player){.offset_s = -0.04, .spread_s = 0.02});
}

static void missed_doubled_and_stray_taps_do_not_pull_the_estimate(void **state) {
    (void)state;
    assert_estimates_hold((player){0.07, 0.02, .missed = 0.1, .doubled = 0.3, .stray = 0.1});
}

static void an_offset_near_half_the_period_does_not_average_to_nothing(void **state) {
    (void)state;
    assert_estimates_hold((player){.offset_s = 0.245, .spread_s = 0.02});
}

static void the_beat_may_be_a_loop_of_any_length(void **state) {
    (void)state;
    for (int beats = 1; beats <= 16; beats *= 4) {
        assert_estimates_hold((player){.offset_s = 0.06, .spread_s = 0.02, .loop_beats = beats});
    }
}

static void random_or_few_taps_are_not_reliable(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int believed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        believed += tap_along(random, (player){.stray = 1}, 32).is_reliable;
    }
    assert_in_range(believed, 0, TRIALS / 100);
    assert_false(tap_along(random, (player){0}, 4).is_reliable);
    assert_near(tap_along(random, (player){0}, 1).uncertainty_s, PERIOD_S / 2, 0);
}

static void a_machine_is_measured_exactly_in_any_order(void **state) {
    (void)state;
    const double taps_s[] = {3.53, 0.03, 1.03, 0.53, 0.53, 2.03, 1.53, -0.47, 2.53, 3.03, 4.25};
    ear_tap_estimate estimate;
    assert_int_equal(ear_estimate_offset(taps_s, G_N_ELEMENTS(taps_s), 0.5, &estimate), EAR_OK);
    assert_near(estimate.offset_s, 0.03, 1e-9);
    assert_int_equal(estimate.taps_used, 9);
    assert_true(estimate.is_reliable);
}

static void bad_taps_are_refused(void **state) {
    (void)state;
    const double taps_s[EAR_MAX_TAPS + 1] = {0};
    ear_tap_estimate estimate;
    assert_int_equal(ear_estimate_offset(taps_s, 0, 1, &estimate), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_estimate_offset(taps_s, EAR_MAX_TAPS + 1, 1, &estimate),
                     EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_estimate_offset(taps_s, 1, 0, &estimate), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_estimate_offset(taps_s, 1, NAN, &estimate), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_estimate_offset(&(double){NAN}, 1, 1, &estimate), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_estimate_offset(NULL, 1, 1, &estimate), EAR_ERROR_ARGUMENT);
}

static void a_new_device_keeps_only_the_input_and_video_offsets(void **state) {
    (void)state;
    ear_calibration table = {{{7, {0.1, 0.2, 0.3}}, {8, {0.4, 0.5, 0.6}}}, 2};
    assert_true(ear_calibration_is_valid(&table));
    assert_near(ear_calibration_offset_s(&table, 8, EAR_OFFSET_INPUT), 0.5, 0);
    assert_near(ear_calibration_offset_s(&table, 9, EAR_OFFSET_AUDIO), 0, 0);
    assert_near(ear_calibration_offset_s(&table, 9, EAR_OFFSET_VIDEO), 0.3, 0);
    table.devices[1].offsets_s[EAR_OFFSET_VIDEO] = NAN;
    assert_false(ear_calibration_is_valid(&table));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_player_is_measured_as_surely_as_is_claimed),
        cmocka_unit_test(missed_doubled_and_stray_taps_do_not_pull_the_estimate),
        cmocka_unit_test(an_offset_near_half_the_period_does_not_average_to_nothing),
        cmocka_unit_test(the_beat_may_be_a_loop_of_any_length),
        cmocka_unit_test(random_or_few_taps_are_not_reliable),
        cmocka_unit_test(a_machine_is_measured_exactly_in_any_order),
        cmocka_unit_test(bad_taps_are_refused),
        cmocka_unit_test(a_new_device_keeps_only_the_input_and_video_offsets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
