#include "dsp/kernel.h"

#ifdef EAR_NEON_KERNELS

#include <arm_neon.h>

#define LANES 4

/* Inlining gives each method and channel count a loop of its own, with no branch inside. */
#define KERNEL_PART static EAR_ALWAYS_INLINE

KERNEL_PART int32x4_t add_group(int32x4_t sum, const int16_t *window, const int16_t *row) {
    int16x8_t early = vld1q_s16(window);
    int16x8_t early_taps = vld1q_s16(row);
    int16x8_t late = vld1q_s16(window + 8);
    int16x8_t late_taps = vld1q_s16(row + 8);
    sum = vmlal_s16(sum, vget_low_s16(early), vget_low_s16(early_taps));
    sum = vmlal_high_s16(sum, early, early_taps);
    sum = vmlal_s16(sum, vget_low_s16(late), vget_low_s16(late_taps));
    return vmlal_high_s16(sum, late, late_taps);
}

/* Lane i of the result is the sum of the lanes of parts[i]. */
KERNEL_PART float32x4_t sum_each(const int32x4_t parts[LANES]) {
    return vcvtq_f32_s32(
        vpaddq_s32(vpaddq_s32(parts[0], parts[1]), vpaddq_s32(parts[2], parts[3])));
}

KERNEL_PART uint32x4_t lane_numbers(void) {
    static const uint32_t numbers[LANES] = {0, 1, 2, 3};
    return vld1q_u32(numbers);
}

KERNEL_PART float32x4_t read_copy(const int16_t *plane, uint64_t position) {
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(ear_window_at(plane, position))));
}

KERNEL_PART float32x4_t read_quick(const ear_mix_job *job, const int16_t *plane,
                                   uint64_t position) {
    int32x4_t parts[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++, position += job->step) {
        parts[lane] = add_group(vdupq_n_s32(0), ear_window_at(plane, position),
                                ear_quick_row_at(&job->filter, position));
    }
    return sum_each(parts);
}

KERNEL_PART float32x4_t blend_weights(const ear_mix_job *job, uint64_t position) {
    uint32x4_t past = vmlaq_n_u32(vdupq_n_u32(ear_past_row(&job->filter, position)), lane_numbers(),
                                  ear_past_row(&job->filter, job->step));
    return vmulq_n_f32(vcvtq_f32_u32(vshrq_n_u32(past, EAR_FRACTION_BITS - EAR_BLEND_BITS)),
                       1.0F / (1 << EAR_BLEND_BITS));
}

/* The frames go through the taps side by side, so that no sum waits for its last product. */
KERNEL_PART float32x4_t read_rows(const ear_mix_job *job, bool blends, const int16_t *plane,
                                  uint64_t position) {
    size_t taps = job->filter.taps;
    const int16_t *windows[LANES];
    const int16_t *rows[LANES];
    int32x4_t befores[LANES];
    int32x4_t afters[LANES];
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) {
        windows[lane] = ear_window_at(plane, position + job->step * lane);
        rows[lane] = ear_row_at(&job->filter, position + job->step * lane);
        befores[lane] = afters[lane] = vdupq_n_s32(0);
    }
    for (size_t tap = 0; tap < taps; tap += EAR_TAP_GROUP) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            befores[lane] = add_group(befores[lane], windows[lane] + tap, rows[lane] + tap);
            if (blends) {
                afters[lane] =
                    add_group(afters[lane], windows[lane] + tap, rows[lane] + taps + tap);
            }
        }
    }
    float32x4_t before = sum_each(befores);
    if (!blends) {
        return before;
    }
    return vaddq_f32(before,
                     vmulq_f32(vsubq_f32(sum_each(afters), before), blend_weights(job, position)));
}

KERNEL_PART float32x4_t read_frames(const ear_mix_job *job, ear_read_method method,
                                    const int16_t *plane, uint64_t position) {
    switch (method) {
    case EAR_READ_COPY:
        return read_copy(plane, position);
    case EAR_READ_QUICK:
        return read_quick(job, plane, position);
    default:
        return read_rows(job, method == EAR_READ_BLENDED, plane, position);
    }
}

KERNEL_PART void add_to_side(const ear_mix_job *job, int side, size_t frame, float32x4_t samples,
                             float32x4_t numbers) {
    float *mix = job->sides[side] + frame;
    float32x4_t gain =
        vaddq_f32(vdupq_n_f32(job->gain.start[side]), vmulq_n_f32(numbers, job->gain.slope[side]));
    vst1q_f32(mix, vaddq_f32(vld1q_f32(mix), vmulq_f32(samples, gain)));
}

KERNEL_PART void mix_planes(const ear_mix_job *job, ear_read_method method, bool stereo,
                            uint32_t to) {
    uint64_t position = job->position;
    float32x4_t numbers = vcvtq_f32_u32(lane_numbers());
    for (size_t frame = 0; frame < to; frame += LANES) {
        float32x4_t left = read_frames(job, method, job->planes[0], position);
        float32x4_t right = stereo ? read_frames(job, method, job->planes[1], position) : left;
        add_to_side(job, 0, frame, left, numbers);
        add_to_side(job, 1, frame, right, numbers);
        ear_prefetch(job, job->planes[0], position, to);
        if (stereo) {
            ear_prefetch(job, job->planes[1], position, to);
        }
        numbers = vaddq_f32(numbers, vdupq_n_f32(LANES));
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

void ear_mix_neon(const ear_mix_job *job, uint32_t to) {
    /* No store to the sides can change a copy, so its fields stay in registers. */
    const ear_mix_job own = *job;
    switch (own.method) {
    case EAR_READ_COPY:
        mix_by(&own, EAR_READ_COPY, to);
        break;
    case EAR_READ_QUICK:
        mix_by(&own, EAR_READ_QUICK, to);
        break;
    case EAR_READ_ROW:
        mix_by(&own, EAR_READ_ROW, to);
        break;
    case EAR_READ_BLENDED:
        mix_by(&own, EAR_READ_BLENDED, to);
        break;
    }
}

#endif
