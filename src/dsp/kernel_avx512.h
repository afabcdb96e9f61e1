/* What the files of the AVX-512 kernel share. */
#ifndef EAR_DSP_KERNEL_AVX512_H
#define EAR_DSP_KERNEL_AVX512_H

#include "dsp/kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define LANES EAR_AVX512_FRAMES

/* Inlining gives each method and channel count a loop of its own, with no branch inside. */
#define KERNEL_PART EAR_TARGET(EAR_AVX512_TARGET) static EAR_ALWAYS_INLINE

/* ear_mix_avx512, for EAR_READ_QUICK. */
void ear_mix_avx512_quick(const ear_mix_job *job, uint32_t to);

KERNEL_PART __m512i lane_numbers(void) {
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/* Work that would change nothing is left out: a ramp with no slope, and a side with no gain. */
typedef struct gain_work {
    bool ramps;
    bool has_right;
} gain_work;

KERNEL_PART gain_work gain_work_of(const ear_gain_ramp *gain) {
    bool ramps = gain->slope[0] != 0 || gain->slope[1] != 0;
    return (gain_work){ramps, ramps || gain->start[1] != 0};
}

KERNEL_PART void add_to_side(const ear_mix_job *job, int side, size_t frame, __m512 samples,
                             const __m512 *numbers) {
    float *mix = job->sides[side] + frame;
    __m512 gain = _mm512_set1_ps(job->gain.start[side]);
    if (numbers) {
        gain = _mm512_add_ps(gain, _mm512_mul_ps(_mm512_set1_ps(job->gain.slope[side]), *numbers));
    }
    _mm512_storeu_ps(mix, _mm512_add_ps(_mm512_loadu_ps(mix), _mm512_mul_ps(samples, gain)));
}

/* `numbers` counts the frames from the job's first. It is moved on if it is needed. */
KERNEL_PART void add_to_sides(const ear_mix_job *job, gain_work work, size_t frame, __m512 left,
                              __m512 right, __m512 *numbers) {
    if (work.ramps) {
        add_to_side(job, 0, frame, left, numbers);
        add_to_side(job, 1, frame, right, numbers);
        *numbers = _mm512_add_ps(*numbers, _mm512_set1_ps(LANES));
        return;
    }
    add_to_side(job, 0, frame, left, NULL);
    if (work.has_right) {
        add_to_side(job, 1, frame, right, NULL);
    }
}

#endif

#endif
