#include "platform/relay.h"

#include "support/unit.h"

#include <string.h>

#define MS INT64_C(1000000)

typedef struct rig {
    ear_relay relay;
    size_t pulled_frames;
    void (*meanwhile)(struct rig *); /* what the other thread does during a pull */
} rig;

static void count_frames(void *user, float *stereo, size_t frames) {
    rig *r = user;
    r->pulled_frames += frames;
    memset(stereo, 0, 2 * frames * sizeof *stereo);
    if (r->meanwhile) {
        r->meanwhile(r);
    }
}

static int set_up(void **state) {
    rig *r = test_calloc(1, sizeof *r);
    r->relay.pull = count_frames;
    r->relay.user = r;
    *state = r;
    return 0;
}

static int tear_down(void **state) {
    test_free(*state);
    return 0;
}

static void tick(rig *r, int times, int64_t elapsed_ns) {
    for (int i = 0; i < times; i++) {
        ear_relay_tick(&r->relay, elapsed_ns);
    }
}

static void fill_one_frame(rig *r) {
    float stereo[2] = {1, 1};
    r->relay.audible = true;
    ear_relay_fill(&r->relay, stereo, 1);
    assert_true(stereo[0] == 0 && stereo[1] == 0);
}

static void take_the_clocks_turn(rig *r) {
    r->relay.audible = false;
    tick(r, 3, 10 * MS);
}

static void uneven_ticks_do_not_drift(void **state) {
    rig *r = *state;
    tick(r, 10000, 10300000);
    assert_int_equal(r->pulled_frames, 103 * EAR_CLOCK_HZ);
}

static void the_time_of_a_stall_is_made_up_gradually(void **state) {
    rig *r = *state;
    r->relay.audible = true;
    tick(r, 25, 10 * MS);
    assert_int_equal(r->pulled_frames, 0);
    r->relay.audible = false;
    tick(r, 1, 10 * MS);
    assert_in_range(r->pulled_frames, 480, 2400);
    tick(r, 74, 10 * MS);
    assert_int_equal(r->pulled_frames, EAR_CLOCK_HZ);
}

static void time_spent_in_a_debugger_is_not_made_up(void **state) {
    rig *r = *state;
    tick(r, 1, 60000 * MS);
    tick(r, 1000, 0);
    assert_in_range(r->pulled_frames, 1, EAR_CLOCK_HZ / 4);
}

static void the_device_gets_silence_while_the_clock_pulls(void **state) {
    rig *r = *state;
    r->meanwhile = fill_one_frame;
    tick(r, 1, 10 * MS);
    assert_int_equal(r->pulled_frames, 480);
}

static void the_clock_stands_back_while_the_device_pulls(void **state) {
    rig *r = *state;
    r->meanwhile = take_the_clocks_turn;
    fill_one_frame(r);
    assert_int_equal(r->pulled_frames, 1);
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(uneven_ticks_do_not_drift),
        RIG_TEST(the_time_of_a_stall_is_made_up_gradually),
        RIG_TEST(time_spent_in_a_debugger_is_not_made_up),
        RIG_TEST(the_device_gets_silence_while_the_clock_pulls),
        RIG_TEST(the_clock_stands_back_while_the_device_pulls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
