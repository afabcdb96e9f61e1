/* The resampler's inner loops, one file for each instruction set. kernel_plain.c defines the
 * result; the others do the same float operations in the same order, on several frames at once. */
#ifndef EAR_DSP_KERNEL_H
#define EAR_DSP_KERNEL_H

#include "base/compiler.h"
#include "dsp/processor.h"
#include "dsp/quick_filter.h"

/* The vector kernels take a whole number of these. */
#define EAR_KERNEL_FRAMES 8
#define EAR_AVX512_FRAMES 16

#define EAR_AVX512_TARGET "avx512f,avx512bw,avx512dq,avx512vnni"

/* As many bits as a float holds. */
#define EAR_BLEND_BITS 24

typedef enum ear_read_method {
    EAR_READ_COPY,    /* the sample itself */
    EAR_READ_QUICK,   /* one row of the quick filter */
    EAR_READ_ROW,     /* one row of any filter, for positions that fall on its phases */
    EAR_READ_BLENDED, /* the rows on either side of the position, blended */
} ear_read_method;

typedef struct ear_mix_job {
    ear_read_method method;
    const int16_t *planes[2]; /* under the first tap at position 0; the second is NULL for mono */
    ear_sinc_filter filter;
    uint64_t position; /* of frame 0 */
    uint64_t step;
    ear_gain_ramp gain; /* with the filter's scale in it */
    float *sides[2];
} ear_mix_job;

/* Audio thread. These add the job's frames to its sides: those from `from`, or 0, up to `to`. */
void ear_mix_plain(const ear_mix_job *job, uint32_t from, uint32_t to);
void ear_mix_sse2(const ear_mix_job *job, uint32_t to);
void ear_mix_avx2(const ear_mix_job *job, uint32_t to);
void ear_mix_avx512(const ear_mix_job *job, uint32_t to);
void ear_mix_neon(const ear_mix_job *job, uint32_t to);

static inline const int16_t *ear_window_at(const int16_t *plane, uint64_t position) {
    return plane + (position >> EAR_FRACTION_BITS);
}

static inline const int16_t *ear_quick_row_at(const ear_sinc_filter *filter, uint64_t position) {
    size_t phase = (uint32_t)position >> (EAR_FRACTION_BITS - EAR_QUICK_PHASE_BITS);
    return filter->rows + phase * EAR_TAP_GROUP;
}

/* The row at or before a position. */
static inline const int16_t *ear_row_at(const ear_sinc_filter *filter, uint64_t position) {
    size_t phase = (size_t)((uint64_t)(uint32_t)position * filter->phases >> EAR_FRACTION_BITS);
    return filter->rows + phase * filter->taps;
}

/* How far a position lies from that row towards the next, as a 32-bit fraction. */
static inline uint32_t ear_past_row(const ear_sinc_filter *filter, uint64_t position) {
    return (uint32_t)position * filter->phases;
}

/* Hides the sum from the compiler, which would otherwise keep a counter for each lane, and run out
 * of registers. */
static inline uint64_t ear_next_position(uint64_t position, uint64_t step) {
    return ear_opaque(position + step);
}

/* Asks for what the voice will read `frames` later, in its next step. With hundreds of voices
 * taking turns, the processor cannot foresee that. It is only a hint, and harmless past a plane's
 * end. */
static EAR_ALWAYS_INLINE void ear_prefetch(const ear_mix_job *job, const int16_t *plane,
                                           uint64_t position, uint32_t frames) {
    size_t ahead = (size_t)(job->step * frames >> EAR_FRACTION_BITS) + job->filter.taps;
    ear_prefetch_address(ear_window_at(plane, position) + ahead);
}

#endif
