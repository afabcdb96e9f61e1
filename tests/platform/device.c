#include "base/clock.h"
#include "platform/fake_driver.h"
#include "support/wait.h"

#include <math.h>

typedef struct rig {
    fake_driver fake;
    ear_arena arena;
    ear_device *device;
    atomic_size_t pulled_frames;
    _Atomic int64_t heard_frames;
    atomic_bool pulling;
    atomic_bool overlapped;
    size_t pulls; /* not atomic, so that ThreadSanitizer checks the hand-over */
} rig;

static void pull_ones(void *user, float *stereo, size_t frames) {
    rig *r = user;
    r->pulls++;
    if (atomic_exchange_explicit(&r->pulling, true, memory_order_relaxed)) {
        r->overlapped = true;
    }
    for (size_t i = 0; i < 2 * frames; i++) {
        stereo[i] = 1;
    }
    g_usleep(1000);
    atomic_fetch_add_explicit(&r->pulled_frames, frames, memory_order_relaxed);
    atomic_store_explicit(&r->pulling, false, memory_order_relaxed);
}

static void note_heard(void *user, int64_t frames) {
    ((rig *)user)->heard_frames = frames;
}

static int set_up(void **state) {
    rig *r = g_new0(rig, 1);
    r->arena.allocator = ear_system_allocator();
    *state = r;
    return 0;
}

static void stop(rig *r) {
    ear_device_stop(g_steal_pointer(&r->device));
}

static int tear_down(void **state) {
    g_autofree rig *r = *state;
    r->fake.opening_hangs = false;
    r->fake.closing_hangs = false;
    r->fake.survey_hangs = false;
    stop(r);
    ear_arena_free(&r->arena);
    return r->overlapped ? -1 : 0;
}

static void start(rig *r) {
    ear_device_client client = {.user = r, .pull = pull_ones, .heard = note_heard};
    r->device = ear_device_start_with(&r->arena, fake_driver_interface(&r->fake), &client);
    assert_non_null(r->device);
}

static void wait_for_pulls(const rig *r, size_t frames) {
    size_t goal = r->pulled_frames + frames;
    wait_until(r->pulled_frames >= goal);
}

static void wait_for_full_level(const rig *r) {
    size_t from = r->fake.heard_frames;
    wait_until(r->fake.heard_frames > from && r->fake.heard[r->fake.heard_frames - 1] == 1);
}

static size_t first_heard(const rig *r, size_t from) {
    while (from < r->fake.heard_frames && r->fake.heard[from] == 0) {
        from++;
    }
    return from;
}

static void assert_no_step(const rig *r, size_t from) {
    for (size_t i = from + 1; i < r->fake.heard_frames; i++) {
        assert_true(fabsf(r->fake.heard[i] - r->fake.heard[i - 1]) < 1.01F / EAR_RAMP_FRAMES);
    }
}

static void with_no_driver_the_clock_runs_and_is_never_ahead(void **state) {
    rig *r = *state;
    gint64 began_us = g_get_monotonic_time();
    r->device = ear_device_start_with(&r->arena, (ear_driver){0},
                                      &(ear_device_client){.user = r, .pull = pull_ones});
    wait_for_pulls(r, EAR_CLOCK_HZ / 2);
    assert_true(g_get_monotonic_time() - began_us >= G_TIME_SPAN_SECOND / 2);
    assert_false(ear_device_is_open(r->device));
}

static void the_first_sound_is_whole_and_the_last_fades_out(void **state) {
    rig *r = *state;
    start(r);
    assert_true(ear_device_is_open(r->device));
    wait_for_full_level(r);
    stop(r);

    size_t first = first_heard(r, 0);
    assert_true(r->fake.heard[first] == 1);
    assert_true(r->fake.heard[r->fake.heard_frames - 1] == 0);
    assert_no_step(r, first);
    assert_int_equal(r->fake.opens, 1);
    assert_int_equal(r->fake.closes, 1);
}

static void *wake_later(void *user) {
    fake_driver *fake = user;
    g_usleep(600000);
    fake->limit = 0;
    return NULL;
}

static void a_device_that_is_slow_to_wake_loses_no_sound(void **state) {
    rig *r = *state;
    r->fake.limit = 1;
    GThread *waker = g_thread_new("waker", wake_later, &r->fake);
    start(r);
    g_thread_join(waker);
    wait_for_full_level(r);
    assert_true(r->fake.heard[first_heard(r, 0)] == 1);
}

static void the_clock_runs_through_a_slow_close_and_a_slow_open(void **state) {
    rig *r = *state;
    start(r);
    r->fake.opening_hangs = true;
    r->fake.closing_hangs = true;
    r->fake.broken = true;
    wait_until(r->fake.closes == 1);
    assert_false(ear_device_is_open(r->device));
    wait_for_pulls(r, 4800);

    r->fake.closing_hangs = false;
    wait_until(r->fake.opens == 2);
    wait_for_pulls(r, 4800);
}

