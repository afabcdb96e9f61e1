#include "dsp/kernel_avx512.h"

#ifdef EAR_X86_KERNELS

KERNEL_PART __m256i load_group(const int16_t *taps) {
    return _mm256_loadu_si256((const __m256i *)taps);
}

KERNEL_PART __m512i fold_two(__m512i a, __m512i b) {
    return _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
}

KERNEL_PART __m512i fold_four(const __m512i parts[4]) {
    __m512i a = fold_two(parts[0], parts[1]);
    __m512i b = fold_two(parts[2], parts[3]);
    return _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
}

KERNEL_PART __m512 read_copy(const int16_t *plane, uint64_t position) {
    return _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(load_group(ear_window_at(plane, position))));
}

/* A register holds two groups, so a row with an odd number begins with one alone. */
KERNEL_PART __m512i begin_row(const int16_t *window, const int16_t *row, size_t odd_taps) {
    return odd_taps ? _mm512_zextsi256_si512(_mm256_madd_epi16(load_group(window), load_group(row)))
                    : _mm512_setzero_si512();
}

/* Four frames against their rows, and against the next rows too unless `after` is NULL. Each
 * quarter of a result has a part of each frame's sum. */
KERNEL_PART void multiply_four(const ear_mix_job *job, const int16_t *plane, uint64_t position,
                               __m512i *before, __m512i *after) {
    size_t taps = job->filter.taps;
    size_t odd_taps = taps % (2 * EAR_TAP_GROUP);
    const int16_t *windows[4];
    const int16_t *rows[4];
    __m512i befores[4];
    __m512i afters[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        windows[i] = ear_window_at(plane, position);
        rows[i] = ear_row_at(&job->filter, position);
        position = ear_next_position(position, job->step);
        befores[i] = begin_row(windows[i], rows[i], odd_taps);
        afters[i] = begin_row(windows[i], rows[i] + taps, after ? odd_taps : 0);
    }
    for (size_t tap = odd_taps; tap < taps; tap += 2 * EAR_TAP_GROUP) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            __m512i window = _mm512_loadu_si512(windows[i] + tap);
            befores[i] = _mm512_dpwssd_epi32(befores[i], window, _mm512_loadu_si512(rows[i] + tap));
            if (after) {
                afters[i] = _mm512_dpwssd_epi32(afters[i], window,
                                                _mm512_loadu_si512(rows[i] + taps + tap));
            }
        }
    }
    *before = fold_four(befores);
    if (after) {
        *after = fold_four(afters);
    }
}

KERNEL_PART __m512i fold_quarters(__m512i a, __m512i b) {
    return _mm512_add_epi32(_mm512_shuffle_i32x4(a, b, _MM_SHUFFLE(2, 0, 2, 0)),
                            _mm512_shuffle_i32x4(a, b, _MM_SHUFFLE(3, 1, 3, 1)));
}

/* Quarter i of the result is the sum of the quarters of fours[i]. */
KERNEL_PART __m512 sum_quarters(const __m512i fours[4]) {
    return _mm512_cvtepi32_ps(
        fold_quarters(fold_quarters(fours[0], fours[1]), fold_quarters(fours[2], fours[3])));
}

KERNEL_PART __m512 read_row(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m512i fours[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        multiply_four(job, plane, position + 4 * i * job->step, &fours[i], NULL);
    }
    return sum_quarters(fours);
}

KERNEL_PART __m512 blend_weights(const ear_mix_job *job, uint64_t position) {
    __m512i first = _mm512_set1_epi32((int32_t)ear_past_row(&job->filter, position));
    __m512i step = _mm512_set1_epi32((int32_t)ear_past_row(&job->filter, job->step));
    __m512i past =
        _mm512_srli_epi32(_mm512_add_epi32(first, _mm512_mullo_epi32(step, lane_numbers())),
                          EAR_FRACTION_BITS - EAR_BLEND_BITS);
    return _mm512_mul_ps(_mm512_cvtepi32_ps(past), _mm512_set1_ps(1.0F / (1 << EAR_BLEND_BITS)));
}

KERNEL_PART __m512 read_blended(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m512i befores[4];
    __m512i afters[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        multiply_four(job, plane, position + 4 * i * job->step, &befores[i], &afters[i]);
    }
    __m512 before = sum_quarters(befores);
    __m512 rise = _mm512_sub_ps(sum_quarters(afters), before);
    return _mm512_add_ps(before, _mm512_mul_ps(rise, blend_weights(job, position)));
}

KERNEL_PART __m512 read_frames(const ear_mix_job *job, ear_read_method method, const int16_t *plane,
                               uint64_t position) {
    switch (method) {
    case EAR_READ_COPY:
        return read_copy(plane, position);
    case EAR_READ_ROW:
        return read_row(job, plane, position);
    default:
        return read_blended(job, plane, position);
    }
}

KERNEL_PART void mix_planes(const ear_mix_job *job, ear_read_method method, bool stereo,
                            uint32_t to) {
    uint64_t position = job->position;
    gain_work work = gain_work_of(&job->gain);
    __m512 numbers = _mm512_cvtepi32_ps(lane_numbers());
    for (size_t frame = 0; frame < to; frame += LANES) {
        __m512 left = read_frames(job, method, job->planes[0], position);
        __m512 right = stereo ? read_frames(job, method, job->planes[1], position) : left;
        add_to_sides(job, work, frame, left, right, &numbers);
        ear_prefetch(job, job->planes[0], position, to);
        if (stereo) {
            ear_prefetch(job, job->planes[1], position, to);
        }
        position += job->step * LANES;
    }
}

KERNEL_PART void mix_by(const ear_mix_job *job, ear_read_method method, uint32_t to) {
    if (job->planes[1]) {
        mix_planes(job, method, true, to);
    } else {
        mix_planes(job, method, false, to);
    }
}

KERNEL_PART void blend_with(ear_mix_job job, uint32_t taps, uint32_t to) {
    job.filter.taps = taps;
    mix_by(&job, EAR_READ_BLENDED, to);
}

/* The lengths up to an octave's rise are unrolled. */
KERNEL_PART void mix_blended(const ear_mix_job *job, uint32_t to) {
    switch (job->filter.taps) {
    case 32:
        blend_with(*job, 32, to);
        break;
    case 48:
        blend_with(*job, 48, to);
        break;
    case 64:
        blend_with(*job, 64, to);
        break;
    default:
        blend_with(*job, job->filter.taps, to);
    }
}

EAR_TARGET(EAR_AVX512_TARGET) void ear_mix_avx512(const ear_mix_job *job, uint32_t to) {
    /* Vector stores may alias anything, so only a copy of the job can stay in registers. */
    const ear_mix_job own = *job;
    switch (own.method) {
    case EAR_READ_COPY:
        mix_by(&own, EAR_READ_COPY, to);
        break;
    case EAR_READ_QUICK:
        ear_mix_avx512_quick(job, to);
        break;
    case EAR_READ_ROW:
        mix_by(&own, EAR_READ_ROW, to);
        break;
    case EAR_READ_BLENDED:
        mix_blended(job, to);
        break;
    }
}

#endif
