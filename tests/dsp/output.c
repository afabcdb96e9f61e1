/* The output stage: rate conversion and the limiter. */
#include "dsp/output.h"
#include "base/clock.h"
#include "support/spectrum.h"

#include <math.h>

static const uint32_t rates_hz[] = {8000,  11025, 22050, 32000, 44100,  47999,
                                    48000, 48001, 88200, 96000, 192000, 384000};

/* Plays a stereo sound into the stage, and then silence. */
typedef struct feed {
    sound mix;
    size_t steps;
    float planes[2][EAR_STEP_FRAMES];
} feed;

static void next_step(void *user, const float *planes[2]) {
    feed *from = user;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < EAR_STEP_FRAMES; i++) {
            size_t frame = from->steps * EAR_STEP_FRAMES + i;
            from->planes[side][i] =
                frame < from->mix.frames ? from->mix.samples[2 * frame + side] : 0;
        }
        planes[side] = from->planes[side];
    }
    from->steps++;
}

/* The whole mix at another rate, with the delay taken out. */
static sound finish_in_blocks(sandbox *box, sound mix, uint32_t rate_hz, size_t block_frames) {
    ear_arena arena = {.allocator = ear_system_allocator()};
    ear_output_stage *stage = ear_output_create(&arena, rate_hz);
    assert_non_null(stage);
    size_t delay = ear_output_delay_frames(stage);
    size_t frames = delay + (size_t)((uint64_t)mix.frames * rate_hz / EAR_CLOCK_HZ);
    sound out = sound_silence(box, frames, 2, rate_hz);
    feed from = {.mix = mix};
    for (size_t done = 0; done < frames; done += block_frames) {
        size_t count = MIN(block_frames, frames - done);
        ear_output_pull(stage, next_step, &from, out.samples + 2 * done, count);
        if (rate_hz == EAR_CLOCK_HZ) {
            assert_int_equal(from.steps, (done + count + EAR_STEP_FRAMES - 1) / EAR_STEP_FRAMES);
            assert_at_most((double)delay, 48);
        }
    }
    ear_arena_free(&arena);
    return sound_part(out, delay, frames);
}

static sound finish(sandbox *box, sound mix, uint32_t rate_hz) {
    return finish_in_blocks(box, mix, rate_hz, 480);
}

/* Not rounded to 16 bits, and inverted on the right. */
static sound exact_tone(sandbox *box, size_t frames, double hz, double level_db) {
    sound tone = sound_silence(box, frames, 2, EAR_CLOCK_HZ);
    for (size_t i = 0; i < frames; i++) {
        double sample = pow(10, level_db / 20) * sin(2 * G_PI * hz * (double)i / EAR_CLOCK_HZ);
        tone.samples[2 * i] = (float)sample;
        tone.samples[2 * i + 1] = (float)-sample;
    }
    return tone;
}

static sound scaled(sound audio, float gain) {
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        audio.samples[i] *= gain;
    }
    return audio;
}

static sound middle_half(sound audio) {
    return sound_part(audio, audio.frames / 4, audio.frames * 3 / 4);
}

static void a_mix_under_the_ceiling_comes_out_untouched(void **state) {
    sound mix = scaled(sound_noise(*state, 9000, 1), 3.565F);
    assert_sound_equal(finish(*state, mix, EAR_CLOCK_HZ), mix);
}

static void the_size_of_the_blocks_changes_nothing(void **state) {
    sound mix = sound_noise(*state, 3000, 2);
    scaled(sound_part(mix, 1000, 1200), 30);
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        sound want = finish_in_blocks(*state, mix, rates_hz[i], 100000);
        assert_sound_equal(finish_in_blocks(*state, mix, rates_hz[i], 1), want);
        assert_sound_equal(finish_in_blocks(*state, mix, rates_hz[i], 441), want);
    }
}

static void tones_are_clean_level_and_on_time_at_every_rate(void **state) {
    double worst_thdn_db = -300;
    double worst_level_db = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        for (int thirds = 1; thirds <= 3; thirds++) {
            double hz = fmin(20000, 0.46875 * rates_hz[i]) * thirds / 3;
            sound out = finish(*state, exact_tone(*state, 2400, hz, -6), rates_hz[i]);
            spectrum_tone tone = spectrum_at(middle_half(out), 0, hz);
            size_t skipped_frames = out.frames / 4;
            double due_turns = hz * (double)skipped_frames / rates_hz[i];
            assert_between(remainder(tone.phase_turns - due_turns, 1), -1e-5, 1e-5);
            assert_true(out.samples[2 * skipped_frames + 1] == -out.samples[2 * skipped_frames]);
            worst_thdn_db = fmax(worst_thdn_db, tone.thdn_db);
            worst_level_db = fmax(worst_level_db, fabs(tone.level_db + 6));
        }
    }
    print_message("THD+N %.1f dB, level within %.2f dB\n", worst_thdn_db, worst_level_db);
    assert_at_most(worst_thdn_db, -85);
    assert_at_most(worst_level_db, 0.5);
}

static void what_a_lower_rate_cannot_hold_is_filtered_out(void **state) {
    for (size_t i = 0; rates_hz[i] <= 44100; i++) {
        sound mix = exact_tone(*state, 4800, 0.505 * rates_hz[i], -6);
        assert_at_most(spectrum_db(sound_peak(middle_half(finish(*state, mix, rates_hz[i])))), -86);
    }
}

