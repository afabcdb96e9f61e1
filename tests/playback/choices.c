/* What switches, `random`, `shuffle` and `cycle` choose, and when. */
#include "playback/stage.h"

#define LATE_SWITCH "{sequence: [a.wav, {switch: s, cases: {x: b.wav, y: c.wav}}, a.wav]}"

static const char *plays_of_e(sandbox *box, int count) {
    GString *lines = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(lines, "%df play e volume=off;", i * 10);
    }
    return sandbox_keep(box, g_string_free(lines, FALSE));
}

static int count_of(const char *text, char letter) {
    int count = 0;
    for (; *text; text++) {
        count += *text == letter;
    }
    return count;
}

static void a_late_switch_is_read_at_its_turn(void **state) {
    stage s = stage_new(state);
    assert_sound_equal(render_node(s.box, LATE_SWITCH, "0s set s=x; 0s play e; 999f set s=y").audio,
                       JOIN(s.box, s.a, s.c, s.a));
    assert_sound_equal(
        render_node(s.box, LATE_SWITCH, "0s set s=x; 0s play e; 1000f set s=y").audio,
        JOIN(s.box, s.a, s.b, s.a));
    assert_sound_equal(render_node(s.box, LATE_SWITCH, "0s play e on=o; 999f set s=y").audio,
                       JOIN(s.box, s.a, s.c, s.a));
}

static void a_case_dropped_at_the_last_frame_is_not_heard(void **state) {
    stage s = stage_new(state);
    /* An octave down, the turn comes at frame 2,000. */
    rendered late =
        render_node(s.box, LATE_SWITCH, "0s set s=x; 0s play e pitch=-12st; 1999f set s=y");
    rendered early = render_node(s.box, LATE_SWITCH, "0s set s=y; 0s play e pitch=-12st");
    assert_heard_at(late, 1999, sound_part(early.audio, 1999, early.audio.frames));
}

static void no_case_refuses_a_play_but_only_skips_a_later_part(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{switch: s, cases: {x: b.wav}}", "0s set s=z; 5f play e");
    assert_trace(s.box, out, "refused", "reason", "no_case");
    assert_trace(s.box, out, "end", "frame", "");
    out = render_node(s.box, LATE_SWITCH, "0s set s=z; 0s play e");
    assert_sound_equal(out.audio, JOIN(s.box, s.a, s.a));
    assert_trace(s.box, out, "skipped", "frame", "1000");
    assert_trace(s.box, out, "skipped", "reason", "no_case");
}

static void an_objects_value_wins_over_the_global_one_and_the_default(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "{switch: s, default: x, cases: {x: a.wav, y: b.wav, other: c.wav}}",
                    "0f play e on=o; 1f set s=y; 1f play e on=o; 2f set s=z on=o;"
                    "2f play e on=o; 3f play e; 4f unset s on=o; 4f play e on=o");
    assert_string_equal(initials_of(s.box, out), "abcbb");
}

static void each_object_has_its_own_place_in_a_cycle(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_node(s.box, "{cycle: [a.wav, b.wav, c.wav]}",
                    "0f play e; 1f play e; 2f play e on=o; 3f play e; 4f play e on=o; 5f play e");
    assert_string_equal(initials_of(s.box, out), "abacba");
}

static void looking_ahead_does_not_use_up_a_cycle(void **state) {
    stage s = stage_new(state);
    const char *node = "{cycle: [a.wav, b.wav, c.wav, hiss.wav, song.wav], loop: true}";
    rendered out =
        render_node(s.box, node,
                    "0s play e; 1100f stop e; 2000f play e; 2100f release e;"
                    "4000f play e; 4100f release e sync=now; 5000f play e; 5100f stop e");
    assert_string_equal(initials_of(s.box, out), "abchs");
}

static void a_stop_or_a_refusal_before_any_sound_does_not_use_up_a_cycle(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{cycle: [a.wav, {switch: s, cases: {x: b.wav}}, c.wav]}",
                               "0f play e; 1f play e; 2f set s=x; 2f play e");
    assert_string_equal(initials_of(s.box, out), "ab");
    out = render_node(s.box, "{cycle: [a.wav, b.wav, c.wav], delay: 100f}",
                      "0f play e; 50f stop e; 60f play e");
    assert_string_equal(initials_of(s.box, out), "a");
}

static void stopping_two_plays_at_once_does_not_use_up_a_cycle(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{sequence: [hiss.wav, {cycle: [a.wav, b.wav, c.wav]}]}",
                               "0f play e; 10f play e; 100f stop e; 1000f play e");
    assert_string_equal(initials_of(s.box, out), "hhha");
}

