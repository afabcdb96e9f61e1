/* The filter's recursion, unrolled so that a block of frames is one product of matrices. filter.c
 * defines the result; the others do the same float operations in the same order. */
#ifndef EAR_DSP_FILTER_KERNEL_H
#define EAR_DSP_FILTER_KERNEL_H

#include "dsp/filter.h"
#include "dsp/kernel.h"

/* What frame `frame` of a block's input adds to each frame of its output. */
static inline const float *ear_response_to(const ear_filter_block *block, size_t frame) {
    return block->response + EAR_FILTER_BLOCK - frame;
}

/* Audio thread. `frames` is a whole number of blocks. */
void ear_filter_blocks_avx2(const ear_filter_block *block, float state[2], const float *in,
                            float *out, size_t frames);

/* The same, for an even number of blocks. */
void ear_filter_blocks_avx512(const ear_filter_block *block, float state[2], const float *in,
                              float *out, size_t frames);

#endif
