/* The quick filter: one group of taps, with so many phases that the nearest will do.
 *
 * Its rows are drawn from straight lines, in 16-bit arithmetic. Most kernels look a row up. One
 * that can hold the lines in registers works it out instead, and gets the same row. */
#ifndef EAR_DSP_QUICK_FILTER_H
#define EAR_DSP_QUICK_FILTER_H

#include "dsp/sinc_filter.h"

/* Row r is for the middle of the fractions that begin with those bits. */
#define EAR_QUICK_PHASE_BITS 12

/* The lines cover the first half of the rows. The rest are their mirror images. */
#define EAR_QUICK_LINES 32
#define EAR_QUICK_PLACE_BITS 6

#define EAR_QUICK_PAIRS (EAR_TAP_GROUP / 2)

/* At a place along a line, a tap is start + rise * place / 64, with halves rounded up. */
struct ear_quick_lines {
    int16_t starts[EAR_QUICK_PAIRS][EAR_QUICK_LINES][2];
    int16_t rises[EAR_QUICK_PAIRS][EAR_QUICK_LINES][2];
};

/* The outermost taps are so small that their lines need not rise. */
static inline bool ear_quick_pair_is_level(size_t pair) {
    return pair == 0 || pair == EAR_QUICK_PAIRS - 1;
}

/* For set-up. Does nothing more once the arena has failed. */
void ear_quick_filter_build(ear_sinc_filter *filter, ear_arena *arena);

#endif