static void a_shuffle_keeps_its_round_across_stops(void **state) {
    stage s = stage_new(state);
    GString *lines = g_string_new(NULL);
    for (int i = 0; i < 30; i++) {
        g_string_append_printf(lines, "%df play e; %df stop e;", i * 600, i * 600 + 50);
    }
    const char *heard =
        initials_of(s.box, render_node(s.box, "{shuffle: [a.wav, b.wav, c.wav], loop: true}",
                                       sandbox_keep(s.box, g_string_free(lines, FALSE))));
    assert_int_equal(strlen(heard), 30);
    for (size_t i = 0; i < 30; i += 3) {
        assert_int_equal(
            1 << (heard[i] - 'a') | 1 << (heard[i + 1] - 'a') | 1 << (heard[i + 2] - 'a'), 7);
    }
}

static void a_shuffle_plays_all_in_every_order_and_never_one_twice_running(void **state) {
    stage s = stage_new(state);
    const char *heard = initials_of(
        s.box, render_node(s.box, "{shuffle: [a.wav, b.wav, c.wav]}", plays_of_e(s.box, 1800)));
    assert_int_equal(strlen(heard), 1800);
    static const char *const orders[] = {"abc", "acb", "bac", "bca", "cab", "cba"};
    int total = 0;
    for (size_t order = 0; order < G_N_ELEMENTS(orders); order++) {
        int rounds = 0;
        for (size_t i = 0; i < 1800; i += 3) {
            rounds += strncmp(heard + i, orders[order], 3) == 0;
            assert_true(i == 0 || heard[i] != heard[i - 1]);
        }
        assert_in_range(rounds, 70, 130);
        total += rounds;
    }
    assert_int_equal(total, 600);
}

static void random_is_even_and_never_repeats(void **state) {
    stage s = stage_new(state);
    const char *heard = initials_of(
        s.box, render_node(s.box, "{random: [a.wav, b.wav, c.wav]}", plays_of_e(s.box, 600)));
    assert_false(strstr(heard, "aa") || strstr(heard, "bb") || strstr(heard, "cc"));
    assert_in_range(count_of(heard, 'a'), 170, 230);
    assert_in_range(count_of(heard, 'c'), 170, 230);
}

static void random_follows_weights(void **state) {
    stage s = stage_new(state);
    const char *heard =
        initials_of(s.box, render_node(s.box, "{random: [{file: a.wav, weight: 3}, b.wav]}",
                                       plays_of_e(s.box, 600)));
    assert_in_range(count_of(heard, 'a'), 410, 490);
    assert_in_range(count_of(heard, 'b'), 110, 190);
}

static void a_seek_keeps_the_choices_and_the_values_drawn(void **state) {
    stage s = stage_new(state);
    const char *node = "{shuffle: [a.wav, b.wav, c.wav], loop: 6, volume: [-9dB, 0dB]}";
    rendered plain = render_node(s.box, node, "0s play e");
    rendered sought = render_node(s.box, node, "0s play e; 5400f seek e 0s");
    assert_heard_at(sought, 5880, sound_part(plain.audio, 480, 6000));
}

static void a_seek_keeps_the_case_that_a_switch_took(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{switch: s, cases: {x: hiss.wav, y: flat.wav}}",
                               "0s set s=x; 0s play e; 10f set s=y; 20f seek e 5000f");
    assert_heard_at(out, 500, sound_part(s.hiss, 5480, 9600));
    assert_string_equal(initials_of(s.box, out), "h");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_late_switch_is_read_at_its_turn),
        SANDBOX_TEST(a_case_dropped_at_the_last_frame_is_not_heard),
        SANDBOX_TEST(no_case_refuses_a_play_but_only_skips_a_later_part),
        SANDBOX_TEST(an_objects_value_wins_over_the_global_one_and_the_default),
        SANDBOX_TEST(each_object_has_its_own_place_in_a_cycle),
        SANDBOX_TEST(looking_ahead_does_not_use_up_a_cycle),
        SANDBOX_TEST(a_stop_or_a_refusal_before_any_sound_does_not_use_up_a_cycle),
        SANDBOX_TEST(stopping_two_plays_at_once_does_not_use_up_a_cycle),
        SANDBOX_TEST(a_shuffle_keeps_its_round_across_stops),
        SANDBOX_TEST(a_shuffle_plays_all_in_every_order_and_never_one_twice_running),
        SANDBOX_TEST(random_is_even_and_never_repeats),
        SANDBOX_TEST(random_follows_weights),
        SANDBOX_TEST(a_seek_keeps_the_choices_and_the_values_drawn),
        SANDBOX_TEST(a_seek_keeps_the_case_that_a_switch_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
