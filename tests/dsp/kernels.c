/* What the resampler promises about bits and memory, on every instruction set. */
#include "base/clock.h"
#include "dsp/sinc_filter.h"
#include "dsp/voice.h"
#include "support/spectrum.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIMD_COUNT 4
#define SLACK_FRAMES 16
#define MIX_FRAMES (EAR_STEP_FRAMES + SLACK_FRAMES)

static const ear_simd simds[SIMD_COUNT] = {EAR_SIMD_NONE, EAR_SIMD_SSE2, EAR_SIMD_AVX2,
                                           EAR_SIMD_BEST};

typedef struct mix_case {
    uint32_t frames;
    uint32_t offset; /* into the mix, to vary its alignment */
    uint32_t rate_hz;
    bool copies;
    bool stereo;
    uint32_t fraction;
    int64_t step;
    ear_gain_ramp gain;
    uint32_t sample_seed;
} mix_case;

static int64_t random_step(GRand *random) {
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        return voice_step(g_rand_double_range(random, 0.7, 1.2));
    case 1:
        return EAR_UNIT_STEP / 2 << g_rand_int_range(random, 0, 8);
    default:
        return voice_step(exp2(g_rand_double_range(random, -6.6, 6)));
    }
}

static mix_case random_case(GRand *random, uint32_t frames) {
    static const uint32_t rates_hz[] = {22050, 44100, 48000, 96000};
    uint32_t fractions[] = {0, UINT32_MAX, g_rand_int(random), 0};
    fractions[3] = g_rand_int(random);
    mix_case mix = {.frames = frames};
    mix.offset = (uint32_t)g_rand_int_range(random, 0, SLACK_FRAMES);
    mix.rate_hz = rates_hz[g_rand_int_range(random, 0, 4)];
    mix.copies = g_rand_int_range(random, 0, 8) == 0;
    mix.stereo = g_rand_boolean(random);
    mix.fraction = mix.copies ? 0 : fractions[g_rand_int_range(random, 0, 4)];
    mix.step = mix.copies ? EAR_UNIT_STEP : random_step(random);
    mix.sample_seed = g_rand_int(random);
    for (int side = 0; side < 2; side++) {
        mix.gain.start[side] = (float)g_rand_double(random);
        mix.gain.slope[side] = (float)g_rand_double_range(random, -0.01, 0.01);
    }
    return mix;
}

/* Full-scale noise with `margin` frames of other noise on each side. */
static int16_t *noise_between_margins(uint32_t seed, size_t frames, size_t margin) {
    int16_t *samples = g_new(int16_t, frames + 2 * margin);
    for (size_t i = 0; i < frames + 2 * margin; i++) {
        uint32_t mixed = (seed + (uint32_t)(i - margin)) * 0x9E3779B1U;
        bool inside = i >= margin && i < margin + frames;
        samples[i] = (int16_t)((mixed ^ mixed >> 15) * (inside ? 0x85EBCA6BU : seed | 1) >> 16);
    }
    return samples;
}

/* The source is only as long as the reach allows, so that a sanitizer sees any read past it. */
static void run_case(ear_resampler *resampler, const mix_case *mix, size_t margin,
                     float sides[2][MIX_FRAMES]) {
    ear_resample_source source = {.fraction = mix->fraction, .step = mix->step};
    source.filter = mix->copies ? NULL : ear_resampler_filter(resampler, mix->step, mix->rate_hz);
    size_t reach = mix->copies ? 0 : (size_t)ear_sinc_reach(source.filter);
    size_t last = (size_t)((mix->fraction + mix->step * (mix->frames - 1)) >> EAR_FRACTION_BITS);
    size_t frames = last + 2 * reach + 1;
    g_autofree int16_t *left = noise_between_margins(mix->sample_seed, frames, margin);
    g_autofree int16_t *right = noise_between_margins(~mix->sample_seed, frames, margin);
    source.planes[0] = left + margin + reach;
    source.planes[1] = mix->stereo ? right + margin + reach : NULL;

    for (int frame = 0; frame < MIX_FRAMES; frame++) {
        sides[0][frame] = (float)frame;
        sides[1][frame] = (float)-frame;
    }
    ear_resample_mix(resampler, &source, &mix->gain, sides[0] + mix->offset, sides[1] + mix->offset,
                     mix->frames);
    for (uint32_t frame = 0; frame < MIX_FRAMES; frame++) {
        bool outside = frame < mix->offset || frame >= mix->offset + mix->frames;
        assert_true(!outside ||
                    (sides[0][frame] == (float)frame && sides[1][frame] == -(float)frame));
    }
}

static void every_instruction_set_gives_the_same_bits_within_the_same_bounds(void **state) {
    ear_resampler *resamplers[SIMD_COUNT];
    for (int i = 0; i < SIMD_COUNT; i++) {
        resamplers[i] = voice_resampler(*state, simds[i]);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t round = 0; round < 4096; round++) {
        mix_case mix = random_case(random, round % EAR_STEP_FRAMES + 1);
        float want[2][MIX_FRAMES];
        run_case(resamplers[0], &mix, 0, want);
        for (int i = 0; i < SIMD_COUNT; i++) {
            float got[2][MIX_FRAMES];
            run_case(resamplers[i], &mix, i == 0 ? 17 : round % 3, got);
            assert_memory_equal(got, want, sizeof want);
        }
    }
}

