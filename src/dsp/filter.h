/* A two-pole filter for one or two planes. It is a trapezoidal state-variable filter, whose state
 * keeps its meaning when it is tuned anew, and which stays exact at low corners. All of it suits
 * the audio thread, and every instruction set gives the same bits. */
#ifndef EAR_DSP_FILTER_H
#define EAR_DSP_FILTER_H

#include "dsp/planes.h"

#define EAR_BUTTERWORTH_Q 0.70710678118654752

/* For each frame: out = direct * in + from_state . state; state += turn * state + to_state * in. */
typedef struct ear_filter_shape {
    float direct;
    float from_state[2];
    float to_state[2];
    float turn[2][2];
} ear_filter_shape;

#define EAR_FILTER_BLOCK 8

/* As ear_filter_shape, for a block. */
typedef struct ear_filter_block {
    float response[2 * EAR_FILTER_BLOCK]; /* to an impulse in its middle */
    float from_state[2][EAR_FILTER_BLOCK];
    float to_state[2][EAR_FILTER_BLOCK];
    float turn[2][2];
} ear_filter_block;

typedef struct ear_filter {
    ear_filter_shape shape;
    float states[2][2]; /* for each plane; zero at rest */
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

/* The same in two parts, for a filter that keeps its shape from step to step. */
void ear_filter_unroll(ear_filter_block *restrict block, const ear_filter_shape *restrict shape);
void ear_filter_run_unrolled(ear_filter *filter, const ear_filter_block *block, ear_simd simd,
                             float *const in[2], float *const out[2], uint32_t frames);

/* Whether it has a tail above EAR_QUIET. */
bool ear_filter_rings(const ear_filter *filter);

void ear_filter_clear(ear_filter *filter);

#endif
