/* What the files of the AVX-512 kernel share. */
#ifndef EAR_DSP_KERNEL_AVX512_H
#define EAR_DSP_KERNEL_AVX512_H

#include "dsp/kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define LANES EAR_AVX512_FRAMES

/* Inlining gives each method and channel count a loop of its own, with no branch inside. */
#define KERNEL_PART static inline __attribute__((always_inline, target(EAR_AVX512_TARGET)))

/* ear_mix_avx512, for EAR_READ_QUICK. */
void ear_mix_avx512_quick(const ear_mix_job *job, uint32_t to);

KERNEL_PART __m512i lane_numbers(void) {
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/* `numbers` counts the frames from the job's first. */
KERNEL_PART void add_to_side(const ear_mix_job *job, int side, size_t frame, __m512 samples,
                             __m512 numbers) {
    float *mix = job->sides[side] + frame;
    __m512 gain = _mm512_add_ps(_mm512_set1_ps(job->gain.start[side]),
                                _mm512_mul_ps(_mm512_set1_ps(job->gain.slope[side]), numbers));
    _mm512_storeu_ps(mix, _mm512_add_ps(_mm512_loadu_ps(mix), _mm512_mul_ps(samples, gain)));
}

#endif

#endif