static void the_converter_does_not_drift(void **state) {
    enum {
        SECONDS = 10
    };
    sound mix = sound_silence(*state, (size_t)(SECONDS + 1) * EAR_CLOCK_HZ, 2, EAR_CLOCK_HZ);
    sound click = sound_steady(*state, 1, 0.5F);
    sound_add(mix, 0, click);
    sound_add(mix, (size_t)SECONDS * EAR_CLOCK_HZ, click);
    sound out = finish(*state, mix, 44101);
    size_t later = (size_t)SECONDS * 44101;
    assert_between(out.samples[0], 0.4, 0.5);
    assert_sound_equal(sound_part(out, later, later + 100), sound_part(out, 0, 100));
}

static void bursts_of_any_size_never_pass_full_scale(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < G_N_ELEMENTS(rates_hz); i++) {
        sound mix = scaled(sound_noise(*state, 24000, (uint32_t)i), 4);
        for (size_t at = 0; at < 23000; at += (size_t)g_rand_int_range(random, 50, 4000)) {
            size_t frames = (size_t)g_rand_int_range(random, 1, 50);
            scaled(sound_part(mix, at, at + frames), (float)exp2(g_rand_double(random) * 20));
        }
        assert_between(sound_peak(finish(*state, mix, rates_hz[i])), 0.9, 1);
    }
}

static void a_spike_turns_both_sides_down_smoothly_and_is_then_forgotten(void **state) {
    const size_t spike = 1000;
    sound mix = sound_steady(*state, 48000, 0.5F);
    mix.samples[2 * spike] = 63096; /* +96 dB */
    sound out = finish(*state, mix, EAR_CLOCK_HZ);
    assert_between(out.samples[2 * spike], 0.9, 1);
    assert_between(out.samples[2 * spike + 1] / out.samples[2 * spike] * 63096, 0.4999, 0.5001);
    assert_sound_equal(sound_part(out, 0, spike - 48), sound_part(mix, 0, spike - 48));
    assert_at_most(sound_steepest(sound_part(out, 0, spike)), 0.5 / 24);
    assert_at_most(sound_steepest(sound_part(out, spike + 1, 48000)), 0.5 / 2400);
    assert_sound_equal(sound_part(out, 24000, 48000), sound_part(mix, 24000, 48000));
}

static void a_tone_far_too_loud_stays_clean_and_near_full_scale(void **state) {
    static const double tones_hz[] = {20, 40, 200, 997};
    for (size_t i = 0; i < G_N_ELEMENTS(tones_hz); i++) {
        for (int level_db = 20; level_db <= 45; level_db += 25) {
            sound mix = exact_tone(*state, 24000, tones_hz[i], level_db);
            sound out = finish(*state, mix, level_db == 20 ? 44100 : EAR_CLOCK_HZ);
            spectrum_tone tone = spectrum_at(middle_half(out), 1, tones_hz[i]);
            assert_between(tone.level_db, -0.3, 0);
            assert_at_most(tone.thdn_db, -90);
        }
    }
}

static void samples_that_are_no_sound_become_silence(void **state) {
    static const float faults[] = {NAN, INFINITY, -INFINITY, 3e38F, 1e-40F};
    sound clean = sound_noise(*state, 2000, 4);
    sound faulty = sound_noise(*state, 2000, 4);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        clean.samples[301 * i] = 0;
        faulty.samples[301 * i] = faults[i];
    }
    for (uint32_t rate_hz = 44100; rate_hz <= EAR_CLOCK_HZ; rate_hz += 3900) {
        sound want = finish(*state, clean, rate_hz);
        assert_memory_equal(finish(*state, faulty, rate_hz).samples, want.samples,
                            2 * want.frames * sizeof(float));
    }
}

static void the_strongest_tone_is_measured_as_it_was_made(void **state) {
    sound mix = exact_tone(*state, 10000, 1234.567, -10);
    sound_add(mix, 0, exact_tone(*state, 10000, 5000, -90));
    spectrum_tone tone = spectrum_strongest(mix, 0);
    assert_between(tone.hz, 1234.566, 1234.568);
    assert_between(tone.level_db, -10.001, -9.999);
    assert_between(tone.thdn_db, -80.1, -79.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_strongest_tone_is_measured_as_it_was_made),
        SANDBOX_TEST(a_mix_under_the_ceiling_comes_out_untouched),
        SANDBOX_TEST(the_size_of_the_blocks_changes_nothing),
        SANDBOX_TEST(tones_are_clean_level_and_on_time_at_every_rate),
        SANDBOX_TEST(what_a_lower_rate_cannot_hold_is_filtered_out),
        SANDBOX_TEST(the_converter_does_not_drift),
        SANDBOX_TEST(bursts_of_any_size_never_pass_full_scale),
        SANDBOX_TEST(a_spike_turns_both_sides_down_smoothly_and_is_then_forgotten),
        SANDBOX_TEST(a_tone_far_too_loud_stays_clean_and_near_full_scale),
        SANDBOX_TEST(samples_that_are_no_sound_become_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
