/* Changes of mind, switches that end or wait, and changes that lead to what is playing. */
#include "music/band.h"

static const char *three_loops(sandbox *box, const char *rule, const char *b_keys) {
    return text_of(box,
                   "switch: s, transition: {%s}, cases: {x: {file: a.wav, loop: true}, "
                   "y: {file: b.wav, loop: true, %s}, z: {file: c.wav, loop: true}}",
                   rule, b_keys);
}

static void a_change_that_is_undone_before_its_sync_point_is_never_heard(void **state) {
    static const char *const rules[] = {"sync: bar, fade: 1beat", "sync: end",
                                        "sync: bar, via: fill.wav", "sync: bar, position: same"};
    static const int frames[] = {20000, 30000, 38300};
    band s = band_new(state);
    for (size_t i = 0; i < G_N_ELEMENTS(rules) * G_N_ELEMENTS(frames); i++) {
        rendered out = render_music(
            s.box, three_loops(s.box, rules[i / 3], "bars: 2"),
            text_of(s.box, "0s play e; 20000f set s=y; %df set s=x; 1.6s end", frames[i % 3]));
        assert_heard(out, JOIN(s.box, s.a, s.a));
        assert_starts(s.box, out, "a@0");
    }
}

static void a_change_of_mind_cuts_a_pickup_short(void **state) {
    band s = band_new(state);
    rendered out = render_music(s.box, three_loops(s.box, "sync: bar", "pickup: 1beat"),
                                "0s play e; 100f set s=y; 16000f set s=x; 1s end");
    assert_starts(s.box, out, "a@0 b@14400");
    assert_heard_at(out, 16480, sound_part(s.a, 16480, 2 * BAR));
}

static void the_last_value_before_the_sync_point_wins(void **state) {
    static const char *const scenes[][2] = {
        {"100f set s=y; 100f set s=z", "a@0 c@19200"},
        {"100f set s=y; 19199f set s=z", "a@0 c@19200"},
        {"100f set s=y; 19201f set s=z", "a@0 b@19200 c@38400"},
        {"100f set s=y; 1000f pause e; 2000f set s=z; 3000f resume e", "a@0 c@21200"},
    };
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        rendered out = render_music(box, three_loops(box, "sync: bar", "bars: 2"),
                                    text_of(box, "0s play e; %s; 1s end", scenes[i][0]));
        assert_starts(box, out, scenes[i][1]);
    }
}

static void a_change_on_the_very_frame_gives_no_beat_twice_and_no_blip(void **state) {
    band s = band_new(state);
    const char *keys = three_loops(s.box, "sync: beat, fade_out: 1beat", "bars: 2");
    rendered out = render_music(s.box, keys, "0s play e; 0s set s=y; 9600f set s=z; 15000f end");
    assert_beats(s.box, out, "1.1@0 1.2@4800 1.3@9600 1.2@14400");
    assert_heard_at(out, 0, sound_part(s.b, 0, 2 * BEAT));
}

static void a_change_during_a_bridge_replaces_what_it_leads_to(void **state) {
    sandbox *box = band_new(state).box;
    const char *keys = three_loops(box, "sync: beat, via: {file: wide.wav, bars: 1}", "bars: 2");
    assert_starts(box, render_music(box, keys, "0s play e; 100f set s=y; 9000f set s=z; 1s end"),
                  "a@0 wide@4800 c@24000");
    /* The first bridge is still ringing when the second begins. */
    assert_starts(box, render_music(box, keys, "0s play e; 100f set s=y; 25000f set s=z; 1.1s end"),
                  "a@0 wide@4800 b@24000 wide@28800 c@48000");
}

static void a_second_change_within_a_fade_has_no_click(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_music(
        box, "switch: s, transition: {fade: 1bar}, cases: {x: flat.wav, y: flat.wav, z: flat.wav}",
        "0s play e; 1000f set s=y; 9000f set s=z; 12000f set s=x; 0.8s end");
    assert_true(sound_steepest(sound_part(out.audio, 1, out.audio.frames)) < 1e-4);
    assert_level(out, 12000 + BAR, FLAT_LEVEL);
}

static void a_switch_ends_with_its_case_and_then_follows_no_more(void **state) {
    sandbox *box = band_new(state).box;
    rendered out = render_music(box,
                                "sequence: [{switch: s, transition: {sync: now}, "
                                "cases: {x: {file: a.wav, bars: 1}, y: b.wav}}, c.wav]",
                                "0s play e; 20000f set s=y");
    assert_starts(box, out, "a@0 c@19200");
    assert_trace(box, out, "end", "frame", "57600");
}

