/* Virtual voices, and full pools. */
#include "mix/studio.h"

static rendered render(void **state, const char *settings, const char *properties,
                       const char *lines) {
    return render_scene(studio_open(state),
                        text_of(*state,
                                "settings: {%s}\n"
                                "parameters: {slow: {glide: 1s}}\n"
                                "buses: {world: {}}\n"
                                "snapshots: {far: {world: {volume: -20dB}}}\n"
                                "events:\n"
                                "  e: {%s}\n"
                                "  hum: {file: hum.wav, loop: true}\n"
                                "  boss: {file: hum.wav, priority: 90, trim: [0s, 250ms]}\n",
                                settings, properties),
                        lines);
}

static void a_virtual_voice_keeps_time_to_the_sample(void **state) {
    const char *nodes[] = {
        "file: hiss.wav",
        "file: hiss.wav, pitch: -3.3st, stream: true, prefetch: 0s",
        "file: hiss.wav, loop: 9, loop_start: 1001f, loop_end: 5002f, pitch: 7st",
        "sequence: [{file: hiss.wav, trim: [0s, 100ms]}, tone.wav], pitch: 1st, fade_in: 1s",
        "file: hiss.wav, pitch: {slow: {0: 0st, 1: -12st}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        const char *lines = "0s play e; 0s set slow=1; 3001f play boss";
        rendered real = render(state, "voices: 2", nodes[i], lines);
        rendered lost = render(state, "voices: 1", nodes[i], lines);
        assert_trace(*state, lost, "virtual", "reason", "voices");
        assert_trace(*state, lost, "real", "frame", "15001");
        assert_trace(*state, lost, "underrun", "file", "");
        assert_trace(*state, lost, "start", "frame", trace_of(*state, real, "start", "frame"));
        assert_trace(*state, lost, "end", "frame", trace_of(*state, real, "end", "frame"));
        assert_heard_at(lost, 16000, sound_part(real.audio, 16000, real.audio.frames));
    }
}

static void going_virtual_and_coming_back_are_ramped(void **state) {
    rendered out =
        render(state, "voices: 1", "file: left.wav",
               "0s play e; 0.1s play hum volume=+1dB fade=50ms; 0.3s stop hum; 0.5s end");
    assert_story(*state, out,
                 "0 e start, 100 hum start, 100 e virtual:voices, 310 hum stopped, 310 e real");
    assert_no_click(out, 1);
}

static void the_lowest_priority_goes_virtual_first_and_then_the_quietest(void **state) {
    rendered out =
        render(state, "voices: 3", "file: hum.wav, priority: 10",
               "0s play e as=low; 0s play hum as=soft volume=-30dB; 0s play hum volume=-9dB;"
               "0.1s play boss volume=-40dB; 0.2s play boss volume=-40dB; 0.5s end");
    assert_trace(*state, out, "virtual", "name", "low soft");
    assert_trace(*state, out, "real", "name", "soft low");
}

static void the_quietest_is_judged_where_things_have_moved_to(void **state) {
    rendered out = render(state, "voices: 3", "file: hum.wav, loop: true, distance: [1m, 50m]",
                          "0s move p 9 0 0; 0s move q 5 0 0; 0s move r 2 0 0; 0s play e on=p;"
                          "0s play e on=q; 0s play e on=r; 0.1s move r 20 0 0; 0.1s move p 1 0 0;"
                          "0.2s play boss; 0.3s end");
    assert_trace(*state, out, "virtual", "object", "r");
}

static void a_sequence_that_comes_into_range_joins_up_as_if_it_had_been_heard(void **state) {
    const char *node = "sequence: [{file: hiss.wav, trim: [0s, 100ms]}, {file: tone.wav, trim: "
                       "[0s, 70ms]}], loop: true, pitch: 1st, distance: [1m, 50m]";
    rendered near = render(state, "voices: 2", node, "0s play e on=p; 3s end");
    rendered far = render(state, "voices: 2", node,
                          "0s move p 99 0 0; 0s play e on=p; 2.1s move p 0 0 0; 3s end");
    assert_trace(*state, far, "start", "frame", trace_of(*state, near, "start", "frame"));
    assert_heard_at(far, 102000, sound_part(near.audio, 102000, near.audio.frames));
}

static void a_voice_is_as_quiet_as_its_buses_make_it(void **state) {
    rendered out =
        render(state, "voices: 1", "file: hum.wav, bus: world",
               "0s play e; 0s play hum volume=-9dB; 0.1s snapshot far on; 0.2s snapshot far off;"
               "0.3s volume world 0.3; 0.4s end");
    assert_trace(*state, out, "virtual", "event", "hum e hum e");
    assert_trace(*state, out, "virtual", "frame", "0 4800 9600 14400");
}

