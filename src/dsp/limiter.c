/* The gain that each frame needs is held at its recent minimum, released slowly, and smoothed by
 * two moving averages that together span the look-ahead. Every value in the average that meets a
 * frame is at most what that frame needs, so no frame can pass the ceiling. */
#include "dsp/limiter.h"

#include <math.h>
#include <string.h>

/* A gain is held for one to two of these, which bridges the peaks of a 20 Hz tone. */
#define HOLD_S 0.025
#define RELEASE_S 0.08

/* The release aims a little high, so that it arrives. */
#define RELEASE_OVERSHOOT 1.01

/* The averages are of whole numbers, which cannot drift. This is a gain of 1. */
#define FULL_GAIN (INT64_C(1) << 46)

typedef struct moving_sum {
    int64_t *values;
    uint32_t length;
    uint32_t oldest;
    int64_t sum;
} moving_sum;

struct ear_limiter {
    uint32_t delay_frames;
    float *line; /* the delayed frames, then room for a call's */

    uint32_t hold_frames;
    uint32_t frames_held;
    float peak;         /* in this period of the hold, and never under the ceiling */
    float earlier_peak; /* in the period before */

    double release_share;
    double gain;

    moving_sum smoothing[2];
    int64_t full_sum; /* of the second, at rest */
};

static void fill_moving_sum(moving_sum *moving, int64_t value) {
    for (uint32_t i = 0; i < moving->length; i++) {
        moving->values[i] = value;
    }
    moving->sum = value * moving->length;
}

static int64_t advance_moving_sum(moving_sum *moving, int64_t value) {
    moving->sum += value - moving->values[moving->oldest];
    moving->values[moving->oldest] = value;
    moving->oldest = moving->oldest + 1 < moving->length ? moving->oldest + 1 : 0;
    return moving->sum;
}

ear_limiter *ear_limiter_create(ear_arena *arena, uint32_t rate_hz, uint32_t most_frames) {
    uint32_t delay_frames = rate_hz / 1000;
    uint32_t lengths[2] = {delay_frames / 2 + 1, delay_frames - delay_frames / 2 + 1};
    ear_limiter *limiter = EAR_NEW(arena, ear_limiter, 1);
    float *line = EAR_NEW(arena, float, 2 * ((size_t)delay_frames + most_frames));
    int64_t *values = EAR_NEW(arena, int64_t, lengths[0] + lengths[1]);
    if (arena->failed) {
        return NULL;
    }
    *limiter = (ear_limiter){
        .delay_frames = delay_frames,
        .line = line,
        .hold_frames = (uint32_t)(HOLD_S * rate_hz),
        .peak = EAR_LIMITER_CEILING,
        .earlier_peak = EAR_LIMITER_CEILING,
        .release_share = 1 / (RELEASE_S * rate_hz),
        .gain = 1,
        .smoothing = {{.values = values, .length = lengths[0]},
                      {.values = values + lengths[0], .length = lengths[1]}},
    };
    fill_moving_sum(&limiter->smoothing[0], FULL_GAIN);
    fill_moving_sum(&limiter->smoothing[1], limiter->smoothing[0].sum);
    limiter->full_sum = limiter->smoothing[1].sum;
    return limiter;
}

uint32_t ear_limiter_delay_frames(const ear_limiter *limiter) {
    return limiter->delay_frames;
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float hold_peak(ear_limiter *limiter, const float frame[2]) {
    if (++limiter->frames_held > limiter->hold_frames) {
        limiter->frames_held = 1;
        limiter->earlier_peak = limiter->peak;
        limiter->peak = EAR_LIMITER_CEILING;
    }
    limiter->peak = larger(limiter->peak, larger(fabsf(frame[0]), fabsf(frame[1])));
    return larger(limiter->peak, limiter->earlier_peak);
}

/* Takes the newest frame, and returns the gain for the one that leaves the delay. */
static double next_gain(ear_limiter *limiter, const float frame[2]) {
    double allowed = (double)EAR_LIMITER_CEILING / hold_peak(limiter, frame);
    double released =
        limiter->gain + (allowed * RELEASE_OVERSHOOT - limiter->gain) * limiter->release_share;
    limiter->gain = released < allowed ? released : allowed;

    int64_t sum = advance_moving_sum(&limiter->smoothing[0], (int64_t)(limiter->gain * FULL_GAIN));
    return (double)advance_moving_sum(&limiter->smoothing[1], sum) / (double)limiter->full_sum;
}

static bool passes_ceiling(const float *samples, size_t count) {
    int passes = 0;
    for (size_t i = 0; i < count; i++) {
        passes |= fabsf(samples[i]) > EAR_LIMITER_CEILING;
    }
    return passes != 0;
}

void ear_limiter_process(ear_limiter *limiter, float *stereo, uint32_t frames) {
    size_t samples = (size_t)2 * frames;
    size_t delayed_samples = (size_t)2 * limiter->delay_frames;
    float *line = limiter->line;
    memcpy(line + delayed_samples, stereo, samples * sizeof *line);

    if (limiter->smoothing[1].sum == limiter->full_sum && !passes_ceiling(stereo, samples)) {
        memcpy(stereo, line, samples * sizeof *line);
    } else {
        for (size_t i = 0; i < samples; i += 2) {
            double gain = next_gain(limiter, stereo + i);
            stereo[i] = (float)(line[i] * gain);
            stereo[i + 1] = (float)(line[i + 1] * gain);
        }
    }
    memmove(line, line + samples, delayed_samples * sizeof *line);
}