static void on_silence_or_no_case_it_waits_for_the_next_value(void **state) {
    static const char *const quiet[] = {"", ", x: silence", ", x: {silence: 1beat}"};
    sandbox *box = band_new(state).box;
    for (size_t i = 0; i < G_N_ELEMENTS(quiet); i++) {
        const char *keys =
            text_of(box, "switch: s, transition: {sync: bar}, cases: {y: b.wav%s}", quiet[i]);
        rendered out = render_music(
            box, keys, "0s play e; 10000f set s=y; 11000f set s=x; 50000f set s=y; 2s end");
        assert_starts(box, out, "b@10000 b@50000");
        assert_true(sound_peak(sound_part(out.audio, 10000 + BAR + RAMP_FRAMES, 50000)) == 0);
        assert_trace(box, out, "end", "frame", "88400");
    }
}

static void what_follows_a_released_wait_plays_from_its_top(void **state) {
    band s = band_new(state);
    rendered out = render_music(
        s.box, "sequence: [{switch: s, transition: {sync: now}, cases: {y: a.wav}}, c.wav]",
        "0s play e; 10000f release e");
    assert_heard_at(out, 10000, s.c);
}

static void inner_switches_follow_and_change_with_the_outer_as_one(void **state) {
    sandbox *box = band_new(state).box;
    const char *keys = "switch: s, transition: {sync: bar}, cases: {"
                       "x: {switch: t, cases: {p: a.wav, q: b.wav}}, y: {switch: t, cases: {p: "
                       "c.wav, q: fill.wav}}}";
    assert_starts(box, render_music(box, keys, "0s play e; 100f set t=q; 20000f set s=y"),
                  "a@0 b@19200 fill@38400");
    assert_starts(box, render_music(box, keys, "0s play e; 100f set t=q; 200f set s=y"),
                  "a@0 fill@19200");
}

static void the_same_looping_file_plays_on_through_any_way_to_it(void **state) {
    static const char *const loops[] = {"loop: true", "loop: true, bars: 2"};
    band s = band_new(state);
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        const char *leaf = text_of(s.box, "{file: a.wav, %s}", loops[i]);
        const char *keys =
            text_of(s.box,
                    "switch: s, transition: {fade: 1beat}, cases: {z: b.wav, "
                    "x: {switch: t, cases: {p: %s, q: %s}}, y: {switch: t, cases: {other: %s}}}",
                    leaf, leaf, leaf);
        rendered out =
            render_music(s.box, keys,
                         "0s set s=z; 0s play e; 1000f set s=x; 2000f set s=y; 9000f set t=q;"
                         "20000f set s=x; 30000f set t=p; 2s end");
        assert_heard_at(out, 1000 + BEAT, JOIN(s.box, sound_part(s.a, BEAT, 2 * BAR), s.a));
    }
}

static void the_same_looping_file_glides_to_another_volume(void **state) {
    sandbox *box = band_new(state).box;
    rendered out =
        render_music(box,
                     "switch: s, transition: {sync: bar}, cases: {x: {file: flat.wav, loop: true}, "
                     "y: {file: flat.wav, loop: true, volume: -20dB}}",
                     "0s play e; 1000f set s=y; 1s end");
    assert_starts(box, out, "flat@0");
    assert_level(out, 2 * BAR, FLAT_LEVEL / 10);
    assert_true(sound_steepest(sound_part(out.audio, 1, out.audio.frames)) < FLAT_LEVEL / 240);
}

static void a_seek_counts_from_the_audio_of_the_present_case(void **state) {
    band s = band_new(state);
    rendered out = render_music(s.box, three_loops(s.box, "sync: bar", "pickup: 1beat"),
                                "0s play e; 100f set s=y; 30000f seek e 1000f; 1s end");
    assert_heard_at(out, 31000, sound_part(s.b, 2000, 9000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_change_that_is_undone_before_its_sync_point_is_never_heard),
        SANDBOX_TEST(a_change_of_mind_cuts_a_pickup_short),
        SANDBOX_TEST(the_last_value_before_the_sync_point_wins),
        SANDBOX_TEST(a_change_on_the_very_frame_gives_no_beat_twice_and_no_blip),
        SANDBOX_TEST(a_change_during_a_bridge_replaces_what_it_leads_to),
        SANDBOX_TEST(a_second_change_within_a_fade_has_no_click),
        SANDBOX_TEST(a_switch_ends_with_its_case_and_then_follows_no_more),
        SANDBOX_TEST(on_silence_or_no_case_it_waits_for_the_next_value),
        SANDBOX_TEST(what_follows_a_released_wait_plays_from_its_top),
        SANDBOX_TEST(inner_switches_follow_and_change_with_the_outer_as_one),
        SANDBOX_TEST(the_same_looping_file_plays_on_through_any_way_to_it),
        SANDBOX_TEST(the_same_looping_file_glides_to_another_volume),
        SANDBOX_TEST(a_seek_counts_from_the_audio_of_the_present_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
