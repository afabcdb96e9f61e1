/* One change of case: when it comes, how it sounds, and where the new case starts. */
#include "music/band.h"

/* A file's own loop, and one round an item. */
static const char *const LOOPS[] = {"loop: true", "loop: true, bars: 2"};

static const char *two_loops(sandbox *box, const char *rule, const char *loop) {
    return text_of(
        box, "switch: s, transition: {%s}, cases: {x: {file: a.wav, %s}, y: {file: b.wav, %s}}",
        rule, loop, loop);
}

static void each_sync_lands_on_its_frame(void **state) {
    static const struct {
        const char *rule;
        size_t frame;
    } syncs[] = {
        {"sync: now", 5000}, {"sync: beat", 2 * BEAT}, {"sync: bar", BAR}, {"sync: end", 2 * BAR}};
    band s = band_new(state);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(syncs); i++) {
        size_t at = syncs[i / 2].frame;
        rendered out = render_music(s.box, two_loops(s.box, syncs[i / 2].rule, LOOPS[i % 2]),
                                    "0s play e; 5000f set s=y; 1.6s end");
        sound ramp = faded(s.box, sound_part(s.a, at, MIN(at + RAMP_FRAMES, 2 * BAR)), 1, 0);
        assert_heard_at(out, 0, JOIN(s.box, sound_part(s.a, 0, at), mixed(s.box, s.b, ramp)));
        assert_contains(beats_of(s.box, out), text_of(s.box, " 1.1@%zu 1.2@%zu", at, at + BEAT));
    }
}

static void the_first_rule_that_matches_wins(void **state) {
    sandbox *box = band_new(state).box;
    const char *keys =
        "switch: s, cases: {x: a.wav, y: b.wav, other: c.wav}, transition: {sync: bar}, "
        "transitions: [{from: x, to: y, sync: beat}, {to: y, sync: end}, {from: y, to: other}]";
    rendered out = render_music(
        box, keys, "0s play e; 100f set s=y; 6000f set s=z; 7000f set s=y; 45000f set s=x; 2s end");
    assert_starts(box, out, "a@0 b@4800 c@6000 b@44400 a@63600");
}

static void a_fade_keeps_equal_power(void **state) {
    sandbox *box = band_new(state).box;
    const char *lines = "0s play e; 100f set s=y; 1s end";
    const char *rule = "switch: s, transition: {sync: beat, fade: 1bar}";
    rendered down =
        render_music(box, text_of(box, "%s, cases: {x: flat.wav, y: hush.wav}", rule), lines);
    rendered up =
        render_music(box, text_of(box, "%s, cases: {x: hush.wav, y: flat.wav}", rule), lines);
    for (size_t frame = 0; frame < 2 * BAR; frame += 100) {
        assert_float_equal(hypot(level_at(down, frame), level_at(up, frame)), FLAT_LEVEL, 5e-4);
    }
    assert_level(down, BEAT + BAR / 2, FLAT_LEVEL * sqrt(0.5));
    assert_level(up, BEAT + BAR, FLAT_LEVEL);
}

static void a_pickup_too_near_its_sync_point_takes_the_next(void **state) {
    sandbox *box = band_new(state).box;
    const char *keys = "switch: s, transition: {sync: bar}, cases: {x: {file: a.wav, loop: true}, "
                       "y: {file: wide.wav, pickup: 1beat, loop: true, pitch: -12st}}";
    assert_starts(box, render_music(box, keys, "0s play e; 9600f set s=y; 1s end"),
                  "a@0 wide@9600");
    assert_starts(box, render_music(box, keys, "0s play e; 9601f set s=y; 1s end"),
                  "a@0 wide@28800");
}

