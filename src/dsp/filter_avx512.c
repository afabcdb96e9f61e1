/* Two blocks at a time, one in each half of a register. */
#include "dsp/filter_kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define KERNEL_PART static inline __attribute__((always_inline, target(EAR_AVX512_TARGET)))

#define ODD_LANES 0xAAAA
#define ODD_QUARTERS 0xF0F0
#define HIGH_HALF 0xFF00

KERNEL_PART __m512 twice(const float *row) {
    return _mm512_broadcast_f32x8(_mm256_loadu_ps(row));
}

/* The two states take turns along a register, so that swapping them is quick. */
KERNEL_PART __m512 in_turn(float even, float odd) {
    return _mm512_mask_blend_ps(ODD_LANES, _mm512_set1_ps(even), _mm512_set1_ps(odd));
}

KERNEL_PART __m512 swap_neighbours(__m512 x) {
    return _mm512_permute_ps(x, _MM_SHUFFLE(2, 3, 0, 1));
}

/* Quarter by quarter: the sums of a's low half, b's low half, a's high half and b's high half. */
KERNEL_PART __m512 sum_halves(__m512 a, __m512 b) {
    __m512 rest = _mm512_mask_blend_ps(ODD_QUARTERS, b, a);
    __m512 sums = _mm512_add_ps(_mm512_mask_blend_ps(ODD_QUARTERS, a, b),
                                _mm512_shuffle_f32x4(rest, rest, _MM_SHUFFLE(2, 3, 0, 1)));
    sums = _mm512_add_ps(sums, _mm512_permute_ps(sums, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm512_add_ps(sums, swap_neighbours(sums));
}

/* Lanes `first` and `first` + 4, in turn. */
KERNEL_PART __m512 pick_pushes(__m512 sums, int first) {
    return _mm512_permutexvar_ps(_mm512_set1_epi64((int64_t)(first + 4) << 32 | first), sums);
}

KERNEL_PART __m512 respond_to(const __m512 responses[EAR_FILTER_BLOCK], __m512 x, int frame) {
    __m512i lanes = _mm512_mask_blend_epi32(HIGH_HALF, _mm512_set1_epi32(frame),
                                            _mm512_set1_epi32(frame + EAR_FILTER_BLOCK));
    return _mm512_mul_ps(responses[frame], _mm512_permutexvar_ps(lanes, x));
}

KERNEL_PART __m512 respond(const __m512 responses[EAR_FILTER_BLOCK], __m512 x) {
    __m512 sum = respond_to(responses, x, 0);
#pragma GCC unroll 8
    for (int frame = 1; frame < EAR_FILTER_BLOCK; frame++) {
        sum = _mm512_add_ps(sum, respond_to(responses, x, frame));
    }
    return sum;
}

KERNEL_PART __m512 next_state(__m512 own, __m512 push, __m512 turn_own, __m512 turn_other) {
    __m512 sum = _mm512_add_ps(_mm512_add_ps(own, push), _mm512_mul_ps(turn_own, own));
    return _mm512_add_ps(sum, _mm512_mul_ps(turn_other, swap_neighbours(own)));
}

__attribute__((target(EAR_AVX512_TARGET))) void
ear_filter_blocks_avx512(const ear_filter_block *block, float state[2], const float *in, float *out,
                         size_t frames) {
    __m512 responses[EAR_FILTER_BLOCK];
    for (size_t j = 0; j < EAR_FILTER_BLOCK; j++) {
        responses[j] = twice(ear_response_to(block, j));
    }
    __m512 to_band = twice(block->to_state[0]);
    __m512 to_low = twice(block->to_state[1]);
    __m512 from_band = twice(block->from_state[0]);
    __m512 from_low = twice(block->from_state[1]);
    __m512 from_own = _mm512_mask_blend_ps(ODD_LANES, from_band, from_low);
    __m512 from_other = _mm512_mask_blend_ps(ODD_LANES, from_low, from_band);
    __m512 turn_own = in_turn(block->turn[0][0], block->turn[1][1]);
    __m512 turn_other = in_turn(block->turn[0][1], block->turn[1][0]);
    __m512 first = in_turn(state[0], state[1]);
    for (size_t frame = 0; frame < frames; frame += EAR_AVX512_FRAMES) {
        __m512 x = _mm512_loadu_ps(in + frame);
        __m512 sums = sum_halves(_mm512_mul_ps(to_band, x), _mm512_mul_ps(to_low, x));
        __m512 second = next_state(first, pick_pushes(sums, 0), turn_own, turn_other);
        __m512 own = _mm512_mask_blend_ps(HIGH_HALF, first, second);
        first = next_state(second, pick_pushes(sums, EAR_FILTER_BLOCK), turn_own, turn_other);

        __m512 tail = _mm512_add_ps(_mm512_mul_ps(from_own, own),
                                    _mm512_mul_ps(from_other, swap_neighbours(own)));
        _mm512_storeu_ps(out + frame, _mm512_add_ps(respond(responses, x), tail));
    }
    state[0] = _mm512_cvtss_f32(first);
    state[1] = _mm512_cvtss_f32(swap_neighbours(first));
}

#endif
