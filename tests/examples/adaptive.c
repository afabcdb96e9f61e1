#include "examples/example.h"
#include "support/spectrum.h"

#define BEAT_FRAMES 24000

static void each_piece_comes_on_its_beat_and_the_pulse_never_breaks(void **state) {
    rendered out = render_example(*state, "adaptive", "adaptive.scene");
    assert_true(g_regex_match_simple(
        "^\\S+intro.wav \\S+travel_(.).wav \\S+travel_(?!\\1)(.).wav \\S+alarm.wav"
        "( \\S+battle_\\S+){6} \\S+fanfare.wav \\S+travel_(?!\\1|\\2)..wav \\S+ending.wav$",
        trace_of_event(*state, out, "score", "start", "file"), 0, 0));
    assert_string_equal(trace_of_event(*state, out, "score", "start", "frame"),
                        "0 192000 576000 672000 768000 768000 768000 1152000 1152000 1152000 "
                        "1416000 1536000 1896000");
    assert_string_equal(trace_of_event(*state, out, "treasure", "start", "frame"),
                        "312000 1296000");
    assert_string_equal(trace_of_event(*state, out, "score", "end", "reason"), "finished");

    g_auto(GStrv) beats = g_strsplit(trace_of(*state, out, "beat", "frame"), " ", -1);
    assert_int_equal(g_strv_length(beats), 88);
    for (size_t i = 0; beats[i]; i++) {
        assert_int_equal(g_ascii_strtoull(beats[i], NULL, 10), i * BEAT_FRAMES);
    }
    for (int beat = 1; beat < 88; beat++) {
        assert_between(level_db(out, beat / 2.0, (beat + 1) / 2.0), -33, -13);
    }
    assert_at_most(spectrum_db(sound_peak(out.audio)), -1);
}

static void assert_battle_is_the_sum_of(sandbox *box, const char *threat, size_t layer_count) {
    static const char *const layers[] = {"bass", "drums", "horns"};
    g_autofree char *lines = g_strdup_printf("0s play battle; 1s set threat=%s; 4s end", threat);
    rendered out = render_example_lines(box, "adaptive", lines);
    rendered sum = {.audio = sound_silence(box, out.audio.frames, 2, 48000)};
    for (size_t i = 0; i < layer_count; i++) {
        g_autofree char *path = g_strdup_printf(EXAMPLES "adaptive/music/battle_%s.wav", layers[i]);
        sound_add(sum.audio, 0, sound_load(box, path));
    }
    assert_sound_near(seconds_of(out, 2.1, 4), seconds_of(sum, 2.1, 4), 1e-6);
}

static void threat_brings_in_layers_that_are_locked_to_the_frame(void **state) {
    assert_battle_is_the_sum_of(*state, "0", 1);
    assert_battle_is_the_sum_of(*state, "0.5", 2);
    assert_battle_is_the_sum_of(*state, "1", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_piece_comes_on_its_beat_and_the_pulse_never_breaks),
        SANDBOX_TEST(threat_brings_in_layers_that_are_locked_to_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
