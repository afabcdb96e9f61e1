/* Each vector kernel against plain C. It does without GLib, so that it runs on every platform. */
#include "base/maths.h"
#include "base/random.h"
#include "dsp/filter.h"
#include "dsp/processor.h"
#include "dsp/sinc_filter.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

#define SIMD_COUNT 4
#define SLACK_FRAMES 16
#define MIX_FRAMES (EAR_STEP_FRAMES + SLACK_FRAMES)
#define MOST_LANES (EAR_FILTER_LANES + 3)

static const ear_simd simds[SIMD_COUNT] = {EAR_SIMD_NONE, EAR_SIMD_SSE2, EAR_SIMD_AVX2,
                                           EAR_SIMD_BEST};

/* `draws` counts those made so far. */
static uint32_t draw_below(uint64_t *draws, uint32_t count) {
    return ear_random_below(2, ++*draws, count);
}

static double draw_between(uint64_t *draws, double low, double high) {
    return low + (high - low) * ear_random_unit(2, ++*draws);
}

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

static int64_t random_step(uint64_t *draws) {
    switch (draw_below(draws, 4)) {
    case 0:
        return llround(draw_between(draws, 0.7, 1.2) * (double)EAR_UNIT_STEP);
    case 1:
        return EAR_UNIT_STEP / 2 << draw_below(draws, 8);
    default:
        return llround(exp2(draw_between(draws, -6.6, 6)) * (double)EAR_UNIT_STEP);
    }
}

static mix_case random_case(uint64_t *draws, uint32_t frames) {
    static const uint32_t rates_hz[] = {22050, 44100, 48000, 96000};
    uint32_t fractions[] = {0, UINT32_MAX, draw_below(draws, UINT32_MAX), 0};
    fractions[3] = draw_below(draws, UINT32_MAX);
    mix_case mix = {.frames = frames};
    mix.offset = draw_below(draws, SLACK_FRAMES);
    mix.rate_hz = rates_hz[draw_below(draws, 4)];
    mix.copies = draw_below(draws, 8) == 0;
    mix.stereo = draw_below(draws, 2);
    mix.fraction = mix.copies ? 0 : fractions[draw_below(draws, 4)];
    mix.step = mix.copies ? EAR_UNIT_STEP : random_step(draws);
    mix.sample_seed = draw_below(draws, UINT32_MAX);
    for (int side = 0; side < 2; side++) {
        mix.gain.start[side] = (float)draw_between(draws, 0, 1);
        mix.gain.slope[side] = draw_below(draws, 2) ? 0 : (float)draw_between(draws, -0.01, 0.01);
    }
    return mix;
}

/* Full-scale noise with `margin` frames of other noise on each side. */
static int16_t *noise_between_margins(uint32_t seed, size_t frames, size_t margin) {
    int16_t *samples = malloc((frames + 2 * margin) * sizeof *samples);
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
    int16_t *left = noise_between_margins(mix->sample_seed, frames, margin);
    int16_t *right = noise_between_margins(~mix->sample_seed, frames, margin);
    source.planes[0] = left + margin + reach;
    source.planes[1] = mix->stereo ? right + margin + reach : NULL;

    for (int frame = 0; frame < MIX_FRAMES; frame++) {
        sides[0][frame] = (float)frame;
        sides[1][frame] = (float)-frame;
    }
    ear_resample_mix(resampler, &source, &mix->gain, sides[0] + mix->offset, sides[1] + mix->offset,
                     mix->frames);
    free(left);
    free(right);
    for (uint32_t frame = 0; frame < MIX_FRAMES; frame++) {
        bool outside = frame < mix->offset || frame >= mix->offset + mix->frames;
        assert_true(!outside ||
                    (sides[0][frame] == (float)frame && sides[1][frame] == -(float)frame));
    }
}

static void every_instruction_set_gives_the_same_bits_within_the_same_bounds(void **state) {
    (void)state;
    ear_arena arena = {.allocator = ear_system_allocator()};
    ear_resampler *resamplers[SIMD_COUNT];
    for (int i = 0; i < SIMD_COUNT; i++) {
        resamplers[i] = ear_resampler_create(&arena, simds[i]);
    }
    uint64_t draws = 0;
    for (uint32_t round = 0; round < 4096; round++) {
        mix_case mix = random_case(&draws, round % EAR_STEP_FRAMES + 1);
        float want[2][MIX_FRAMES];
        run_case(resamplers[0], &mix, 0, want);
        for (int i = 0; i < SIMD_COUNT; i++) {
            float got[2][MIX_FRAMES];
            run_case(resamplers[i], &mix, i == 0 ? 17 : round % 3, got);
            assert_memory_equal(got, want, sizeof want);
        }
    }
    ear_arena_free(&arena);
}