static void a_failed_stream_is_reopened_and_fades_in(void **state) {
    rig *r = *state;
    start(r);
    for (unsigned failures = 1; failures <= 5; failures++) {
        r->fake.absent = true;
        r->fake.broken = true;
        wait_until(r->fake.closes == failures);
        wait_for_pulls(r, 960);
        size_t lost_at = r->fake.heard_frames;
        r->fake.absent = false;
        wait_for_full_level(r);
        assert_true(r->fake.heard[lost_at] == 0);
        assert_no_step(r, lost_at);
    }
}

static void a_stream_that_stalls_gives_way_to_the_clock_and_may_come_back(void **state) {
    rig *r = *state;
    start(r);
    r->fake.limit = 1;
    wait_until(!ear_device_is_open(r->device));
    wait_for_pulls(r, 4800);
    size_t stalled_at = r->fake.heard_frames;
    r->fake.limit = 0;
    wait_for_full_level(r);
    assert_true(r->fake.heard[stalled_at] == 0);
    assert_no_step(r, stalled_at);
    assert_int_equal(r->fake.opens, 1);
}

static void a_stream_that_stays_stalled_is_replaced(void **state) {
    rig *r = *state;
    start(r);
    r->fake.limit = 1;
    wait_until(r->fake.closes == 1);
    r->fake.limit = 0;
    wait_until(ear_device_is_open(r->device));
    assert_int_equal(r->fake.opens, 2);
}

static unsigned opens_after_a_change(fake_driver *fake) {
    fake->stamp++;
    return fake->opens;
}

static void tries_grow_rare_until_the_system_changes(void **state) {
    rig *r = *state;
    r->fake.absent = true;
    gint64 began_us = g_get_monotonic_time();
    start(r);
    wait_until(r->fake.opens == 5);
    assert_true(g_get_monotonic_time() - began_us >= 1500 * G_TIME_SPAN_MILLISECOND);

    /* By the timer alone, these would take longer than wait_until allows. */
    wait_until(opens_after_a_change(&r->fake) >= 12);
    r->fake.absent = false;
    wait_until(ear_device_is_open(r->device));
}

/* The fake has no latency, so at rest all that was pulled has been heard. */
static void the_position_counts_pulled_frames_across_a_reopening(void **state) {
    rig *r = *state;
    start(r);
    wait_for_pulls(r, 4800);
    r->fake.broken = true;
    wait_until(r->fake.opens == 2);
    wait_for_full_level(r);
    r->fake.limit = 1;
    wait_until(ear_device_is_open(r->device) && r->heard_frames == (int64_t)r->pulled_frames);
}

static void a_choice_moves_the_sound_with_fades_and_no_loss_of_device(void **state) {
    rig *r = *state;
    start(r);
    wait_for_full_level(r);
    size_t from = r->fake.heard_frames - 1;
    ear_device_choose(r->device, "other");
    for (ear_device_info now = {0}; !g_str_equal(now.id, "other"); g_usleep(500)) {
        now = ear_device_current(r->device);
        assert_string_not_equal(now.id, "");
    }
    wait_for_full_level(r);
    assert_no_step(r, from);
    assert_int_equal(r->fake.opens, 2);
}

static void the_clock_runs_on_when_a_server_hangs_in_mid_question(void **state) {
    rig *r = *state;
    r->fake.survey_hangs = true;
    start(r);
    wait_until(r->fake.surveys == 1);
    r->fake.limit = 1;
    wait_until(!ear_device_is_open(r->device));
    wait_for_pulls(r, 4800);
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(with_no_driver_the_clock_runs_and_is_never_ahead),
        RIG_TEST(the_first_sound_is_whole_and_the_last_fades_out),
        RIG_TEST(a_device_that_is_slow_to_wake_loses_no_sound),
        RIG_TEST(the_clock_runs_through_a_slow_close_and_a_slow_open),
        RIG_TEST(a_failed_stream_is_reopened_and_fades_in),
        RIG_TEST(a_stream_that_stalls_gives_way_to_the_clock_and_may_come_back),
        RIG_TEST(a_stream_that_stays_stalled_is_replaced),
        RIG_TEST(tries_grow_rare_until_the_system_changes),
        RIG_TEST(the_position_counts_pulled_frames_across_a_reopening),
        RIG_TEST(a_choice_moves_the_sound_with_fades_and_no_loss_of_device),
        RIG_TEST(the_clock_runs_on_when_a_server_hangs_in_mid_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
