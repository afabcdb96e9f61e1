/* Windowed-sinc resampling of int16 planes into a float mix. It keeps no state between calls, and
 * every instruction set gives the same bits. All but ear_resampler_create suits the audio thread.
 */
#ifndef EAR_DSP_RESAMPLER_H
#define EAR_DSP_RESAMPLER_H

#include "base/memory.h"

/* Source positions and steps are fixed point, with this many bits of fraction. */
#define EAR_FRACTION_BITS 32
#define EAR_UNIT_STEP (INT64_C(1) << EAR_FRACTION_BITS)

/* 192 kHz, four octaves up. */
#define EAR_MAX_STEP (64 * EAR_UNIT_STEP)

/* No filter reaches further, in source frames. */
#define EAR_MAX_REACH 1024

typedef struct ear_resampler ear_resampler;
typedef struct ear_sinc_filter ear_sinc_filter;

typedef struct ear_resample_source {
    const int16_t *planes[2];      /* the second is NULL for mono, which then feeds both sides */
    const ear_sinc_filter *filter; /* NULL for a plain copy: a unit step, and no fraction */
    uint32_t fraction;             /* how far past planes[c][0] the first output frame lies */
    int64_t step;                  /* source frames for each output frame */
} ear_resample_source;

/* Frame i of a side is scaled by start + slope * i. At a gain of 1, a sample keeps its int16 scale.
 */
typedef struct ear_gain_ramp {
    float start[2];
    float slope[2];
} ear_gain_ramp;

/* Builds the filters in the arena, and picks the best kernels up to `most`. NULL if it failed. */
ear_resampler *ear_resampler_create(ear_arena *arena, ear_simd most);

ear_simd ear_resampler_simd(const ear_resampler *resampler);

/* The filter for a step of up to EAR_MAX_STEP. It lives as long as the resampler. All are centred,
 * so a voice may change from one to another between calls. */
const ear_sinc_filter *ear_resampler_filter(const ear_resampler *resampler, int64_t step,
                                            uint32_t source_rate_hz);

/* Adds 1 to EAR_STEP_FRAMES frames to `left` and `right`. No pointer need be aligned. */
void ear_resample_mix(ear_resampler *resampler, const ear_resample_source *source,
                      const ear_gain_ramp *gain, float *left, float *right, uint32_t frames);

#endif
