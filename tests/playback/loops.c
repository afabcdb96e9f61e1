/* Loops, and the ways out of them. */
#include "playback/stage.h"

#define INTRO_LOOP_OUTRO "{sequence: [a.wav, {sequence: [b.wav], loop: true}, c.wav]}"
#define INTRO_FILE_LOOP_OUTRO "{sequence: [a.wav, {file: b.wav, loop: true}, c.wav]}"

static void a_count_says_how_often_it_plays_in_all(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{file: a.wav, loop: 3}", "0s play e");
    assert_sound_equal(out.audio, JOIN(s.box, s.a, s.a, s.a));
    assert_string_equal(initials_of(s.box, out), "a");
    out = render_node(s.box, "{sequence: [a.wav, {file: b.wav, loop: 2}], loop: 2}", "0s play e");
    assert_sound_equal(out.audio, JOIN(s.box, s.a, s.b, s.b, s.a, s.b, s.b));
    assert_trace(s.box, out, "start", "frame", "0 1000 2400 3400");
}

static void a_file_goes_round_its_loop_points_then_plays_its_tail(void **state) {
    stage s = stage_new(state);
    assert_sound_equal(render_node(s.box, "{file: song.wav, loop: 2}", "0s play e").audio,
                       JOIN(s.box, sound_part(s.song, 0, 1600), sound_part(s.song, 600, 3000)));
    rendered out = render_node(s.box, "{file: song.wav, loop: 2, loop_start: 10f, loop_end: 11f}",
                               "0s play e");
    assert_sound_equal(out.audio,
                       JOIN(s.box, sound_part(s.song, 0, 11), sound_part(s.song, 10, 3000)));
}

static void a_loop_is_delayed_only_once(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{sequence: [a.wav], loop: 2, delay: 9f}", "0s play e");
    assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, 9), s.a, s.a));
}

static void play_can_loop_any_event(void **state) {
    stage s = stage_new(state);
    assert_sound_equal(render_node(s.box, "a.wav", "0s play e loop; 2500f release e").audio,
                       JOIN(s.box, s.a, s.a, s.a));
    assert_sound_equal(
        render_node(s.box, "{sequence: [a.wav, b.wav]}", "0s play e loop; 1701f release e").audio,
        JOIN(s.box, s.a, s.b, s.a, s.b));
}

static void from_counts_through_the_laps_of_a_loop(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{file: song.wav, loop: 3}", "0s play e from=2700f");
    assert_heard_at(out, RAMP_FRAMES, sound_part(s.song, 1180, 3000));
    assert_trace(s.box, out, "end", "frame", "2300");
}

static void a_release_lets_this_time_round_finish(void **state) {
    stage s = stage_new(state);
    static const char *const nodes[] = {INTRO_LOOP_OUTRO, INTRO_FILE_LOOP_OUTRO};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        rendered out = render_node(s.box, nodes[i], "0s play e; 2399f release e");
        assert_sound_equal(out.audio, JOIN(s.box, s.a, s.b, s.b, s.c));
        assert_trace(s.box, out, "end", "reason", "finished");
        out = render_node(s.box, nodes[i], "0s play e; 2400f release e sync=end");
        assert_sound_equal(out.audio, JOIN(s.box, s.a, s.b, s.b, s.b, s.c));
    }
}

static void a_release_now_ramps_the_loop_out_under_what_follows(void **state) {
    stage s = stage_new(state);
    static const char *const nodes[] = {INTRO_LOOP_OUTRO, INTRO_FILE_LOOP_OUTRO};
    sound leaving =
        faded(s.box, JOIN(s.box, sound_part(s.b, 500, 700), sound_part(s.b, 0, 280)), 1, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        rendered out = render_node(s.box, nodes[i], "0s play e; 1500f release e sync=now");
        assert_heard(out, JOIN(s.box, s.a, sound_part(s.b, 0, 500), mixed(s.box, s.c, leaving)));
    }
}

static void a_release_now_crosses_over_to_a_files_tail(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "{file: song.wav, loop: true}", "0s play e; 1700f release e sync=now");
    assert_heard_at(out, 1700,
                    mixed(s.box, faded(s.box, sound_part(s.song, 700, 1180), 1, 0),
                          faded(s.box, sound_part(s.song, 1600, 2080), 0, 1)));
    assert_heard_at(out, 2180, sound_part(s.song, 2080, 3000));
    assert_trace(s.box, out, "end", "frame", "3100");
}

static void after_a_release_in_the_intro_the_loop_plays_once_or_not_at_all(void **state) {
    stage s = stage_new(state);
    static const char *const nodes[] = {INTRO_LOOP_OUTRO, INTRO_FILE_LOOP_OUTRO};
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        assert_sound_equal(render_node(s.box, nodes[i], "0s play e; 999f release e").audio,
                           JOIN(s.box, s.a, s.b, s.c));
        rendered out = render_node(s.box, nodes[i], "0s play e; 999f release e sync=now");
        assert_sound_equal(out.audio, JOIN(s.box, s.a, s.c));
        assert_string_equal(initials_of(s.box, out), "ac");
    }
    assert_sound_equal(
        render_node(s.box, "{file: song.wav, loop: true}", "0s play e; 5f release e").audio,
        s.song);
}

static void a_release_ends_nested_loops_together(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box,
                               "{sequence: [{sequence: [{file: b.wav, loop: true}, a.wav], loop: "
                               "true}, {file: c.wav, loop: 4}]}",
                               "0s play e; 800f release e");
    assert_sound_equal(out.audio, JOIN(s.box, s.b, s.b, s.a, s.c));
}

static void a_release_during_a_pause_takes_effect_on_resuming(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, INTRO_LOOP_OUTRO,
                               "0s play e; 1800f pause e; 3000f release e; 5000f resume e");
    assert_heard_at(out, 5480, JOIN(s.box, sound_part(s.b, 580, 700), s.c));
    assert_trace(s.box, out, "end", "frame", "6900");
}

static void a_release_leaves_a_one_shot_alone(void **state) {
    stage s = stage_new(state);
    assert_sound_equal(render_node(s.box, "song.wav", "0s play e; 700f release e sync=now").audio,
                       s.song);
}

static void a_loop_of_nothing_waits_for_something_to_play(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{switch: s, cases: {x: silence, y: a.wav}, loop: true}",
                               "0s set s=x; 0s play e; 4700f set s=y; 5000f release e");
    assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, 4800), s.a));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_count_says_how_often_it_plays_in_all),
        SANDBOX_TEST(a_file_goes_round_its_loop_points_then_plays_its_tail),
        SANDBOX_TEST(a_loop_is_delayed_only_once),
        SANDBOX_TEST(play_can_loop_any_event),
        SANDBOX_TEST(from_counts_through_the_laps_of_a_loop),
        SANDBOX_TEST(a_release_lets_this_time_round_finish),
        SANDBOX_TEST(a_release_now_ramps_the_loop_out_under_what_follows),
        SANDBOX_TEST(a_release_now_crosses_over_to_a_files_tail),
        SANDBOX_TEST(after_a_release_in_the_intro_the_loop_plays_once_or_not_at_all),
        SANDBOX_TEST(a_release_ends_nested_loops_together),
        SANDBOX_TEST(a_release_during_a_pause_takes_effect_on_resuming),
        SANDBOX_TEST(a_release_leaves_a_one_shot_alone),
        SANDBOX_TEST(a_loop_of_nothing_waits_for_something_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
