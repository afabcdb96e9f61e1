/* Which filter a voice gets, and which kernel runs it.
 *
 * The quick filter serves 44.1 and 48 kHz sources near their own pitch, which is most of a game's
 * sound. Elsewhere the filter's edge would be heard, so a longer one takes over: the sharp filter
 * up to a step of 1, and above that one for each semitone, which stops all that would alias. */
#include "dsp/resampler.h"

#include "base/maths.h"
#include "dsp/kernel.h"

#include <math.h>

#define STEP_OF(ratio) ((int64_t)((ratio) * (double)EAR_UNIT_STEP))

/* Below this step, what a source holds above 15 kHz comes down to where it is easily heard. */
#define QUICK_LOWEST_STEP STEP_OF(0.72)
/* Up to these, only a source's top 3 kHz can alias, and it comes back above 20 kHz. */
#define QUICK_HIGHEST_STEP_44K STEP_OF(1.15)
#define QUICK_HIGHEST_STEP_48K STEP_OF(1.09)

#define SHARP_PHASES 128

/* A filter for each semitone from a step of 1 to EAR_MAX_STEP. Their lengths grow with the step and
 * their phases shrink, so that each takes a few kilobytes. */
#define BAND_COUNT 72
#define BAND_TAPS_PER_STEP 28
#define BAND_PHASES_AT_UNIT_STEP 64
#define BAND_BETA 7.6

/* A gain this small is silence, and products of smaller ones could be denormal, which is slow. */
#define LEAST_GAIN 1e-20F

struct ear_resampler {
    ear_simd simd;
    ear_sinc_filter quick;
    ear_sinc_filter sharp;
    ear_sinc_filter bands[BAND_COUNT];
    int64_t band_highest_steps[BAND_COUNT];
};

static void build_band(ear_resampler *resampler, ear_arena *arena, int band, double *scratch) {
    double step = ear_exp2((band + 1) / 12.0);
    uint32_t taps = (uint32_t)ceil(step * BAND_TAPS_PER_STEP / EAR_TAP_GROUP) * EAR_TAP_GROUP;
    uint32_t phases = (uint32_t)ceil(BAND_PHASES_AT_UNIT_STEP / step);
    ear_sinc_shape shape = ear_sinc_stopping_at(taps, 0.5 / step, BAND_BETA);
    ear_sinc_filter_build(&resampler->bands[band], arena, &shape, phases, scratch);
    /* The margin keeps a whole number of semitones in its band, however its step was rounded. */
    resampler->band_highest_steps[band] = STEP_OF(step * 1.0001);
}

ear_resampler *ear_resampler_create(ear_arena *arena, ear_simd most) {
    static const ear_sinc_shape sharp = {.taps = 64, .cutoff = 0.4915, .beta = 7.8};

    ear_resampler *resampler = EAR_NEW(arena, ear_resampler, 1);
    double *scratch = EAR_NEW(arena, double, (size_t)2 * EAR_MAX_REACH);
    if (arena->failed) {
        return NULL;
    }
    resampler->simd = ear_usable_simd(most);
    ear_quick_filter_build(&resampler->quick, arena);
    ear_sinc_filter_build(&resampler->sharp, arena, &sharp, SHARP_PHASES, scratch);
    for (int band = 0; band < BAND_COUNT; band++) {
        build_band(resampler, arena, band, scratch);
    }
    return arena->failed ? NULL : resampler;
}

ear_simd ear_resampler_simd(const ear_resampler *resampler) {
    return resampler->simd;
}

static bool suits_quick_filter(int64_t step, uint32_t source_rate_hz) {
    int64_t highest = source_rate_hz <= 44100 ? QUICK_HIGHEST_STEP_44K : QUICK_HIGHEST_STEP_48K;
    return source_rate_hz >= 44000 && source_rate_hz <= 50000 && step >= QUICK_LOWEST_STEP &&
           step <= highest;
}

static const ear_sinc_filter *band_for(const ear_resampler *resampler, int64_t step) {
    size_t low = 0;
    size_t high = BAND_COUNT - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (step > resampler->band_highest_steps[middle]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &resampler->bands[low];
}

const ear_sinc_filter *ear_resampler_filter(const ear_resampler *resampler, int64_t step,
                                            uint32_t source_rate_hz) {
    if (suits_quick_filter(step, source_rate_hz)) {
        return &resampler->quick;
    }
    return step <= EAR_UNIT_STEP ? &resampler->sharp : band_for(resampler, step);
}

static ear_read_method choose_method(const ear_resampler *resampler,
                                     const ear_resample_source *source) {
    const ear_sinc_filter *filter = source->filter;
    if (!filter) {
        return EAR_READ_COPY;
    }
    if (filter == &resampler->quick) {
        return EAR_READ_QUICK;
    }
    bool on_rows = ear_past_row(filter, source->fraction) == 0 &&
                   ear_past_row(filter, (uint64_t)source->step) == 0;
    return on_rows ? EAR_READ_ROW : EAR_READ_BLENDED;
}

static float scale_gain(float gain, float scale) {
    return (fabsf(gain) < LEAST_GAIN ? 0 : gain) * scale;
}

/* Returns how many frames it mixed. */
static uint32_t mix_vectors(ear_simd simd, const ear_mix_job *job, uint32_t frames) {
    uint32_t whole = frames - frames % EAR_KERNEL_FRAMES;
#ifdef EAR_X86_KERNELS
    if (simd == EAR_SIMD_AVX512 && whole % EAR_AVX512_FRAMES == 0) {
        ear_mix_avx512(job, whole);
        return whole;
    }
    if (simd >= EAR_SIMD_AVX2) {
        ear_mix_avx2(job, whole);
        return whole;
    }
    if (simd == EAR_SIMD_SSE2) {
        ear_mix_sse2(job, whole);
        return whole;
    }
#elif defined(EAR_WASM_KERNELS)
    if (simd == EAR_SIMD_SSE2) {
        ear_mix_sse2(job, whole);
        return whole;
    }
#elif defined(EAR_NEON_KERNELS)
    if (simd == EAR_SIMD_NEON) {
        ear_mix_neon(job, whole);
        return whole;
    }
#else
    (void)simd;
    (void)job;
    (void)whole;
#endif
    return 0;
}

void ear_resample_mix(ear_resampler *resampler, const ear_resample_source *source,
                      const ear_gain_ramp *gain, float *left, float *right, uint32_t frames) {
    /* Stands for a plain copy: its first tap is the frame itself. */
    static const ear_sinc_filter no_filter = {.taps = 2, .scale = 1};

    /* Every field is set by hand, since clearing the job first costs a tenth of a plain copy. */
    ear_mix_job job;
    job.method = choose_method(resampler, source);
    job.filter = *(source->filter ? source->filter : &no_filter);
    size_t frames_before = job.filter.taps / 2 - 1;
    job.planes[0] = source->planes[0] - frames_before;
    job.planes[1] = source->planes[1] ? source->planes[1] - frames_before : NULL;
    job.position = source->fraction;
    job.step = (uint64_t)(source->filter ? source->step : EAR_UNIT_STEP);
    job.sides[0] = left;
    job.sides[1] = right;
    for (int side = 0; side < 2; side++) {
        job.gain.start[side] = scale_gain(gain->start[side], job.filter.scale);
        job.gain.slope[side] = scale_gain(gain->slope[side], job.filter.scale);
    }
    uint32_t mixed = mix_vectors(resampler->simd, &job, frames);
    if (mixed < frames) {
        ear_mix_plain(&job, mixed, frames);
    }
}
