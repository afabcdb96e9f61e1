/* Fades are straight lines on the play's own clock. */
#include "playback/stage.h"

/* The flat file under a gain that runs from one level to another. */
static sound line(stage s, size_t frames, double from, double to) {
    return faded(s.box, sound_steady(s.box, frames, FLAT_LEVEL), from, to);
}

static void a_fade_in_starts_with_the_sound(void **state) {
    stage s = stage_new(state);
    sound want = JOIN(s.box, gap(s.box, 50), line(s, 1001, 0, 1), line(s, 22999, 1, 1));
    assert_heard(render_node(s.box, "{file: flat.wav, delay: 50f, fade_in: 1001f}", "0s play e"),
                 want);
    assert_heard(render_node(s.box, "flat.wav", "50f play e fade=1001f"), want);
    assert_heard(render_node(s.box, "flat.wav", "0s play e from=-50f fade=1001f"), want);
}

static void a_fade_end_reaches_silence_where_the_file_ends_unless_it_loops(void **state) {
    stage s = stage_new(state);
    sound once = JOIN(s.box, line(s, 23000, 1, 1), line(s, 1000, 1, 0));
    assert_heard(
        render_node(s.box, "{sequence: [flat.wav, flat.wav], fade_end: 1000f}", "0s play e"),
        JOIN(s.box, once, once));
    assert_heard(render_node(s.box, "{file: flat.wav, loop: 2, fade_end: 1000f}", "0s play e"),
                 line(s, 48000, 1, 1));
}

static void a_fade_end_does_not_jump_when_the_end_moves(void **state) {
    stage s = stage_new(state);
    const char *project =
        "parameters: {p: {glide: 0s}}\n"
        "events:\n"
        "  e: {file: flat.wav, fade_end: 12000f, pitch: {p: {0: 0st, 1: -12st}}}\n";
    rendered slowed = render_scene(s.box, project, "0s play e; 17920f set p=1");
    assert_sound_near(sound_part(slowed.audio, 17920, 30080), line(s, 12160, 6080.0 / 12000, 0),
                      1e-3);
    assert_heard(render_scene(s.box, project, "0s play e loop; 17920f release e"),
                 line(s, 24000, 1, 1));
}

static void a_containers_fade_in_runs_across_its_items_and_rounds(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "{sequence: [a.wav, b.wav], loop: 2, fade_in: 3400f}", "0s play e");
    assert_heard(out, faded(s.box, JOIN(s.box, s.a, s.b, s.a, s.b), 0, 1));
}

static void a_fade_in_replaces_the_ramp_of_a_cut_edge(void **state) {
    stage s = stage_new(state);
    assert_heard_at(render_node(s.box, "{file: flat.wav, from: 99f, fade_in: 48f}", "0s play e"), 0,
                    JOIN(s.box, line(s, 48, 0, 1), line(s, 500, 1, 1)));
}

static void a_stop_takes_the_fade_it_names_or_else_fade_out(void **state) {
    stage s = stage_new(state);
    const char *node = "{sequence: [flat.wav], fade_out: 3000f}";
    assert_heard(render_node(s.box, node, "0s play e; 101f stop e"),
                 JOIN(s.box, line(s, 101, 1, 1), line(s, 3000, 1, 0)));
    assert_heard(render_node(s.box, node, "0s play e; 101f stop e fade=999f"),
                 JOIN(s.box, line(s, 101, 1, 1), line(s, 999, 1, 0)));
}

static void a_sequence_goes_on_under_its_fade_out(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{sequence: [a.wav, b.wav, c.wav, a.wav]}",
                               "0s play e; 1000f stop e fade=2000f");
    assert_heard(out, JOIN(s.box, s.a, faded(s.box, JOIN(s.box, s.b, s.c), 1, 0)));
}

static void each_layer_has_its_own_fade_out(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(
        s.box, "{layers: [{file: flat.wav, fade_out: 4000f}, {file: hiss.wav, fade_out: 1000f}]}",
        "0s play e; 100f stop e");
    assert_heard_at(
        out, 100,
        mixed(s.box, line(s, 4000, 1, 0), faded(s.box, sound_part(s.hiss, 100, 1100), 1, 0)));
    assert_trace(s.box, out, "end", "frame", "4100");
}

static void a_seek_does_not_bring_back_a_layer_that_has_faded_out(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(
        s.box, "{layers: [{file: flat.wav, fade_out: 4000f}, {file: hiss.wav, fade_out: 500f}]}",
        "0s play e; 100f stop e; 1620f seek e 3000f");
    assert_heard_at(out, 2100, line(s, 2000, 0.5, 0));
}

