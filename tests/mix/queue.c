/* A limit with a queue, as dialogue has. */
#include "mix/studio.h"

static rendered render(void **state, const char *limit, const char *lines) {
    return render_scene(studio_open(state),
                        text_of(*state,
                                "buses: {voice: {limit: {count: 1, %s}}}\n"
                                "events:\n"
                                "  line: {file: hiss.wav, bus: voice}\n"
                                "  long: {file: hiss.wav, bus: voice, stream: true}\n"
                                "  plot: {file: hum.wav, bus: voice, priority: 90}\n"
                                "  bark: {file: hum.wav, bus: voice, priority: 10}\n"
                                "  chant: {file: hum.wav, bus: voice, loop: true}\n",
                                limit),
                        lines);
}

static void lines_follow_each_other_with_no_gap(void **state) {
    rendered out = render(state, "queue: 5s", "0s play line; 0.1s play long; 0.2s play line");
    sound hiss = sound_noise(*state, SECOND, 1);
    assert_sound_equal(out.audio, JOIN(*state, hiss, hiss, hiss));
}

static void they_wait_by_priority_and_then_in_order(void **state) {
    rendered out = render(state, "queue: 9s",
                          "0s play bark as=a; 0.1s play bark as=f; 0.2s play line as=c;"
                          "0.3s play plot as=b; 0.4s play line as=d");
    assert_trace(*state, out, "start", "name", "a b c d f");
    assert_trace(*state, out, "start", "frame", "0 48000 96000 144000 192000");
}

static void one_that_has_waited_too_long_is_refused(void **state) {
    rendered out =
        render(state, "queue: 2s",
               "0s play line as=a; 0s play line as=b; 0s play line as=c; 0.5s play line as=d");
    assert_story(*state, out,
                 "0 a start, 1000 a finished, 1000 b start, 2000 b finished, 2000 c start, "
                 "2500 d refused:limit, 3000 c finished");
}

static void with_steal_only_a_higher_priority_interrupts(void **state) {
    rendered out = render(state, "queue: 5s, steal: oldest",
                          "0s play line as=a; 0.1s play line as=b; 0.2s play plot; 1.5s end");
    assert_story(*state, out,
                 "0 a start, 200 plot start, 210 a stolen, 1200 plot finished, 1200 b start");
}

static void skipping_a_line_starts_the_next_and_stopping_the_bus_starts_none(void **state) {
    rendered out =
        render(state, "queue: 5s",
               "0s play line as=a; 0s play line as=b; 0s play line as=c; 0s play line as=d;"
               "0.1s stop a; 0.2s stop bus=voice");
    assert_trace(*state, out, "start", "frame", "0 4800");
    assert_trace(*state, out, "end", "reason", "stopped stopped stopped stopped");
}

static void a_pause_of_the_bus_keeps_the_order_and_stops_the_clock_of_the_wait(void **state) {
    rendered out =
        render(state, "queue: 2s",
               "0s play line as=a; 0s play line as=b; 0.5s pause bus=voice; 1s play line as=c;"
               "3.5s resume bus=voice");
    assert_trace(*state, out, "start", "name", "a b c");
    assert_trace(*state, out, "start", "frame", "0 192000 240000");
}

static void a_waiting_line_that_is_paused_lets_the_others_pass(void **state) {
    rendered out = render(
        state, "queue: 2s",
        "0s play line as=a; 0s play line as=b; 0s play line as=c; 0.5s pause b; 3s resume b");
    assert_trace(*state, out, "start", "name", "a c b");
    assert_trace(*state, out, "start", "frame", "0 48000 144000");
}

static void a_loop_that_has_waited_too_long_waits_on_as_virtual(void **state) {
    rendered out = render(state, "queue: 500ms", "0s play line; 0s play chant; 2s end");
    assert_story(*state, out,
                 "0 line start, 500 chant start, 500 chant virtual:limit, 1000 line finished, 1000 "
                 "chant real");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(lines_follow_each_other_with_no_gap),
        SANDBOX_TEST(they_wait_by_priority_and_then_in_order),
        SANDBOX_TEST(one_that_has_waited_too_long_is_refused),
        SANDBOX_TEST(with_steal_only_a_higher_priority_interrupts),
        SANDBOX_TEST(skipping_a_line_starts_the_next_and_stopping_the_bus_starts_none),
        SANDBOX_TEST(a_pause_of_the_bus_keeps_the_order_and_stops_the_clock_of_the_wait),
        SANDBOX_TEST(a_waiting_line_that_is_paused_lets_the_others_pass),
        SANDBOX_TEST(a_loop_that_has_waited_too_long_waits_on_as_virtual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
