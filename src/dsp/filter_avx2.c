#include "dsp/filter_kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define KERNEL_PART EAR_TARGET("avx2") static EAR_ALWAYS_INLINE

/* Four rows of four, in each half of the registers. */
KERNEL_PART void transpose(__m256 rows[4]) {
    __m256 a = _mm256_shuffle_ps(rows[0], rows[1], _MM_SHUFFLE(1, 0, 1, 0));
    __m256 b = _mm256_shuffle_ps(rows[0], rows[1], _MM_SHUFFLE(3, 2, 3, 2));
    __m256 c = _mm256_shuffle_ps(rows[2], rows[3], _MM_SHUFFLE(1, 0, 1, 0));
    __m256 d = _mm256_shuffle_ps(rows[2], rows[3], _MM_SHUFFLE(3, 2, 3, 2));
    rows[0] = _mm256_shuffle_ps(a, c, _MM_SHUFFLE(2, 0, 2, 0));
    rows[1] = _mm256_shuffle_ps(a, c, _MM_SHUFFLE(3, 1, 3, 1));
    rows[2] = _mm256_shuffle_ps(b, d, _MM_SHUFFLE(2, 0, 2, 0));
    rows[3] = _mm256_shuffle_ps(b, d, _MM_SHUFFLE(3, 1, 3, 1));
}

KERNEL_PART __m256 times(const float *factors, __m256 x) {
    return _mm256_mul_ps(_mm256_loadu_ps(factors), x);
}

KERNEL_PART __m256 run_frame(const ear_filter_group *group, __m256 *band, __m256 *low, __m256 in) {
    __m256 rest = _mm256_sub_ps(in, *low);
    __m256 tail = _mm256_add_ps(times(group->from_band, *band), times(group->from_low, *low));
    *low =
        _mm256_add_ps(_mm256_add_ps(*low, times(group->across, *band)), times(group->pull, rest));
    *band = _mm256_add_ps(_mm256_sub_ps(*band, times(group->damping, *band)),
                          times(group->across, rest));
    return _mm256_add_ps(times(group->direct, in), tail);
}

KERNEL_PART void run_four(const ear_filter_group *group, __m256 *band, __m256 *low, size_t frame) {
    __m256 rows[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        rows[i] = _mm256_loadu2_m128(group->in[i + 4] + frame, group->in[i] + frame);
    }
    transpose(rows);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        rows[i] = run_frame(group, band, low, rows[i]);
    }
    transpose(rows);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        _mm256_storeu2_m128(group->out[i + 4] + frame, group->out[i] + frame, rows[i]);
    }
}

KERNEL_PART __m256 flush(__m256 x) {
    __m256 size = _mm256_andnot_ps(_mm256_set1_ps(-0.0F), x);
    return _mm256_and_ps(x, _mm256_cmp_ps(size, _mm256_set1_ps(EAR_FLUSHED), _CMP_GT_OQ));
}

EAR_TARGET("avx2") void ear_filter_group_avx2(ear_filter_group *group, size_t frames) {
    __m256 band = _mm256_loadu_ps(group->band);
    __m256 low = _mm256_loadu_ps(group->low);
    for (size_t first = 0; first < frames; first += EAR_FILTER_RUN_FRAMES) {
        for (size_t frame = first; frame < first + EAR_FILTER_RUN_FRAMES; frame += 4) {
            run_four(group, &band, &low, frame);
        }
        band = flush(band);
        low = flush(low);
    }
    _mm256_storeu_ps(group->band, band);
    _mm256_storeu_ps(group->low, low);
}

#endif