static void sounds_do_not_flutter_at_a_like_level_or_at_the_edge_of_their_range(void **state) {
    g_autoptr(GString) rivals = g_string_new("0s move p 9 0 0; 0s move q -9 0 0; 0s play e on=p;"
                                             "0s play e on=q; 1s end");
    g_autoptr(GString) edge = g_string_new("0s move p 29 0 0; 0s play e on=p; 1s end");
    for (int i = 1; i < 50; i++) {
        g_string_append_printf(rivals, "; %dms listener %g 0 0", i * 20, i % 2 ? 1.0 : -1.0);
        g_string_append_printf(edge, "; %dms move p %g 0 0", i * 20, i % 2 ? 30.5 : 29.5);
    }
    const char *node = "file: dot.wav, loop: true, distance: [1m, 30m]";
    assert_trace(*state, render(state, "voices: 1", node, rivals->str), "virtual", "frame", "0");
    assert_trace(*state, render(state, "voices: 1", node, edge->str), "virtual", "frame", "");
}

static void what_cannot_be_heard_says_so_and_takes_no_voice(void **state) {
    rendered out = render(
        state, "voices: 1", "file: hum.wav, priority: 100, distance: [1m, 9m]",
        "0s move p 9 0 0; 0s play hum; 0s play e on=p; 0s play e volume=off; 0s report; 1.1s end");
    assert_trace(*state, out, "virtual", "reason", "inaudible inaudible");
    assert_trace(*state, out, "report", "virtual_voices", "2");
    assert_trace(*state, out, "end", "frame", "48000 48000");
    assert_gain(out, 0.5, 1);
}

static void a_full_pool_refuses_plays_and_still_takes_every_other_command(void **state) {
    rendered out =
        render(state, "instances: 2", "file: hum.wav",
               "0s play hum as=a; 0s play hum as=b; 0s play e; 0.1s stop a; 0.1s volume master 0.5;"
               "0.2s play e; 0.3s stop bus=master");
    assert_story(*state, out,
                 "0 a start, 0 b start, 0 e refused:instances, 110 a stopped, 200 e start, "
                 "310 b stopped, 310 e stopped");
}

static rendered render_slow_reads(void **state, const char *node, const char *lines) {
    return render_scene_with(studio_open(state),
                             text_of(*state,
                                     "settings: {keep: 0s}\n"
                                     "events: {e: {%s, distance: [1m, 20m]}}\n",
                                     node),
                             lines, (render_options){.io_delay_s = 0.1});
}

static void what_sounds_in_range_after_something_out_of_range_is_read_in_time(void **state) {
    rendered neared = render_slow_reads(state, "sequence: [dot.wav, {silence: 1s}, hiss.wav]",
                                        "0s move p 99 0 0; 0s play e on=p; 1.5s move p 1 0 0");
    assert_trace(*state, neared, "real", "object", "p");
    assert_trace(*state, neared, "underrun", "file", "");

    rendered thrown = render_slow_reads(
        state, "scatter: [dot.wav, hiss.wav, tone.wav, hum.wav], every: 900ms, radius: [5m, 40m]",
        "0s play e; 12s end");
    assert_string_not_equal(trace_of(*state, thrown, "real", "frame"), "");
    assert_trace(*state, thrown, "underrun", "file", "");
}

static void a_transition_out_of_range_lands_where_it_would_in_range(void **state) {
    const char *project =
        "switches: {s: {values: [x, y], default: x}}\n"
        "events:\n"
        "  e:\n"
        "    switch: s\n"
        "    transition: {sync: end, position: same}\n"
        "    distance: [1m, 20m]\n"
        "    trim: [0s, 300ms]\n"
        "    cases:\n"
        "      x: {sequence: [dot.wav, hum.wav, hiss.wav], loop: true}\n"
        "      y: {sequence: [tone.wav, hum.wav, dot.wav, dot.wav], loop: true}\n";
    const char *lines = "0s play e on=p; 0.4s set s=y; 1.7s set s=x; 3s end";
    rendered near = render_scene(studio_open(state), project, lines);
    rendered far = render_scene(*state, project, text_of(*state, "0s move p 99 0 0; %s", lines));
    assert_string_equal(initials_of(*state, far), initials_of(*state, near));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_virtual_voice_keeps_time_to_the_sample),
        SANDBOX_TEST(going_virtual_and_coming_back_are_ramped),
        SANDBOX_TEST(the_lowest_priority_goes_virtual_first_and_then_the_quietest),
        SANDBOX_TEST(the_quietest_is_judged_where_things_have_moved_to),
        SANDBOX_TEST(a_sequence_that_comes_into_range_joins_up_as_if_it_had_been_heard),
        SANDBOX_TEST(what_sounds_in_range_after_something_out_of_range_is_read_in_time),
        SANDBOX_TEST(a_transition_out_of_range_lands_where_it_would_in_range),
        SANDBOX_TEST(a_voice_is_as_quiet_as_its_buses_make_it),
        SANDBOX_TEST(sounds_do_not_flutter_at_a_like_level_or_at_the_edge_of_their_range),
        SANDBOX_TEST(what_cannot_be_heard_says_so_and_takes_no_voice),
        SANDBOX_TEST(a_full_pool_refuses_plays_and_still_takes_every_other_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
