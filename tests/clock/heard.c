#include "clock/host.h"
#include "clock/near.h"

#define PROJECT "events: {rest: {silence: 1s}}"

static double measured(const char *what, double error_s) {
    print_message("%s: %.3f ms\n", what, error_s * 1000);
    return error_s;
}

static void it_stays_within_a_millisecond_for_an_hour(void **state) {
    host *h = *state;
    host_start(h, PROJECT);
    assert_near(measured("worst error", host_worst_error_s(h, 3600)), 0, 0.001);
}

static void noisy_and_wild_reports_are_averaged_away(void **state) {
    host *h = *state;
    h->report_error_s = 0.005;
    h->wild_share = 0.01;
    host_start(h, PROJECT);
    assert_near(measured("first 10 s", host_worst_error_s(h, 10)), 0, 0.005);
    assert_near(measured("after that", host_worst_error_s(h, 3600)), 0, 0.001);
}

static void it_advances_evenly_from_poll_to_poll(void **state) {
    host *h = *state;
    h->report_error_s = 0.005;
    host_start(h, PROJECT);
    host_worst_error_s(h, 2);
    double worst_s = 0;
    for (int poll = 0; poll < 2400; poll++) {
        double before_s = ear_get_time(h->game->engine, EAR_TIME_HEARD);
        host_wait(h, HOST_POLL_S);
        double step_s = ear_get_time(h->game->engine, EAR_TIME_HEARD) - before_s;
        worst_s = fmax(worst_s, fabs(step_s - HOST_POLL_S));
    }
    assert_near(measured("worst step", worst_s), 0, HOST_POLL_S / 100);
}

static void another_rate_and_its_converters_delay_are_allowed_for(void **state) {
    host *h = *state;
    h->game->config.pull_rate_hz = 22050;
    h->report_error_s = 0;
    host_start(h, PROJECT);
    assert_near(host_worst_error_s(h, 10), 0, 0.0002);
}

static void a_device_far_off_its_rate_is_followed(void **state) {
    host *h = *state;
    h->speed = 0.995;
    host_start(h, PROJECT);
    host_worst_error_s(h, 20);
    assert_near(host_worst_error_s(h, 20), 0, 0.001);
}

static void it_stops_with_a_stalled_device_and_recovers(void **state) {
    host *h = *state;
    host_start(h, PROJECT);
    for (int stall_ms = 4; stall_ms < 10000; stall_ms *= 3) {
        host_worst_error_s(h, 3);
        host_stall(h, stall_ms / 1000.0);
        assert_true(ear_get_time(h->game->engine, EAR_TIME_HEARD) <=
                    ear_get_time(h->game->engine, EAR_TIME_MIXED));
        host_worst_error_s(h, 1.5);
        assert_near(host_worst_error_s(h, 1), 0, 0.001);
    }
}

static void it_follows_a_change_of_latency_either_way(void **state) {
    static const double latencies_s[] = {0.04, 0.3, 0.29, 0.295, 0.1};
    host *h = *state;
    host_start(h, PROJECT);
    for (size_t i = 0; i < G_N_ELEMENTS(latencies_s); i++) {
        host_worst_error_s(h, 3);
        h->latency_s = latencies_s[i];
        host_worst_error_s(h, 1.5);
        assert_near(host_worst_error_s(h, 1), 0, 0.001);
    }
}

/* The latency that it must then assume: one block, and the callbacks' mean lateness. */
static double assumed_latency_s(const host *h) {
    return (double)HOST_BLOCK_FRAMES / EAR_CLOCK_HZ + h->late_s / 2;
}

static void with_no_reports_it_follows_the_pulls(void **state) {
    host *h = *state;
    h->reports = false;
    h->latency_s = assumed_latency_s(h);
    host_start(h, PROJECT);
    host_worst_error_s(h, 10);
    assert_near(measured("from pulls", host_worst_error_s(h, 3600)), 0, 0.001);
}

static void when_reports_cease_it_goes_over_to_the_pulls(void **state) {
    host *h = *state;
    host_start(h, PROJECT);
    host_worst_error_s(h, 10);
    h->reports = false;
    h->latency_s = assumed_latency_s(h);
    host_worst_error_s(h, 3);
    assert_near(host_worst_error_s(h, 3), 0, 0.001);
}

static void offsets_move_it_but_never_back(void **state) {
    host *h = *state;
    host_start(h, PROJECT);
    ear_engine *engine = h->game->engine;
    host_worst_error_s(h, 2);
    double before_s = ear_get_time(engine, EAR_TIME_HEARD);
    assert_int_equal(ear_calibrate(engine, EAR_OFFSET_AUDIO, 0.1), EAR_OK);
    assert_int_equal(ear_calibrate(engine, EAR_OFFSET_VIDEO, 0.03), EAR_OK);
    assert_near(ear_get_time(engine, EAR_TIME_HEARD), before_s, 0);
    host_wait(h, 0.2);
    assert_near(ear_get_time(engine, EAR_TIME_HEARD), host_truth_s(h) - 0.1, 0.001);
    assert_near(ear_get_time(engine, EAR_TIME_DRAW), host_truth_s(h) - 0.07, 0.001);
}

static void offline_it_is_the_mixed_time_less_the_offset(void **state) {
    game *g = *state;
    game_build(g, PROJECT);
    game_start(g);
    game_run(g, 96000);
    assert_near(ear_now(g->engine), 2, 0);
    assert_near(ear_get_time(g->engine, EAR_TIME_HEARD), 2, 0);
    assert_int_equal(ear_command(g->engine, "calibrate audio 250ms"), EAR_OK);
    assert_near(ear_get_time(g->engine, EAR_TIME_HEARD), 1.75, 0);
    assert_near(ear_get_time(g->engine, EAR_TIME_MIXED), 2, 0);
    assert_int_equal(ear_report_output(g->engine, 0, 0), EAR_ERROR_ARGUMENT);
}

static void bad_arguments_are_refused(void **state) {
    host *h = *state;
    host_start(h, PROJECT);
    ear_engine *engine = h->game->engine;
    assert_int_equal(ear_report_output(engine, 0, NAN), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_report_output(NULL, 0, 0), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_calibrate(engine, EAR_OFFSET_AUDIO, 2.5), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_calibrate(engine, EAR_OFFSET_AUDIO, NAN), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_calibrate(engine, (ear_offset)3, 0), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_choose_device(engine, "any"), EAR_ERROR_ARGUMENT);
    assert_false(ear_poll_heard(engine, NULL));
    assert_near(ear_get_time(engine, (ear_time_kind)3), 0, 0);
    assert_near(ear_get_time(NULL, EAR_TIME_HEARD), 0, 0);
    assert_near(host_worst_error_s(h, 1), 0, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(it_stays_within_a_millisecond_for_an_hour),
        HOST_TEST(noisy_and_wild_reports_are_averaged_away),
        HOST_TEST(it_advances_evenly_from_poll_to_poll),
        HOST_TEST(another_rate_and_its_converters_delay_are_allowed_for),
        HOST_TEST(a_device_far_off_its_rate_is_followed),
        HOST_TEST(it_stops_with_a_stalled_device_and_recovers),
        HOST_TEST(it_follows_a_change_of_latency_either_way),
        HOST_TEST(with_no_reports_it_follows_the_pulls),
        HOST_TEST(when_reports_cease_it_goes_over_to_the_pulls),
        HOST_TEST(offsets_move_it_but_never_back),
        GAME_TEST(offline_it_is_the_mixed_time_less_the_offset),
        HOST_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
