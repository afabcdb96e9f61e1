/* Starts, stops, pauses and seeks fall on their exact frames. */
#include "playback/stage.h"

static void a_play_starts_on_any_frame_of_a_step(void **state) {
    stage s = stage_new(state);
    static const size_t frames[] = {0, 1, 127, 128, 129, 1001};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        rendered out = render_node(s.box, "a.wav", text_of(s.box, "%zuf play e", frames[i]));
        assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, frames[i]), s.a));
        assert_trace(s.box, out, "start", "frame", text_of(s.box, "%zu", frames[i]));
        assert_trace(s.box, out, "end", "frame", text_of(s.box, "%zu", frames[i] + 1000));
        assert_trace(s.box, out, "end", "reason", "finished");
    }
}

static void delays_add_up_along_the_tree(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(
        s.box, "{delay: 100f, sequence: [{file: a.wav, delay: 33f}, {file: b.wav, delay: 1ms}]}",
        "5f play e");
    assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, 138), s.a, gap(s.box, 48), s.b));
    assert_trace(s.box, out, "start", "frame", "138 1186");
}

static void fractions_of_a_frame_add_up_before_they_are_rounded(void **state) {
    stage s = stage_new(state);
    /* 0.01 ms is 0.48 of a frame. */
    rendered out =
        render_node(s.box, "{sequence: [{silence: 0.01ms}, b.wav], loop: 5}", "0s play e");
    assert_trace(s.box, out, "start", "frame", "0 701 1401 2102 2802");
    assert_sound_equal(out.audio,
                       JOIN(s.box, s.b, gap(s.box, 1), s.b, s.b, gap(s.box, 1), s.b, s.b));
}

static void a_stop_ramps_from_its_frame_and_ends_after_the_ramp(void **state) {
    stage s = stage_new(state);
    sound want = JOIN(s.box, sound_part(s.hiss, 0, 777),
                      faded(s.box, sound_part(s.hiss, 777, 777 + RAMP_FRAMES), 1, 0));
    rendered out = render_node(s.box, "hiss.wav", "0s play e; 777f stop e");
    assert_heard(out, want);
    assert_trace(s.box, out, "end", "frame", "1257");
    assert_trace(s.box, out, "end", "reason", "stopped");
    assert_heard(render_node(s.box, "hiss.wav", "0s play e; 777f stop e fade=0s"), want);
}

static void a_play_stopped_before_it_sounds_ends_at_once(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{file: a.wav, delay: 500f}",
                               "0s play e; 499f stop e fade=1s; 2000f end");
    assert_sound_equal(out.audio, gap(s.box, 2000));
    assert_trace(s.box, out, "end", "frame", "499");
    out = render_node(s.box, "a.wav", "9f play e; 9f stop e; 2000f end");
    assert_sound_equal(out.audio, gap(s.box, 2000));
    assert_trace(s.box, out, "end", "frame", "9");
}

static void what_falls_due_comes_before_the_commands_of_its_frame(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "a.wav", "0s play e; 1000f stop e");
    assert_trace(s.box, out, "end", "reason", "finished");
    assert_sound_equal(out.audio, s.a);
}

static void a_resume_goes_on_from_where_the_pause_began(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "hiss.wav", "0s play e; 301f pause e; 2001f resume e");
    sound again = sound_part(s.hiss, 301, 781);
    assert_heard(out,
                 JOIN(s.box, sound_part(s.hiss, 0, 301), faded(s.box, again, 1, 0),
                      gap(s.box, 1220), faded(s.box, again, 0, 1), sound_part(s.hiss, 781, 9600)));
    assert_trace(s.box, out, "start", "frame", "0");
    assert_trace(s.box, out, "end", "frame", "11300");
}

static void a_pause_freezes_a_delay(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "{file: a.wav, delay: 500f}", "0s play e; 499f pause e; 1499f resume e");
    assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, 1500), s.a));
}

static void a_seek_crosses_over_to_its_exact_place(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "hiss.wav", "0s play e; 301f seek e 7003f");
    sound crossing = mixed(s.box, faded(s.box, sound_part(s.hiss, 301, 781), 1, 0),
                           faded(s.box, sound_part(s.hiss, 7003, 7483), 0, 1));
    assert_heard(out,
                 JOIN(s.box, sound_part(s.hiss, 0, 301), crossing, sound_part(s.hiss, 7483, 9600)));
    assert_trace(s.box, out, "start", "frame", "0");
}

static void a_seek_counts_through_delays_items_and_loops(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "{delay: 50f, sequence: [a.wav, {sequence: [b.wav], loop: 3}, c.wav]}",
                    "0s play e; 100f seek e 2460f");
    assert_heard_at(out, 580, JOIN(s.box, sound_part(s.b, 490, 700), s.c));
    assert_string_equal(initials_of(s.box, out), "abc");
    assert_trace(s.box, out, "end", "frame", "2090");
}

static void a_seek_during_a_pause_is_heard_on_resuming(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "hiss.wav",
                               "0s play e; 100f pause e; 900f seek e 5000f; 2000f resume e");
    assert_heard_at(out, 580,
                    JOIN(s.box, gap(s.box, 1420),
                         faded(s.box, sound_part(s.hiss, 5000, 5480), 0, 1),
                         sound_part(s.hiss, 5480, 9600)));
    assert_trace(s.box, out, "start", "frame", "0");
}

