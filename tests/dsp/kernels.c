/* What the resampler promises about bits and memory. */
#include "base/clock.h"
#include "dsp/sinc_filter.h"
#include "dsp/voice.h"
#include "support/spectrum.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void a_plain_copy_adds_each_sample_exactly_under_its_ramp(void **state) {
    const int16_t *left = voice_tone(*state, EAR_STEP_FRAMES, 0.137);
    const int16_t *right = voice_tone(*state, EAR_STEP_FRAMES, 0.291);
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
        SANDBOX_TEST(a_plain_copy_adds_each_sample_exactly_under_its_ramp),
        SANDBOX_TEST(each_side_of_a_stereo_voice_is_its_own_plane),
        SANDBOX_TEST(no_row_of_any_filter_can_overflow_or_change_the_level),
        SANDBOX_TEST(a_vanishing_gain_makes_no_denormals),
        cmocka_unit_test(the_tables_fit_in_a_megabyte_and_less_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
