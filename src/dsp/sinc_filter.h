/* A windowed sinc as a table of int16 rows, one for each phase between two source frames. */
#ifndef EAR_DSP_SINC_FILTER_H
#define EAR_DSP_SINC_FILTER_H

#include "dsp/resampler.h"
#include "dsp/sinc.h"

/* Rows are a whole number of these, and start on a multiple of their size. */
#define EAR_TAP_GROUP 16

typedef struct ear_quick_lines ear_quick_lines;

/* Row r is for the fraction r / phases. Every row sums to the same number, so that a steady signal
 * stays steady, and its magnitudes sum to under 65,536, so that no dot product overflows. */
struct ear_sinc_filter {
    const int16_t *rows;          /* phases + 1 of them */
    const ear_quick_lines *lines; /* only for the quick filter, which says how its rows differ */
    uint32_t taps;
    uint32_t phases;
    float scale; /* 1 over the sum of a row */
};

/* An output frame whose position has the whole part p reads only frames p - reach to p + reach. */
static inline int32_t ear_sinc_reach(const ear_sinc_filter *filter) {
    return filter ? (int32_t)filter->taps / 2 + 1 : 0;
}

/* For set-up: the largest sum for a row that cannot overflow. It has few significant bits, so that
 * its product with a sample is exact as a float. `scratch` holds shape->taps numbers. */
int32_t ear_sinc_row_sum(const ear_sinc_shape *shape, double *scratch);

/* For set-up. `scratch` holds shape->taps numbers. Does nothing more once the arena has failed. */
void ear_sinc_filter_build(ear_sinc_filter *filter, ear_arena *arena, const ear_sinc_shape *shape,
                           uint32_t phases, double *scratch);

#endif
