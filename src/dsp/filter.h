/* A two-pole filter for one or two planes. It is a trapezoidal state-variable filter, whose state
 * keeps its meaning when it is tuned anew, and which stays exact at low corners. All of it suits
 * the audio thread, and every instruction set gives the same bits. */
#ifndef EAR_DSP_FILTER_H
#define EAR_DSP_FILTER_H

#include "dsp/planes.h"

#define EAR_BUTTERWORTH_Q 0.70710678118654752

/* Zero at rest. */
typedef struct ear_filter_state {
    float band;
    float low;
} ear_filter_state;

/* For each frame, from the state before it:
 *     out = direct * in + from_band * band + from_low * low
 *     band += across * (in - low) - damping * band
 *     low += across * band + pull * (in - low) */
typedef struct ear_filter_shape {
    float direct;
    float from_band;
    float from_low;
    float damping;
    float across;
    float pull;
} ear_filter_shape;

typedef struct ear_filter {
    ear_filter_shape shape;
    ear_filter_state states[2]; /* for each plane */
} ear_filter;

/* Frequencies are up to 22 kHz. `wet` goes from 0, for no filter, to 1. */
ear_filter_shape ear_lowpass_shape(double hz, double q, double wet);
ear_filter_shape ear_highpass_shape(double hz, double q, double wet);
ear_filter_shape ear_peak_shape(double hz, double q, double gain_db);
ear_filter_shape ear_low_shelf_shape(double hz, double q, double gain_db);
ear_filter_shape ear_high_shelf_shape(double hz, double q, double gain_db);

/* `in` and `out` may be the same planes. in[1] is NULL for mono. The processor must have `simd`. */
void ear_filter_run(ear_filter *filter, ear_simd simd, float *const in[2], float *const out[2],
                    uint32_t frames);

/* One plane through one filter. */
typedef struct ear_filter_lane {
    const ear_filter_shape *shape;
    ear_filter_state *state;
    const float *in;
    float *out;
} ear_filter_lane;

/* The most that any kernel runs at once, in about the time of one. */
#define EAR_FILTER_LANES 16

/* Any number of lanes. One may write the plane that it, or an earlier one, reads. */
void ear_filter_run_lanes(ear_simd simd, const ear_filter_lane *lanes, size_t count,
                          uint32_t frames);

/* Whether it has a tail above EAR_QUIET. */
bool ear_filter_rings(const ear_filter *filter);

void ear_filter_clear(ear_filter *filter);

#endif
