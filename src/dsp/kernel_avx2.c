#include "dsp/kernel.h"

#ifdef EAR_X86_KERNELS

#include <immintrin.h>

#define LANES 8

/* Inlining gives each method and channel count a loop of its own, with no branch inside. */
#define KERNEL_PART EAR_TARGET("avx2") static EAR_ALWAYS_INLINE

KERNEL_PART __m256i load_group(const int16_t *taps) {
    return _mm256_loadu_si256((const __m256i *)taps);
}

KERNEL_PART __m256i multiply_group(const int16_t *window, const int16_t *row) {
    return _mm256_madd_epi16(load_group(window), load_group(row));
}

KERNEL_PART __m256i fold_two(__m256i a, __m256i b) {
    return _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
}

KERNEL_PART __m256i fold_four(const __m256i parts[4]) {
    __m256i a = fold_two(parts[0], parts[1]);
    __m256i b = fold_two(parts[2], parts[3]);
    return _mm256_add_epi32(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
}

/* Lane i of the result is the sum of the lanes of parts[i]. */
KERNEL_PART __m256 sum_each(const __m256i parts[LANES]) {
    __m256i a = fold_four(parts);
    __m256i b = fold_four(parts + 4);
    __m256i crossed = _mm256_permute2x128_si256(a, b, 0x21);
    return _mm256_cvtepi32_ps(_mm256_add_epi32(_mm256_blend_epi32(a, b, 0xF0), crossed));
}

KERNEL_PART __m256 read_copy(const int16_t *plane, uint64_t position) {
    __m128i samples = _mm_loadu_si128((const __m128i *)ear_window_at(plane, position));
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(samples));
}

KERNEL_PART __m256 read_quick(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m256i parts[LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) {
        parts[lane] = multiply_group(ear_window_at(plane, position),
                                     ear_quick_row_at(&job->filter, position));
        position = ear_next_position(position, job->step);
    }
    return sum_each(parts);
}

/* Four frames against their rows, and against the next rows too unless `afters` is NULL. */
KERNEL_PART void multiply_four(const ear_mix_job *job, const int16_t *plane, uint64_t position,
                               __m256i befores[4], __m256i afters[4]) {
    size_t taps = job->filter.taps;
    const int16_t *windows[4];
    const int16_t *rows[4];
#pragma GCC unroll 8
    for (int i = 0; i < 4; i++) {
        windows[i] = ear_window_at(plane, position);
        rows[i] = ear_row_at(&job->filter, position);
        position = ear_next_position(position, job->step);
        befores[i] = multiply_group(windows[i], rows[i]);
        if (afters) {
            afters[i] = multiply_group(windows[i], rows[i] + taps);
        }
    }
    for (size_t tap = EAR_TAP_GROUP; tap < taps; tap += EAR_TAP_GROUP) {
#pragma GCC unroll 8
        for (int i = 0; i < 4; i++) {
            const int16_t *window = windows[i] + tap;
            befores[i] = _mm256_add_epi32(befores[i], multiply_group(window, rows[i] + tap));
            if (afters) {
                afters[i] =
                    _mm256_add_epi32(afters[i], multiply_group(window, rows[i] + taps + tap));
            }
        }
    }
}

KERNEL_PART __m256 read_row(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m256i parts[LANES];
    multiply_four(job, plane, position, parts, NULL);
    multiply_four(job, plane, position + 4 * job->step, parts + 4, NULL);
    return sum_each(parts);
}

KERNEL_PART __m256 blend_weights(const ear_mix_job *job, uint64_t position) {
    __m256i first = _mm256_set1_epi32((int32_t)ear_past_row(&job->filter, position));
    __m256i step = _mm256_set1_epi32((int32_t)ear_past_row(&job->filter, job->step));
    __m256i steps = _mm256_mullo_epi32(step, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    __m256i past =
        _mm256_srli_epi32(_mm256_add_epi32(first, steps), EAR_FRACTION_BITS - EAR_BLEND_BITS);
    return _mm256_mul_ps(_mm256_cvtepi32_ps(past), _mm256_set1_ps(1.0F / (1 << EAR_BLEND_BITS)));
}

KERNEL_PART __m256 read_blended(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m256i befores[LANES];
    __m256i afters[LANES];
    multiply_four(job, plane, position, befores, afters);
    multiply_four(job, plane, position + 4 * job->step, befores + 4, afters + 4);
    __m256 weights = blend_weights(job, position);
    __m256 before = sum_each(befores);
    return _mm256_add_ps(before, _mm256_mul_ps(_mm256_sub_ps(sum_each(afters), before), weights));
}

KERNEL_PART __m256 read_frames(const ear_mix_job *job, ear_read_method method, const int16_t *plane,
                               uint64_t position) {
    switch (method) {
    case EAR_READ_COPY:
        return read_copy(plane, position);
    case EAR_READ_QUICK:
        return read_quick(job, plane, position);
    case EAR_READ_ROW:
        return read_row(job, plane, position);
    default:
        return read_blended(job, plane, position);
    }
}

KERNEL_PART __m256 rise(const ear_mix_job *job, int side, __m256 numbers) {
    return _mm256_mul_ps(_mm256_set1_ps(job->gain.slope[side]), numbers);
}

KERNEL_PART void add_scaled(float *mix, __m256 samples, __m256 gain) {
    _mm256_storeu_ps(mix, _mm256_add_ps(_mm256_loadu_ps(mix), _mm256_mul_ps(samples, gain)));
}

KERNEL_PART void mix_planes(const ear_mix_job *job, ear_read_method method, bool stereo,
                            uint32_t to) {
    uint64_t position = job->position;
    __m256 numbers = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7);
    bool ramps = job->gain.slope[0] != 0 || job->gain.slope[1] != 0;
    for (size_t frame = 0; frame < to; frame += LANES) {
        __m256 left = read_frames(job, method, job->planes[0], position);
        __m256 right = stereo ? read_frames(job, method, job->planes[1], position) : left;
        __m256 left_gain = _mm256_set1_ps(job->gain.start[0]);
        __m256 right_gain = _mm256_set1_ps(job->gain.start[1]);
        if (ramps) {
            left_gain = _mm256_add_ps(left_gain, rise(job, 0, numbers));
            right_gain = _mm256_add_ps(right_gain, rise(job, 1, numbers));
            numbers = _mm256_add_ps(numbers, _mm256_set1_ps(LANES));
        }
        add_scaled(job->sides[0] + frame, left, left_gain);
        add_scaled(job->sides[1] + frame, right, right_gain);
        ear_prefetch(job, job->planes[0], position, to);
        if (stereo) {
            ear_prefetch(job, job->planes[1], position, to);
        }
        position += job->step * LANES;
    }
}

KERNEL_PART void mix_by(const ear_mix_job *restrict job, ear_read_method method, uint32_t to) {
    if (job->planes[1]) {
        mix_planes(job, method, true, to);
    } else {
        mix_planes(job, method, false, to);
    }
}

EAR_TARGET("avx2") void ear_mix_avx2(const ear_mix_job *restrict job, uint32_t to) {
    switch (job->method) {
    case EAR_READ_COPY:
        mix_by(job, EAR_READ_COPY, to);
        break;
    case EAR_READ_QUICK:
        mix_by(job, EAR_READ_QUICK, to);
        break;
    case EAR_READ_ROW:
        mix_by(job, EAR_READ_ROW, to);
        break;
    case EAR_READ_BLENDED:
        mix_by(job, EAR_READ_BLENDED, to);
        break;
    }
}

#endif
