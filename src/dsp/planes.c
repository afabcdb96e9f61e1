#include "dsp/planes.h"

#include "dsp/wide.h"

/* 180 dB over full scale. */
#define LARGEST_SAMPLE 1e9F

/* Running totals are kept apart in this many lanes, so that compilers can vectorise them. */
#define LANES 16

static inline float gain_at(ear_slope gain, int frame) {
    return gain.start + gain.slope * (float)frame;
}

static inline void add_scaled(float *restrict into, const float *restrict from, ear_slope gain,
                              int frames) {
    if (gain.slope == 0) {
        for (int i = 0; i < frames; i++) {
            into[i] += from[i] * gain.start;
        }
        return;
    }
    for (int i = 0; i < frames; i++) {
        into[i] += from[i] * gain_at(gain, i);
    }
}

static inline void spread(float *restrict left, float *restrict right, const float *restrict from,
                          const ear_slope *restrict gains, int frames) {
    for (int i = 0; i < frames; i++) {
        left[i] += from[i] * gain_at(gains[0], i);
        right[i] += from[i] * gain_at(gains[1], i);
    }
}

static inline void blend(float *restrict into, const float *restrict other, ear_slope part,
                         int frames) {
    for (int i = 0; i < frames; i++) {
        into[i] += (other[i] - into[i]) * gain_at(part, i);
    }
}

EAR_WIDE static void add_scaled_wide(float *into, const float *from, ear_slope gain, int frames) {
    add_scaled(into, from, gain, frames);
}

EAR_WIDEST static void add_scaled_widest(float *into, const float *from, ear_slope gain,
                                         int frames) {
    add_scaled(into, from, gain, frames);
}

EAR_WIDE static void spread_wide(float *left, float *right, const float *from,
                                 const ear_slope *gains, int frames) {
    spread(left, right, from, gains, frames);
}

EAR_WIDEST static void spread_widest(float *left, float *right, const float *from,
                                     const ear_slope *gains, int frames) {
    spread(left, right, from, gains, frames);
}

EAR_WIDE static void blend_wide(float *into, const float *other, ear_slope part, int frames) {
    blend(into, other, part, frames);
}

void ear_add_scaled(ear_simd simd, float *into, const float *from, ear_slope gain,
                    uint32_t frames) {
    if (simd == EAR_SIMD_AVX512) {
        add_scaled_widest(into, from, gain, (int)frames);
    } else {
        (ear_is_wide(simd) ? add_scaled_wide : add_scaled)(into, from, gain, (int)frames);
    }
}

void ear_spread(ear_simd simd, float *const into[2], const float *from, const ear_slope gains[2],
                uint32_t frames) {
    if (simd == EAR_SIMD_AVX512) {
        spread_widest(into[0], into[1], from, gains, (int)frames);
    } else {
        (ear_is_wide(simd) ? spread_wide : spread)(into[0], into[1], from, gains, (int)frames);
    }
}

void ear_blend(ear_simd simd, float *into, const float *other, ear_slope part, uint32_t frames) {
    (ear_is_wide(simd) ? blend_wide : blend)(into, other, part, (int)frames);
}

void ear_scale(float *samples, ear_slope gain, uint32_t frames) {
    for (int i = 0; i < (int)frames; i++) {
        samples[i] *= gain_at(gain, i);
    }
}

void ear_clean(float *samples, uint32_t frames) {
    for (size_t i = 0; i < frames; i++) {
        samples[i] = ear_flush(fabsf(samples[i]) < LARGEST_SAMPLE ? samples[i] : 0);
    }
}

static inline float larger(float candidate, float most) {
    return candidate > most ? candidate : most;
}

float ear_step_peak(const float *samples) {
    float peaks[LANES] = {0};
    for (size_t i = 0; i < EAR_STEP_FRAMES; i += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            peaks[lane] = larger(fabsf(samples[i + lane]), peaks[lane]);
        }
    }
    float peak = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        peak = larger(peaks[lane], peak);
    }
    return peak;
}

float ear_step_mean_square(const float *samples) {
    float sums[LANES] = {0};
    for (size_t i = 0; i < EAR_STEP_FRAMES; i += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += samples[i + lane] * samples[i + lane];
        }
    }
    float sum = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += sums[lane];
    }
    return sum / EAR_STEP_FRAMES;
}