static void a_case_that_ends_too_soon_for_the_next_still_lends_it_its_grid(void **state) {
    sandbox *box = band_new(state).box;
    const char *keys = "switch: s, transition: {sync: end}, cases: {x: fill.wav, y: {file: "
                       "wide.wav, pickup: 6000f}}";
    assert_starts(box, render_music(box, keys, "0s play e; 19000f set s=y"), "fill@0 wide@22800");
    rendered out = render_slowly(box, keys, "0s play e; 0.65s set s=y", 0.3);
    assert_int_equal(
        (first_start_of(out, "wide.wav") + 6000 - first_start_of(out, "fill.wav")) % BEAT, 0);
}

static void the_old_case_rings_out_and_leads_into_no_more_rounds(void **state) {
    band s = band_new(state);
    rendered out = render_music(s.box,
                                "switch: s, transition: {sync: end}, cases: {y: b.wav, "
                                "x: {file: wide.wav, pickup: 1beat, length: 7beats, loop: true}}",
                                "0s play e; 5000f set s=y; 2s end");
    sound want = JOIN(s.box, gap(s.box, 2 * BAR), s.b);
    sound_add(want, 0, s.wide);
    assert_heard_at(out, 0, want);
    assert_starts(s.box, out, "wide@0 b@38400");
}

static void a_join_at_the_end_has_no_gap_at_any_rate(void **state) {
    sandbox *box = *state;
    sound whole = sound_save(box, "whole.wav", sound_tone(box, 20000, 440, 44100));
    sound_save(box, "head.wav", sound_part(whole, 0, 9001));
    sound_save(box, "rest.wav", sound_part(whole, 9001, 20000));
    rendered want = render_music(box, "file: whole.wav", "0s play e; 0.4s end");
    rendered out = render_music(
        box,
        "switch: s, transition: {sync: end}, cases: {x: {file: head.wav, loop: true}, y: rest.wav}",
        "0s play e; 100f set s=y; 0.4s end");
    assert_sound_near(out.audio, want.audio, 2e-4);
}

static void the_longest_of_unequal_loops_decides_the_end(void **state) {
    sandbox *box = band_new(state).box;
    rendered out =
        render_music(box,
                     "switch: s, transition: {sync: end}, cases: {y: b.wav, "
                     "x: {layers: [{file: a.wav, loop: true}, {file: wide.wav, loop: true}]}}",
                     "0s play e; 100f set s=y; 1s end");
    assert_int_equal(first_start_of(out, "b.wav"), 2 * BAR + BEAT);
}

static void a_bridge_plays_between_the_cases(void **state) {
    band s = band_new(state);
    rendered out = render_music(s.box, two_loops(s.box, "sync: end, via: fill.wav", LOOPS[0]),
                                "0s play e; 5000f set s=y; 2s end");
    assert_heard(out, JOIN(s.box, s.a, s.fill, s.b));
    assert_contains(beats_of(s.box, out), "1.4@52800 1.1@57600");
}

static void each_position_starts_where_it_says_at_each_sync(void **state) {
    static const struct {
        const char *rule;
        size_t frame; /* of the way back to `a` */
        size_t into;
    } ways[] = {
        {"sync: beat, position: start", 10 * BEAT, 0},
        {"sync: now, position: same", 44000, 5600},
        {"sync: beat, position: same", 10 * BEAT, 2 * BEAT},
        {"sync: end, position: same", 4 * BAR, 0},
        {"sync: beat, position: same, via: fill.wav", 14 * BEAT, 6 * BEAT},
        {"sync: now, position: resume", 44000, 5000},
        {"sync: beat, position: resume", 10 * BEAT, 2 * BEAT},
        {"sync: end, position: resume", 4 * BAR, 0},
        {"sync: beat, position: resume, via: fill.wav", 14 * BEAT, 2 * BEAT},
    };
    band s = band_new(state);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(ways); i++) {
        rendered out = render_music(s.box, two_loops(s.box, ways[i / 2].rule, LOOPS[i % 2]),
                                    "0s play e; 5000f set s=y; 44000f set s=x; 2s end");
        size_t into = ways[i / 2].into + RAMP_FRAMES;
        assert_heard_at(out, ways[i / 2].frame + RAMP_FRAMES, sound_part(s.a, into, into + BEAT));
    }
}

