/* Small jobs on planes of float samples. All of it suits the audio thread, and every instruction
 * set gives the same bits. */
#ifndef EAR_DSP_PLANES_H
#define EAR_DSP_PLANES_H

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>

typedef struct ear_stereo_step {
    float sides[2][EAR_STEP_FRAMES];
} ear_stereo_step;

/* The sides of an array of steps, counted from 0. */
static inline float *ear_plane_at(ear_stereo_step *steps, size_t plane) {
    return steps[plane / 2].sides[plane % 2];
}

/* A tail has died once it is below this: -120 dB. */
#define EAR_QUIET 1e-6F

#define EAR_FLUSHED 1e-15F

/* For whatever feeds back, which would otherwise decay into denormals, and those are slow. */
static inline float ear_flush(float x) {
    return fabsf(x) > EAR_FLUSHED ? x : 0;
}

/* A gain of start + slope * i at frame i. */
typedef struct ear_slope {
    float start;
    float slope;
} ear_slope;

static inline ear_slope ear_slope_between(float first, float last, uint32_t frames) {
    return (ear_slope){first, (last - first) / (float)frames};
}

/* `simd` must be one that the processor has. The planes must not overlap. */
void ear_add_scaled(ear_simd simd, float *into, const float *from, ear_slope gain, uint32_t frames);

/* The same from one plane to two. */
void ear_spread(ear_simd simd, float *const into[2], const float *from, const ear_slope gains[2],
                uint32_t frames);

/* Moves each sample that part of the way to the other plane's. */
void ear_blend(ear_simd simd, float *into, const float *other, ear_slope part, uint32_t frames);

void ear_scale(float *samples, ear_slope gain, uint32_t frames);

/* Silences what is not finite, and what is so large or small that later sums would not be. */
void ear_clean(float *samples, uint32_t frames);

/* Of one side of a step. The peak passes over NaN. */
float ear_step_peak(const float *samples);
float ear_step_mean_square(const float *samples);

#endif