typedef struct filter_case {
    ear_filter_shape shapes[MOST_LANES];
    ear_filter_state states[MOST_LANES];
    float planes[MOST_LANES][EAR_STEP_FRAMES];
} filter_case;

/* Some lanes are silent, with a state that is about to be flushed. */
static void fill_filter_case(uint64_t *draws, filter_case *lanes) {
    for (size_t lane = 0; lane < MOST_LANES; lane++) {
        double hz = exp2(draw_between(draws, 4, 14));
        lanes->shapes[lane] = lane % 2 ? ear_lowpass_shape(hz, 3, 1) : ear_peak_shape(hz, 0.5, -9);
        bool is_silent = draw_below(draws, 4) == 0;
        double level = is_silent ? 1e-14 : 1;
        lanes->states[lane].band = (float)draw_between(draws, -level, level);
        lanes->states[lane].low = (float)draw_between(draws, -level, level);
        for (size_t frame = 0; frame < EAR_STEP_FRAMES; frame++) {
            lanes->planes[lane][frame] = is_silent ? 0 : (float)draw_between(draws, -1, 1);
        }
    }
}

static void run_in_place(ear_simd simd, filter_case *of, size_t count, uint32_t frames) {
    ear_filter_lane lanes[MOST_LANES];
    for (size_t i = 0; i < count; i++) {
        lanes[i] = (ear_filter_lane){&of->shapes[i], &of->states[i], of->planes[i], of->planes[i]};
    }
    ear_filter_run_lanes(ear_usable_simd(simd), lanes, count, frames);
}

static void every_instruction_set_filters_any_number_of_lanes_to_the_same_bits(void **state) {
    (void)state;
    static const uint32_t lengths[] = {16, 100, EAR_STEP_FRAMES};
    uint64_t draws = 0;
    for (size_t round = 0; round < MOST_LANES * EAR_COUNT_OF(lengths); round++) {
        filter_case given;
        fill_filter_case(&draws, &given);
        filter_case want = given;
        run_in_place(EAR_SIMD_NONE, &want, round % MOST_LANES + 1, lengths[round / MOST_LANES]);
        for (int i = 1; i < SIMD_COUNT; i++) {
            filter_case got = given;
            run_in_place(simds[i], &got, round % MOST_LANES + 1, lengths[round / MOST_LANES]);
            assert_memory_equal(&got, &want, sizeof want);
        }
    }
}

static void the_widest_instruction_set_that_is_allowed_is_used(void **state) {
    (void)state;
    assert_int_equal(ear_usable_simd(EAR_SIMD_NONE), EAR_SIMD_NONE);
    assert_int_equal(ear_usable_simd(EAR_SIMD_NEON), ear_usable_simd(EAR_SIMD_SSE2));
    assert_int_equal(ear_usable_simd(EAR_SIMD_AVX512), ear_usable_simd(EAR_SIMD_BEST));
#ifdef __aarch64__
    assert_int_equal(ear_usable_simd(EAR_SIMD_BEST), EAR_SIMD_NEON);
#elif defined(__x86_64__)
    ear_simd up_to_avx2 = __builtin_cpu_supports("avx2") ? EAR_SIMD_AVX2 : EAR_SIMD_SSE2;
    bool has_avx512 = __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vnni");
    assert_int_equal(ear_usable_simd(EAR_SIMD_SSE2), EAR_SIMD_SSE2);
    assert_int_equal(ear_usable_simd(EAR_SIMD_AVX2), up_to_avx2);
    assert_int_equal(ear_usable_simd(EAR_SIMD_BEST), has_avx512 ? EAR_SIMD_AVX512 : up_to_avx2);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_bits_within_the_same_bounds),
        cmocka_unit_test(every_instruction_set_filters_any_number_of_lanes_to_the_same_bits),
        cmocka_unit_test(the_widest_instruction_set_that_is_allowed_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