static void a_layer_that_has_faded_out_stays_out_as_it_goes_round(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box,
                               "{layers: [{file: flat.wav, loop: true, fade_out: 1s}, {sequence: "
                               "[b.wav], loop: true, fade_out: 500f}]}",
                               "0s play e; 100f stop e");
    assert_heard_at(out, 12100, line(s, 36000, 0.75, 0));
}

static void a_stop_takes_over_from_a_fade_in(void **state) {
    stage s = stage_new(state);
    sound want = JOIN(s.box, line(s, 1000, 0, 0.25), line(s, 2000, 0.25, 0));
    assert_heard(render_node(s.box, "{file: flat.wav, fade_in: 4000f}",
                             "0s play e; 1000f stop e fade=2000f"),
                 want);
    assert_heard(render_node(s.box, "flat.wav", "0s play e fade=4000f; 1000f stop e fade=2000f"),
                 want);
}

static void a_second_stop_takes_over_from_the_first(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "flat.wav", "0s play e; 10f stop e fade=4000f; 2010f stop e");
    assert_heard(out, JOIN(s.box, line(s, 10, 1, 1), line(s, 2000, 1, 0.5), line(s, 480, 0.5, 0)));
    out = render_node(s.box, "flat.wav", "0s play e; 10f stop e; 100f stop e fade=1s");
    assert_trace(s.box, out, "end", "frame", "490");
}

static void a_pause_freezes_a_fade(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "flat.wav",
                               "0s play e; 10f stop e fade=4800f; 1930f pause e; 9000f resume e");
    assert_heard_at(out, 9480, line(s, 2400, 0.5, 0));
    assert_trace(s.box, out, "end", "frame", "11880");
    out = render_node(s.box, "flat.wav", "0s play e fade=4800f; 1920f pause e; 9000f resume e");
    assert_heard_at(out, 9480, line(s, 2400, 0.5, 1));
}

static void a_stop_during_a_pause_needs_no_fade(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "flat.wav", "0s play e; 10f pause e; 900f stop e fade=1s");
    assert_heard(out, JOIN(s.box, line(s, 10, 1, 1), line(s, 480, 1, 0), gap(s.box, 410)));
    out = render_node(s.box, "flat.wav", "0s play e; 10f pause e; 20f stop e fade=1s");
    assert_trace(s.box, out, "end", "frame", "490");
}

static void a_seek_leaves_a_commands_fade_running(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "flat.wav", "0s play e; 10f stop e fade=4800f; 1930f seek e 9000f");
    assert_heard_at(out, 2410, line(s, 2400, 0.5, 0));
    assert_trace(s.box, out, "end", "frame", "4810");
    out = render_node(s.box, "flat.wav", "0s play e fade=4800f; 1920f seek e 100f");
    assert_heard_at(out, 2400, line(s, 2400, 0.5, 1));
}

static void a_seek_out_of_a_count_in_starts_the_fade_in(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "flat.wav", "0s play e from=-1s fade=1000f; 100f seek e 0s");
    assert_heard_at(out, 100, line(s, 1000, 0, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_fade_in_starts_with_the_sound),
        SANDBOX_TEST(a_fade_end_reaches_silence_where_the_file_ends_unless_it_loops),
        SANDBOX_TEST(a_fade_end_does_not_jump_when_the_end_moves),
        SANDBOX_TEST(a_containers_fade_in_runs_across_its_items_and_rounds),
        SANDBOX_TEST(a_fade_in_replaces_the_ramp_of_a_cut_edge),
        SANDBOX_TEST(a_stop_takes_the_fade_it_names_or_else_fade_out),
        SANDBOX_TEST(a_sequence_goes_on_under_its_fade_out),
        SANDBOX_TEST(each_layer_has_its_own_fade_out),
        SANDBOX_TEST(a_seek_does_not_bring_back_a_layer_that_has_faded_out),
        SANDBOX_TEST(a_layer_that_has_faded_out_stays_out_as_it_goes_round),
        SANDBOX_TEST(a_stop_takes_over_from_a_fade_in),
        SANDBOX_TEST(a_second_stop_takes_over_from_the_first),
        SANDBOX_TEST(a_pause_freezes_a_fade),
        SANDBOX_TEST(a_stop_during_a_pause_needs_no_fade),
        SANDBOX_TEST(a_seek_leaves_a_commands_fade_running),
        SANDBOX_TEST(a_seek_out_of_a_count_in_starts_the_fade_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
