#include "dsp/kernel.h"

#if defined(EAR_X86_KERNELS) || defined(EAR_WASM_KERNELS)

#include <emmintrin.h>

#define LANES 4

/* Inlining gives each method and channel count a loop of its own, with no branch inside. */
#define KERNEL_PART static EAR_ALWAYS_INLINE

KERNEL_PART __m128i load_eight(const int16_t *samples) {
    return _mm_loadu_si128((const __m128i *)samples);
}

/* Rows are aligned, which lets the multiply load them itself. */
KERNEL_PART __m128i multiply_group(const int16_t *window, const int16_t *row) {
    const __m128i *halves = (const __m128i *)row;
    return _mm_add_epi32(_mm_madd_epi16(load_eight(window), halves[0]),
                         _mm_madd_epi16(load_eight(window + 8), halves[1]));
}

KERNEL_PART __m128i fold_two(__m128i a, __m128i b) {
    return _mm_add_epi32(_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
}

/* Lane i of the result is the sum of the lanes of parts[i]. */
KERNEL_PART __m128 sum_each(const __m128i parts[LANES]) {
    __m128i a = fold_two(parts[0], parts[1]);
    __m128i b = fold_two(parts[2], parts[3]);
    return _mm_cvtepi32_ps(_mm_add_epi32(_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)));
}

KERNEL_PART __m128 read_copy(const int16_t *plane, uint64_t position) {
    __m128i samples = _mm_loadl_epi64((const __m128i *)ear_window_at(plane, position));
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(samples, samples), 16));
}

KERNEL_PART __m128 read_quick(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m128i parts[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        parts[lane] = multiply_group(ear_window_at(plane, position),
                                     ear_quick_row_at(&job->filter, position));
        position = ear_next_position(position, job->step);
    }
    return sum_each(parts);
}

KERNEL_PART __m128 read_row(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m128i parts[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++, position += job->step) {
        const int16_t *window = ear_window_at(plane, position);
        const int16_t *row = ear_row_at(&job->filter, position);
        __m128i sum = multiply_group(window, row);
        for (size_t tap = EAR_TAP_GROUP; tap < job->filter.taps; tap += EAR_TAP_GROUP) {
            sum = _mm_add_epi32(sum, multiply_group(window + tap, row + tap));
        }
        parts[lane] = sum;
    }
    return sum_each(parts);
}

KERNEL_PART __m128 blend_weights(const ear_mix_job *job, uint64_t position) {
    uint32_t step = ear_past_row(&job->filter, job->step);
    __m128i steps = _mm_setr_epi32(0, (int32_t)step, (int32_t)(2 * step), (int32_t)(3 * step));
    __m128i first = _mm_set1_epi32((int32_t)ear_past_row(&job->filter, position));
    __m128i past = _mm_srli_epi32(_mm_add_epi32(first, steps), EAR_FRACTION_BITS - EAR_BLEND_BITS);
    return _mm_mul_ps(_mm_cvtepi32_ps(past), _mm_set1_ps(1.0F / (1 << EAR_BLEND_BITS)));
}

KERNEL_PART __m128 read_blended(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    __m128 weights = blend_weights(job, position);
    size_t taps = job->filter.taps;
    __m128i befores[LANES];
    __m128i afters[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++, position += job->step) {
        const int16_t *window = ear_window_at(plane, position);
        const int16_t *row = ear_row_at(&job->filter, position);
        __m128i before = multiply_group(window, row);
        __m128i after = multiply_group(window, row + taps);
        for (size_t tap = EAR_TAP_GROUP; tap < taps; tap += EAR_TAP_GROUP) {
            before = _mm_add_epi32(before, multiply_group(window + tap, row + tap));
            after = _mm_add_epi32(after, multiply_group(window + tap, row + taps + tap));
        }
        befores[lane] = before;
        afters[lane] = after;
    }
    __m128 before = sum_each(befores);
    return _mm_add_ps(before, _mm_mul_ps(_mm_sub_ps(sum_each(afters), before), weights));
}

KERNEL_PART __m128 read_frames(const ear_mix_job *job, ear_read_method method, const int16_t *plane,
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

KERNEL_PART __m128 rise(const ear_mix_job *job, int side, __m128 numbers) {
    return _mm_mul_ps(_mm_set1_ps(job->gain.slope[side]), numbers);
}

KERNEL_PART void add_scaled(float *mix, __m128 samples, __m128 gain) {
    _mm_storeu_ps(mix, _mm_add_ps(_mm_loadu_ps(mix), _mm_mul_ps(samples, gain)));
}

KERNEL_PART void mix_planes(const ear_mix_job *job, ear_read_method method, bool stereo,
                            uint32_t to) {
    uint64_t position = job->position;
    __m128 numbers = _mm_setr_ps(0, 1, 2, 3);
    bool ramps = job->gain.slope[0] != 0 || job->gain.slope[1] != 0;
    for (size_t frame = 0; frame < to; frame += LANES) {
        __m128 left = read_frames(job, method, job->planes[0], position);
        __m128 right = stereo ? read_frames(job, method, job->planes[1], position) : left;
        __m128 left_gain = _mm_set1_ps(job->gain.start[0]);
        __m128 right_gain = _mm_set1_ps(job->gain.start[1]);
        if (ramps) {
            left_gain = _mm_add_ps(left_gain, rise(job, 0, numbers));
            right_gain = _mm_add_ps(right_gain, rise(job, 1, numbers));
            numbers = _mm_add_ps(numbers, _mm_set1_ps(LANES));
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

void ear_mix_sse2(const ear_mix_job *restrict job, uint32_t to) {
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