static void no_more_than_the_named_instruction_set_is_used(void **state) {
    assert_int_equal(ear_resampler_simd(voice_resampler(*state, EAR_SIMD_NONE)), EAR_SIMD_NONE);
    assert_int_not_equal(ear_resampler_simd(voice_resampler(*state, EAR_SIMD_SSE2)), EAR_SIMD_AVX2);
    assert_int_not_equal(ear_resampler_simd(voice_resampler(*state, EAR_SIMD_AVX2)),
                         EAR_SIMD_AVX512);
    assert_int_not_equal(ear_resampler_simd(voice_resampler(*state, EAR_SIMD_BEST)), EAR_SIMD_BEST);
}

static void a_plain_copy_adds_each_sample_exactly_under_its_ramp(void **state) {
    g_autofree int16_t *left = noise_between_margins(1, EAR_STEP_FRAMES, 0);
    g_autofree int16_t *right = noise_between_margins(999, EAR_STEP_FRAMES, 0);
    ear_resample_source source = {.planes = {left, right}, .step = EAR_UNIT_STEP};
    ear_gain_ramp gain = {.start = {1.0F / 32768, 1}, .slope = {0, -1.0F / 256}};
    float sides[2][EAR_STEP_FRAMES] = {{0}};
    ear_resample_mix(voice_resampler(*state, EAR_SIMD_BEST), &source, &gain, sides[0], sides[1],
                     EAR_STEP_FRAMES);
    for (int frame = 0; frame < EAR_STEP_FRAMES; frame++) {
        assert_true(sides[0][frame] == left[frame] / 32768.0);
        assert_true(sides[1][frame] == right[frame] * (1 - frame / 256.0));
    }
}

static void each_side_of_a_stereo_voice_is_its_own_plane(void **state) {
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    const int16_t *planes[2] = {voice_tone(*state, 0, 0.01), voice_tone(*state, 0, 0.2)};
    ear_gain_ramp gain = {.start = {1.0F / 32768, 1.0F / 32768}};
    int64_t step = voice_step(0.9);
    ear_resample_source source = {
        {planes[0], planes[1]}, ear_resampler_filter(resampler, step, 44100), 0, step};
    float sides[2][EAR_STEP_FRAMES] = {{0}};
    ear_resample_mix(resampler, &source, &gain, sides[0], sides[1], EAR_STEP_FRAMES);
    for (int side = 0; side < 2; side++) {
        voice alone = {resampler, planes[side], 44100, step, 0};
        assert_memory_equal(sides[side], voice_play(*state, &alone, EAR_STEP_FRAMES).samples,
                            sizeof sides[side]);
    }
}

static void no_row_of_any_filter_can_overflow_or_change_the_level(void **state) {
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    for (int quarter_tones = -24; quarter_tones <= 144; quarter_tones++) {
        const ear_sinc_filter *filter = ear_resampler_filter(
            resampler, voice_step(exp2(quarter_tones / 24.0)), quarter_tones ? 96000 : 48000);
        assert_at_most(ear_sinc_reach(filter), EAR_MAX_REACH);
        for (size_t phase = 0; phase < filter->phases + !filter->lines; phase++) {
            int64_t sum = 0;
            int64_t magnitude = 0;
            for (size_t tap = 0; tap < filter->taps; tap++) {
                sum += filter->rows[phase * filter->taps + tap];
                magnitude += abs(filter->rows[phase * filter->taps + tap]);
            }
            /* The quick filter's taps are rounded one by one, which costs under -74 dB. */
            assert_at_most(fabs((double)sum - round(1.0 / filter->scale)), filter->lines ? 6 : 0);
            assert_true(magnitude * 32768 <= INT32_MAX);
        }
    }
}

static void a_vanishing_gain_makes_no_denormals(void **state) {
    ear_resampler *resampler = voice_resampler(*state, EAR_SIMD_BEST);
    ear_resample_source source = {.planes = {voice_tone(*state, 0, 0.1)},
                                  .filter = ear_resampler_filter(resampler, EAR_UNIT_STEP, 48000),
                                  .step = EAR_UNIT_STEP};
    ear_gain_ramp gain = {.start = {1e-37F, 2e-20F}, .slope = {1e-36F, -1e-30F}};
    float sides[2][EAR_STEP_FRAMES] = {{0}};
    assert_int_equal(feclearexcept(FE_UNDERFLOW), 0);
    ear_resample_mix(resampler, &source, &gain, sides[0], sides[1], EAR_STEP_FRAMES);
    assert_false(fetestexcept(FE_UNDERFLOW));
}

static void *allocate_within(void *bytes_left, size_t bytes) {
    size_t *left = bytes_left;
    if (bytes > *left) {
        return NULL;
    }
    *left -= bytes;
    return malloc(bytes);
}

static void the_tables_fit_in_a_megabyte_and_less_memory_fails_cleanly(void **state) {
    (void)state;
    static const size_t budgets[] = {0, 100000, 300000, 1000000};
    for (size_t i = 0; i < G_N_ELEMENTS(budgets); i++) {
        size_t left = budgets[i];
        ear_arena arena = {.allocator = {&left, allocate_within, ear_system_allocator().release}};
        assert_int_equal(ear_resampler_create(&arena, EAR_SIMD_BEST) != NULL, i == 3);
        ear_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_instruction_set_gives_the_same_bits_within_the_same_bounds),
        SANDBOX_TEST(no_more_than_the_named_instruction_set_is_used),
        SANDBOX_TEST(a_plain_copy_adds_each_sample_exactly_under_its_ramp),
        SANDBOX_TEST(each_side_of_a_stereo_voice_is_its_own_plane),
        SANDBOX_TEST(no_row_of_any_filter_can_overflow_or_change_the_level),
        SANDBOX_TEST(a_vanishing_gain_makes_no_denormals),
        cmocka_unit_test(the_tables_fit_in_a_megabyte_and_less_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
