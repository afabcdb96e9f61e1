#include "dsp/filter_kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define KERNEL_PART static inline __attribute__((always_inline, target("avx2")))

/* The first state fills the low half of a register, and the second the high half. */
KERNEL_PART __m256 halves(float low, float high) {
    return _mm256_setr_m128(_mm_set1_ps(low), _mm_set1_ps(high));
}

KERNEL_PART __m256 low_and_high(__m256 low, __m256 high) {
    return _mm256_blend_ps(low, high, 0xF0);
}

/* The sum of a's lanes in the low half, and of b's in the high. */
KERNEL_PART __m256 sum_both(__m256 a, __m256 b) {
    __m256 sums = _mm256_add_ps(low_and_high(a, b), _mm256_permute2f128_ps(a, b, 0x21));
    sums = _mm256_add_ps(sums, _mm256_permute_ps(sums, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_add_ps(sums, _mm256_permute_ps(sums, _MM_SHUFFLE(2, 3, 0, 1)));
}

KERNEL_PART __m256 respond(const __m256 responses[EAR_FILTER_BLOCK], const float *in) {
    __m256 sum = _mm256_mul_ps(responses[0], _mm256_broadcast_ss(in));
#pragma GCC unroll 8
    for (size_t j = 1; j < EAR_FILTER_BLOCK; j++) {
        sum = _mm256_add_ps(sum, _mm256_mul_ps(responses[j], _mm256_broadcast_ss(in + j)));
    }
    return sum;
}

__attribute__((target("avx2"))) void ear_filter_blocks_avx2(const ear_filter_block *block,
                                                            float state[2], const float *in,
                                                            float *out, size_t frames) {
    __m256 responses[EAR_FILTER_BLOCK];
    for (size_t j = 0; j < EAR_FILTER_BLOCK; j++) {
        responses[j] = _mm256_loadu_ps(ear_response_to(block, j));
    }
    __m256 from_band = _mm256_loadu_ps(block->from_state[0]);
    __m256 from_low = _mm256_loadu_ps(block->from_state[1]);
    __m256 from_own = low_and_high(from_band, from_low);
    __m256 from_other = low_and_high(from_low, from_band);
    __m256 turn_own = halves(block->turn[0][0], block->turn[1][1]);
    __m256 turn_other = halves(block->turn[0][1], block->turn[1][0]);
    __m256 own = halves(state[0], state[1]);
    for (size_t frame = 0; frame < frames; frame += EAR_FILTER_BLOCK) {
        __m256 x = _mm256_loadu_ps(in + frame);
        __m256 other = _mm256_permute2f128_ps(own, own, 1);
        __m256 tail = _mm256_add_ps(_mm256_mul_ps(from_own, own), _mm256_mul_ps(from_other, other));
        _mm256_storeu_ps(out + frame, _mm256_add_ps(respond(responses, in + frame), tail));

        __m256 push = sum_both(_mm256_mul_ps(_mm256_loadu_ps(block->to_state[0]), x),
                               _mm256_mul_ps(_mm256_loadu_ps(block->to_state[1]), x));
        own = _mm256_add_ps(_mm256_add_ps(own, push), _mm256_mul_ps(turn_own, own));
        own = _mm256_add_ps(own, _mm256_mul_ps(turn_other, other));
    }
    state[0] = _mm256_cvtss_f32(own);
    state[1] = _mm_cvtss_f32(_mm256_extractf128_ps(own, 1));
}

#endif
