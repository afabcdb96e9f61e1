/* A sound that is cut into items and played as a sequence is the uncut sound. */
#include "playback/stage.h"

/* Each item rounds its own place to the filter's nearest phase. This is 66 dB under the tone. */
#define WITHIN 2.5e-4

/* Saves the sound as whole.wav, and in pieces of `least` to `most` frames in the folder. */
static void cut_up(sandbox *box, const char *folder, sound whole, int least, int most) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    sound_save(box, "whole.wav", whole);
    for (size_t from = 0, number = 1; from < whole.frames; number++) {
        size_t to = from + (size_t)g_rand_int_range(random, least, most + 1);
        to = MIN(to, whole.frames);
        sound_save(box, text_of(box, "%s/%zu.wav", folder, number), sound_part(whole, from, to));
        from = to;
    }
}

static void assert_like_whole(sandbox *box, const char *node, double pitch_st) {
    const char *lines = text_of(box, "77f play e pitch=%gst", pitch_st);
    rendered whole = render_node(box, "whole.wav", lines);
    rendered pieces = render_node(box, node, lines);
    assert_string_equal(trace_of(box, pieces, "end", "frame"),
                        trace_of(box, whole, "end", "frame"));
    assert_sound_near(pieces.audio, whole.audio, WITHIN);
}

static void a_sequence_has_no_seam_at_any_rate_or_pitch(void **state) {
    sandbox *box = *state;
    static const uint32_t rates_hz[] = {8000, 22050, 44100, 48000, 192000};
    static const double pitches_st[] = {-17.3, 0, 0.7, 12, 31};
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        const char *folder = text_of(box, "at%u", rates_hz[i]);
        cut_up(box, folder, sound_tone(box, 5000, rates_hz[i] / 97.0, rates_hz[i]), 700, 1500);
        for (size_t j = 0; j < G_N_ELEMENTS(pitches_st); j++) {
            assert_like_whole(box, text_of(box, "{sequence: %s/*.wav}", folder), pitches_st[j]);
        }
    }
}

static void tiny_items_play_sample_for_sample(void **state) {
    sandbox *box = *state;
    sound whole = sound_noise(box, 1500, 1);
    cut_up(box, "cut", whole, 1, 50);
    assert_sound_equal(render_node(box, "{sequence: cut/*.wav}", "0s play e").audio, whole);
}

static void tiny_items_have_no_seam_when_resampled(void **state) {
    sandbox *box = *state;
    cut_up(box, "cut", sound_tone(box, 1500, 440, 44100), 1, 50);
    static const double pitches_st[] = {0, -12, 7, 24};
    for (size_t i = 0; i < G_N_ELEMENTS(pitches_st); i++) {
        assert_like_whole(box, "{sequence: cut/*.wav}", pitches_st[i]);
    }
}

static void a_short_last_item_leaves_no_sound_after_the_end(void **state) {
    sandbox *box = *state;
    sound whole = sound_save(box, "whole.wav", sound_tone(box, 1003, 440, 22050));
    sound_save(box, "1.wav", sound_part(whole, 0, 1000));
    sound_save(box, "2.wav", sound_part(whole, 1000, 1003));
    assert_like_whole(box, "{sequence: [1.wav, 2.wav]}", 0);
}

static void a_loop_has_no_seam_and_does_not_drift(void **state) {
    sandbox *box = *state;
    static const size_t periods[] = {1, 7, 50, 441};
    for (size_t i = 0; i < G_N_ELEMENTS(periods); i++) {
        size_t period = periods[i];
        sound whole = period > 1 ? sound_tone(box, period * 100, 44100.0 / (double)period, 44100)
                                 : sound_steady(box, 100, 0.5F);
        for (size_t j = 2 * period; j < 2 * whole.frames; j++) {
            whole.samples[j] = whole.samples[j - 2 * period];
        }
        sound_save(box, "whole.wav", whole);
        sound_save(box, "period.wav", sound_part(whole, 0, period));
        assert_like_whole(box, "{sequence: [period.wav], loop: 100}", 0);
        assert_like_whole(box, "{file: period.wav, loop: 100}", 1.3);
    }
}

static void seams_hold_through_every_kind_of_container(void **state) {
    sandbox *box = *state;
    cut_up(box, "p", sound_tone(box, 6000, 440, 44100), 1000, 1000);
    const char *yaml = "switches: {s: {values: [x], default: x}}\n"
                       "events:\n"
                       "  whole: whole.wav\n"
                       "  inner: {sequence: [{random: [p/2.wav]}, silence, p/3.wav]}\n"
                       "  pieces:\n"
                       "    sequence:\n"
                       "      - layers: [{silence: 5ms}, {sequence: [p/1.wav, {event: inner}]}]\n"
                       "      - {switch: s, cases: {x: {cycle: [p/4.wav]}}}\n"
                       "      - layers: [{shuffle: [p/5.wav]}]\n"
                       "      - p/6.wav\n";
    assert_sound_near(render_scene(box, yaml, "3f play pieces pitch=-2st").audio,
                      render_scene(box, yaml, "3f play whole pitch=-2st").audio, WITHIN);
}

static void trims_that_join_are_not_ramped(void **state) {
    sandbox *box = *state;
    sound_save(box, "whole.wav", sound_tone(box, 3000, 440, 44100));
    assert_like_whole(box,
                      "{sequence: [{file: whole.wav, trim: [0, 20ms]},"
                      " {file: whole.wav, trim: [20ms, 30ms]},"
                      " {file: whole.wav, trim: [30ms, 68.027ms]}]}",
                      3);
}

static void what_follows_layers_waits_for_the_longest(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{sequence: [{layers: [b.wav, c.wav]}, a.wav]}", "0s play e");
    assert_sound_equal(out.audio, JOIN(s.box, mixed(s.box, s.c, s.b), s.a));
    assert_trace(s.box, out, "start", "frame", "0 0 1300");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_sequence_has_no_seam_at_any_rate_or_pitch),
        SANDBOX_TEST(tiny_items_play_sample_for_sample),
        SANDBOX_TEST(tiny_items_have_no_seam_when_resampled),
        SANDBOX_TEST(a_short_last_item_leaves_no_sound_after_the_end),
        SANDBOX_TEST(a_loop_has_no_seam_and_does_not_drift),
        SANDBOX_TEST(seams_hold_through_every_kind_of_container),
        SANDBOX_TEST(trims_that_join_are_not_ramped),
        SANDBOX_TEST(what_follows_layers_waits_for_the_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