static void a_seek_past_the_end_finishes_the_play_after_a_ramp(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "hiss.wav", "0s play e; 100f seek e 1s");
    assert_heard_at(out, 100, faded(s.box, sound_part(s.hiss, 100, 580), 1, 0));
    assert_trace(s.box, out, "end", "frame", "580");
    assert_trace(s.box, out, "end", "reason", "finished");
}

static void a_far_seek_into_a_loop_of_short_items_keeps_time(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{sequence: [a.wav], loop: true}",
                               "0s play e; 500f seek e 100s; 6000f end");
    assert_heard_at(out, 3500, JOIN(s.box, s.a, s.a));
}

static void from_starts_in_mid_file_with_a_ramp(void **state) {
    stage s = stage_new(state);
    sound want =
        JOIN(s.box, faded(s.box, sound_part(s.c, 333, 813), 0, 1), sound_part(s.c, 813, 1300));
    assert_heard(render_node(s.box, "c.wav", "0s play e from=333f"), want);
    assert_heard(render_node(s.box, "{file: c.wav, from: 333f}", "0s play e"), want);
    assert_heard(render_node(s.box, "{sequence: [a.wav, c.wav]}", "0s play e from=1333f"), want);
}

static void a_negative_from_counts_in(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "a.wav", "10f play e from=-333f");
    assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, 343), s.a));
    assert_trace(s.box, out, "start", "frame", "343");
}

static void from_past_the_end_finishes_unheard(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "a.wav", "10f play e from=1000f; 100f end");
    assert_sound_equal(out.audio, gap(s.box, 100));
    assert_trace(s.box, out, "start", "frame", "");
    assert_trace(s.box, out, "end", "frame", "10");
}

static void a_random_from_varies_with_the_seed_and_plays_to_the_end(void **state) {
    stage s = stage_new(state);
    size_t shortest = SIZE_MAX;
    size_t longest = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        rendered out = render_scene_with(s.box, "events: {e: {file: hiss.wav, from: random}}",
                                         "0s play e", (render_options){.seed = seed});
        size_t frames = out.audio.frames;
        assert_in_range(frames, 1, 9600);
        size_t ramp = MIN(frames, RAMP_FRAMES);
        assert_heard_at(out, ramp, sound_part(s.hiss, 9600 - frames + ramp, 9600));
        shortest = MIN(shortest, frames);
        longest = MAX(longest, frames);
    }
    assert_true(longest - shortest > 4000);
}

static void a_trim_plays_its_part_with_ramped_edges(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{file: hiss.wav, trim: [1000f, 3000f]}", "0s play e");
    assert_heard(out, JOIN(s.box, faded(s.box, sound_part(s.hiss, 1000, 1480), 0, 1),
                           sound_part(s.hiss, 1480, 2760),
                           faded(s.box, sound_part(s.hiss, 2760, 3000), 1, 0)));
}

static void a_seek_back_to_the_top_crosses_over_too(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "flat.wav", "0s play e; 301f seek e 0s");
    assert_heard(out, sound_steady(s.box, 24301, FLAT_LEVEL));
}

static void from_at_a_seam_between_trims_is_ramped(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{sequence: [a.wav, {file: hiss.wav, trim: [1000f, 3000f]}]}",
                               "0s play e from=1000f");
    assert_heard_at(out, 0, faded(s.box, sound_part(s.hiss, 1000, 1480), 0, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_play_starts_on_any_frame_of_a_step),
        SANDBOX_TEST(delays_add_up_along_the_tree),
        SANDBOX_TEST(fractions_of_a_frame_add_up_before_they_are_rounded),
        SANDBOX_TEST(a_stop_ramps_from_its_frame_and_ends_after_the_ramp),
        SANDBOX_TEST(a_play_stopped_before_it_sounds_ends_at_once),
        SANDBOX_TEST(what_falls_due_comes_before_the_commands_of_its_frame),
        SANDBOX_TEST(a_resume_goes_on_from_where_the_pause_began),
        SANDBOX_TEST(a_pause_freezes_a_delay),
        SANDBOX_TEST(a_seek_crosses_over_to_its_exact_place),
        SANDBOX_TEST(a_seek_counts_through_delays_items_and_loops),
        SANDBOX_TEST(a_seek_during_a_pause_is_heard_on_resuming),
        SANDBOX_TEST(a_seek_past_the_end_finishes_the_play_after_a_ramp),
        SANDBOX_TEST(a_far_seek_into_a_loop_of_short_items_keeps_time),
        SANDBOX_TEST(from_starts_in_mid_file_with_a_ramp),
        SANDBOX_TEST(a_negative_from_counts_in),
        SANDBOX_TEST(from_past_the_end_finishes_unheard),
        SANDBOX_TEST(a_random_from_varies_with_the_seed_and_plays_to_the_end),
        SANDBOX_TEST(a_trim_plays_its_part_with_ramped_edges),
        SANDBOX_TEST(a_seek_back_to_the_top_crosses_over_too),
        SANDBOX_TEST(from_at_a_seam_between_trims_is_ramped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
