/* A filter's next frame waits for its last, so several filters run at once, one to a lane. filter.c
 * defines the result; the others do the same float operations in the same order. */
#ifndef EAR_DSP_FILTER_KERNEL_H
#define EAR_DSP_FILTER_KERNEL_H

#include "dsp/filter.h"
#include "dsp/kernel.h"

/* States are flushed after each run of this many frames, before they can become denormal. */
#define EAR_FILTER_RUN_FRAMES 16

/* The lanes' shapes and states, side by side. */
typedef struct ear_filter_group {
    float direct[EAR_FILTER_LANES];
    float from_band[EAR_FILTER_LANES];
    float from_low[EAR_FILTER_LANES];
    float damping[EAR_FILTER_LANES];
    float across[EAR_FILTER_LANES];
    float pull[EAR_FILTER_LANES];
    float band[EAR_FILTER_LANES];
    float low[EAR_FILTER_LANES];
    const float *in[EAR_FILTER_LANES];
    float *out[EAR_FILTER_LANES];
} ear_filter_group;

/* Audio thread. These take the first 4, 8, 8 and 16 lanes through a whole number of runs. */
void ear_filter_group_neon(ear_filter_group *group, size_t frames);
void ear_filter_group_neon_twice(ear_filter_group *group, size_t frames);
void ear_filter_group_avx2(ear_filter_group *group, size_t frames);
void ear_filter_group_avx512(ear_filter_group *group, size_t frames);

#endif
