#include "dsp/filter_kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define KERNEL_PART EAR_TARGET(EAR_AVX512_TARGET) static EAR_ALWAYS_INLINE

typedef struct filters {
    __m512 direct;
    __m512 from_band;
    __m512 from_low;
    __m512 damping;
    __m512 across;
    __m512 pull;
    __m512 band;
    __m512 low;
} filters;

/* Eight rows of eight, in each half of the registers. Each round deals two rows into two others. */
KERNEL_PART void transpose(__m512 rows[8]) {
    __m512i firsts = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27);
    __m512i lasts = _mm512_add_epi32(firsts, _mm512_set1_epi32(4));
#pragma GCC unroll 3
    for (size_t round = 0; round < 3; round++) {
        __m512 dealt[8];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            dealt[2 * i] = _mm512_permutex2var_ps(rows[i], firsts, rows[i + 4]);
            dealt[2 * i + 1] = _mm512_permutex2var_ps(rows[i], lasts, rows[i + 4]);
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            rows[i] = dealt[i];
        }
    }
}

KERNEL_PART __m512 run_frame(filters *all, __m512 in) {
    __m512 band = all->band;
    __m512 low = all->low;
    __m512 rest = _mm512_sub_ps(in, low);
    all->band = _mm512_add_ps(_mm512_sub_ps(band, _mm512_mul_ps(all->damping, band)),
                              _mm512_mul_ps(all->across, rest));
    all->low = _mm512_add_ps(_mm512_add_ps(low, _mm512_mul_ps(all->across, band)),
                             _mm512_mul_ps(all->pull, rest));
    __m512 tail =
        _mm512_add_ps(_mm512_mul_ps(all->from_band, band), _mm512_mul_ps(all->from_low, low));
    return _mm512_add_ps(_mm512_mul_ps(all->direct, in), tail);
}

KERNEL_PART void run_eight(const ear_filter_group *group, filters *all, size_t frame) {
    __m512 rows[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        rows[i] = _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(group->in[i] + frame)),
                                     _mm256_loadu_ps(group->in[i + 8] + frame), 1);
    }
    transpose(rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        rows[i] = run_frame(all, rows[i]);
    }
    transpose(rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        _mm256_storeu_ps(group->out[i] + frame, _mm512_castps512_ps256(rows[i]));
        _mm256_storeu_ps(group->out[i + 8] + frame, _mm512_extractf32x8_ps(rows[i], 1));
    }
}

KERNEL_PART __m512 flush(__m512 x) {
    __mmask16 stays = _mm512_cmp_ps_mask(_mm512_abs_ps(x), _mm512_set1_ps(EAR_FLUSHED), _CMP_GT_OQ);
    return _mm512_maskz_mov_ps(stays, x);
}

EAR_TARGET(EAR_AVX512_TARGET) void ear_filter_group_avx512(ear_filter_group *group, size_t frames) {
    filters all = {_mm512_loadu_ps(group->direct),   _mm512_loadu_ps(group->from_band),
                   _mm512_loadu_ps(group->from_low), _mm512_loadu_ps(group->damping),
                   _mm512_loadu_ps(group->across),   _mm512_loadu_ps(group->pull),
                   _mm512_loadu_ps(group->band),     _mm512_loadu_ps(group->low)};
    for (size_t first = 0; first < frames; first += EAR_FILTER_RUN_FRAMES) {
        for (size_t frame = first; frame < first + EAR_FILTER_RUN_FRAMES; frame += 8) {
            run_eight(group, &all, frame);
        }
        all.band = flush(all.band);
        all.low = flush(all.low);
    }
    _mm512_storeu_ps(group->band, all.band);
    _mm512_storeu_ps(group->low, all.low);
}

#endif