static void a_playlist_resumes_at_its_item(void **state) {
    static const char *const lists[] = {"sequence: [c.wav, a.wav, fill.wav]",
                                        "cycle: [c.wav, a.wav, fill.wav], bars: 2, loop: true"};
    band s = band_new(state);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        rendered out = render_music(
            s.box,
            text_of(
                s.box,
                "switch: s, transition: {sync: bar, position: resume}, cases: {x: {%s}, y: b.wav}",
                lists[i]),
            "0s play e; 40000f set s=y; 60000f set s=x; 3s end");
        assert_heard_at(out, 4 * BAR + RAMP_FRAMES,
                        JOIN(s.box, sound_part(s.a, BAR + RAMP_FRAMES, 2 * BAR), s.fill));
    }
}

static void a_slow_disk_takes_a_later_sync_point_and_loses_nothing(void **state) {
    static const char *const rules[] = {"sync: beat", "sync: beat, position: same",
                                        "sync: now, position: same",
                                        "sync: beat, via: {silence: 1beat}"};
    sandbox *box = band_new(state).box;
    sound song = sound_save(box, "song.wav", sound_noise(box, 8 * BAR, 9));
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        const char *keys =
            text_of(box,
                    "switch: s, transition: {%s}, cases: {x: {silence: 1s, bars: 20}, "
                    "y: {file: song.wav, stream: true, prefetch: 100ms}}",
                    rules[i]);
        rendered out = render_slowly(box, keys, "0s play e; 0.95s set s=y; 2.5s end", 0.3);
        size_t at = first_start_of(out, "song.wav");
        size_t into = (strstr(rules[i], "same") ? at : 0) + RAMP_FRAMES;
        assert_in_range(at, 60000, 100000);
        assert_true(at % BEAT == 0 || strstr(rules[i], "now"));
        assert_heard_at(out, at + RAMP_FRAMES, sound_part(song, into, into + BAR));
        assert_trace(box, out, "underrun", "file", "");
    }
}

static void sync_item_waits_for_one_item_of_a_playlist(void **state) {
    sandbox *box = band_new(state).box;
    const char *keys = "switch: s, transition: {sync: item}, cases: {y: c.wav, x: {loop: true, "
                       "sequence: [{file: a.wav, bars: 1}, {file: b.wav, bars: 1}]}}";
    assert_starts(box, render_music(box, keys, "0s play e; 100f set s=y; 2s end"), "a@0 c@19200");
    assert_starts(box, render_music(box, keys, "0s play e; 20000f set s=y; 2s end"),
                  "a@0 b@19200 c@38400");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_sync_lands_on_its_frame),
        SANDBOX_TEST(the_first_rule_that_matches_wins),
        SANDBOX_TEST(a_fade_keeps_equal_power),
        SANDBOX_TEST(a_pickup_too_near_its_sync_point_takes_the_next),
        SANDBOX_TEST(a_case_that_ends_too_soon_for_the_next_still_lends_it_its_grid),
        SANDBOX_TEST(the_old_case_rings_out_and_leads_into_no_more_rounds),
        SANDBOX_TEST(a_join_at_the_end_has_no_gap_at_any_rate),
        SANDBOX_TEST(the_longest_of_unequal_loops_decides_the_end),
        SANDBOX_TEST(a_bridge_plays_between_the_cases),
        SANDBOX_TEST(each_position_starts_where_it_says_at_each_sync),
        SANDBOX_TEST(a_playlist_resumes_at_its_item),
        SANDBOX_TEST(a_slow_disk_takes_a_later_sync_point_and_loses_nothing),
        SANDBOX_TEST(sync_item_waits_for_one_item_of_a_playlist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
