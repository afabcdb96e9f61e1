#include "dsp/converter.h"

#include "base/clock.h"
#include "base/maths.h"
#include "dsp/sinc.h"

#include <string.h>

/* Sums are kept in this many lanes, in a fixed order that a compiler can vectorise. */
#define LANES 4

#define BETA 9.0
#define PHASES_AT_CLOCK_RATE 128

/* The level holds up to this share of the lower rate, and to 20 kHz at most. */
#define PASS_SHARE 0.47
#define HIGHEST_PASS_HZ 20000

/* Taps times the width of the edge, in cycles a frame, from -0.3 dB to the stop band. */
#define TAPS_BY_EDGE 4.4

struct ear_converter {
    uint32_t rate_hz;
    uint32_t taps;
    uint32_t phases;
    uint32_t delay_frames;
    float *rows; /* phases + 1 of them */
    uint32_t kept_frames;
    float *planes[2];   /* the frames kept from earlier steps, then this step's */
    uint32_t first;     /* the frame under the next output's first tap */
    uint32_t remainder; /* the fraction of its position, out of rate_hz */
};

static ear_sinc_shape choose_shape(uint32_t rate_hz) {
    double lower_hz = (double)ear_min(rate_hz, EAR_CLOCK_HZ);
    double stop = lower_hz / 2 / EAR_CLOCK_HZ;
    double pass = ear_clamp(lower_hz * PASS_SHARE, 0, HIGHEST_PASS_HZ) / EAR_CLOCK_HZ;
    uint32_t taps = ((uint32_t)(TAPS_BY_EDGE / (stop - pass)) / LANES + 1) * LANES;
    return ear_sinc_stopping_at(taps, stop, BETA);
}

static void fill_rows(ear_converter *converter, const ear_sinc_shape *shape, double *weights) {
    for (size_t phase = 0; phase <= converter->phases; phase++) {
        ear_sinc_weights(shape, (double)phase / converter->phases, weights);
        for (size_t tap = 0; tap < shape->taps; tap++) {
            converter->rows[phase * shape->taps + tap] = (float)weights[tap];
        }
    }
}

/* Starts a whole number of output frames early: enough to need no input ahead of the clock. */
static void place_start(ear_converter *converter) {
    uint32_t rate_hz = converter->rate_hz;
    uint32_t half = converter->taps / 2;
    converter->delay_frames = (half * rate_hz + EAR_CLOCK_HZ - 1) / EAR_CLOCK_HZ;
    uint32_t early = converter->delay_frames * EAR_CLOCK_HZ;
    uint32_t early_frames = (early + rate_hz - 1) / rate_hz;
    converter->remainder = early_frames * rate_hz - early;
    converter->kept_frames = early_frames + half - 1;
}

ear_converter *ear_converter_create(ear_arena *arena, uint32_t rate_hz) {
    ear_converter *converter = EAR_NEW(arena, ear_converter, 1);
    if (!converter) {
        return NULL;
    }
    ear_sinc_shape shape = choose_shape(rate_hz);
    converter->rate_hz = rate_hz;
    converter->taps = shape.taps;
    converter->phases =
        (uint32_t)(PHASES_AT_CLOCK_RATE * ear_min(rate_hz, EAR_CLOCK_HZ) / EAR_CLOCK_HZ);
    place_start(converter);

    converter->rows = EAR_NEW(arena, float, ((size_t)converter->phases + 1) * shape.taps);
    for (int side = 0; side < 2; side++) {
        converter->planes[side] = EAR_NEW(arena, float, converter->kept_frames + EAR_STEP_FRAMES);
    }
    double *weights = EAR_NEW(arena, double, shape.taps);
    if (arena->failed) {
        return NULL;
    }
    fill_rows(converter, &shape, weights);
    return converter;
}

uint32_t ear_converter_delay_frames(const ear_converter *converter) {
    return converter->delay_frames;
}

uint32_t ear_converter_most_frames(uint32_t rate_hz) {
    /* The first step also brings out the frames by which the delay was rounded up. */
    return (EAR_STEP_FRAMES + 1) * rate_hz / EAR_CLOCK_HZ + 2;
}

static float sum_lanes(const float lanes[LANES]) {
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

static void convert_frame(const ear_converter *converter, float *out) {
    uint32_t scaled = converter->remainder * converter->phases;
    float blend = (float)(scaled % converter->rate_hz) / (float)converter->rate_hz;
    const float *before = converter->rows + (size_t)(scaled / converter->rate_hz) * converter->taps;
    const float *after = before + converter->taps;
    const float *left = converter->planes[0] + converter->first;
    const float *right = converter->planes[1] + converter->first;

    float left_sums[LANES] = {0};
    float right_sums[LANES] = {0};
    for (size_t group = 0; group < converter->taps; group += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t tap = group + lane;
            float weight = before[tap] + (after[tap] - before[tap]) * blend;
            left_sums[lane] += left[tap] * weight;
            right_sums[lane] += right[tap] * weight;
        }
    }
    out[0] = sum_lanes(left_sums);
    out[1] = sum_lanes(right_sums);
}

static void take_step(ear_converter *converter, const float *in) {
    for (size_t side = 0; side < 2; side++) {
        float *plane = converter->planes[side];
        memmove(plane, plane + EAR_STEP_FRAMES, converter->kept_frames * sizeof *plane);
        plane += converter->kept_frames;
        for (size_t frame = 0; frame < EAR_STEP_FRAMES; frame++) {
            plane[frame] = in[2 * frame + side];
        }
    }
}

uint32_t ear_converter_process(ear_converter *converter, const float *in, float *out) {
    take_step(converter, in);
    uint32_t frames = 0;
    while (converter->first + converter->taps <= converter->kept_frames + EAR_STEP_FRAMES) {
        convert_frame(converter, out + (size_t)2 * frames++);
        converter->remainder += EAR_CLOCK_HZ;
        converter->first += converter->remainder / converter->rate_hz;
        converter->remainder %= converter->rate_hz;
    }
    converter->first -= EAR_STEP_FRAMES;
    return frames;
}
