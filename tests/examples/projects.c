/* The two examples about footsteps. */
#include "examples/example.h"
#include "synth/synth.h"

#include <math.h>

static void the_walk_crosses_five_surfaces_and_fades_to_silence(void **state) {
    rendered out = render_example(*state, "walk", "walk.scene");
    assert_true(g_regex_match_simple(
        "^air/wind.wav music/tune.wav( steps/grass_\\S+){4}( steps/gravel_\\S+){4}"
        "( steps/wood_\\S+){4}( steps/water_\\S+){4}( steps/snow_\\S+){4}$",
        trace_of(*state, out, "start", "file"), 0, 0));
    assert_true(sound_rms(out.audio) > 0.03 && sound_peak(out.audio) < 0.89);
    assert_true(sound_peak(sound_part(out.audio, out.audio.frames - 480, out.audio.frames)) == 0);
}

static void the_walk_program_plays_by_the_generated_names(void **state) {
    const char *output = output_of(*state, "example_walk", NULL);
    assert_contains(output, "tune: music/tune.wav");
    assert_contains(output, "footstep: steps/gravel_");
    assert_contains(output, "footstep: steps/wood_");
}

/* Each combination is two takes of 38,400 bytes. The reports need 4, 4, 6 and 0 of the 192. */
static void on_reference_sounds_the_same_as_always_in_a_fraction_of_the_memory(void **state) {
    rendered lean = render_example(*state, "levels", "levels.scene");
    rendered full = render_example(*state, "levels-always", "levels.scene");
    assert_string_equal(trace_of(*state, lean, "report", "media_bytes"), "307200 307200 460800 0");
    assert_string_equal(trace_of(*state, full, "report", "media_bytes"),
                        "14745600 14745600 14745600 0");
    assert_true(sound_rms(lean.audio) > 0.005);
    assert_sound_equal(lean.audio, full.audio);
}

static void assert_has_no_seam(synth_sound *loop) {
    sound whole = {loop->samples, loop->frames, loop->channels, 48000};
    double usual = sound_steepest(sound_part(whole, whole.frames - 4800, whole.frames));
    double seam =
        fabs((double)loop->samples[0] - loop->samples[loop->channels * (loop->frames - 1)]);
    g_free(loop);
    assert_true(seam <= usual);
}

static void the_synthesised_loops_have_no_seam(void **state) {
    (void)state;
    assert_has_no_seam(synth_tune());
    assert_has_no_seam(synth_wind());
    assert_has_no_seam(synth_engine(2100));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_walk_crosses_five_surfaces_and_fades_to_silence),
        SANDBOX_TEST(the_walk_program_plays_by_the_generated_names),
        SANDBOX_TEST(on_reference_sounds_the_same_as_always_in_a_fraction_of_the_memory),
        cmocka_unit_test(the_synthesised_loops_have_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
