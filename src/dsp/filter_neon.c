#include "dsp/filter_kernel.h"

#ifdef EAR_NEON_KERNELS

#include <arm_neon.h>

#define KERNEL_PART static EAR_ALWAYS_INLINE

/* The four lanes of one register. With two, each runs while the other waits for its last frame. */
typedef struct quartet {
    float32x4_t band;
    float32x4_t low;
    float32x4_t rows[4];
} quartet;

KERNEL_PART void transpose(float32x4_t rows[4]) {
    float32x4_t a = vzip1q_f32(rows[0], rows[2]);
    float32x4_t b = vzip2q_f32(rows[0], rows[2]);
    float32x4_t c = vzip1q_f32(rows[1], rows[3]);
    float32x4_t d = vzip2q_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(a, c);
    rows[1] = vzip2q_f32(a, c);
    rows[2] = vzip1q_f32(b, d);
    rows[3] = vzip2q_f32(b, d);
}

KERNEL_PART float32x4_t times(const float *factors, float32x4_t x) {
    return vmulq_f32(vld1q_f32(factors), x);
}

KERNEL_PART float32x4_t run_frame(const ear_filter_group *group, size_t lane, quartet *four,
                                  float32x4_t in) {
    float32x4_t band = four->band;
    float32x4_t low = four->low;
    float32x4_t rest = vsubq_f32(in, low);
    four->band = vaddq_f32(vsubq_f32(band, times(group->damping + lane, band)),
                           times(group->across + lane, rest));
    four->low = vaddq_f32(vaddq_f32(low, times(group->across + lane, band)),
                          times(group->pull + lane, rest));
    return vaddq_f32(
        times(group->direct + lane, in),
        vaddq_f32(times(group->from_band + lane, band), times(group->from_low + lane, low)));
}

KERNEL_PART void read_four(const ear_filter_group *group, size_t lane, quartet *four,
                           size_t frame) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        four->rows[i] = vld1q_f32(group->in[lane + i] + frame);
    }
    transpose(four->rows);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        four->rows[i] = run_frame(group, lane, four, four->rows[i]);
    }
}

KERNEL_PART void write_four(const ear_filter_group *group, size_t lane, quartet *four,
                            size_t frame) {
    transpose(four->rows);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        vst1q_f32(group->out[lane + i] + frame, four->rows[i]);
    }
}

KERNEL_PART float32x4_t flush(float32x4_t x) {
    uint32x4_t is_kept = vcagtq_f32(x, vdupq_n_f32(EAR_FLUSHED));
    return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(x), is_kept));
}

/* Every lane reads before any writes, since one may write the plane that another reads. */
KERNEL_PART void run_group(ear_filter_group *restrict group, bool has_eight, size_t frames) {
    quartet first = {.band = vld1q_f32(group->band), .low = vld1q_f32(group->low)};
    quartet second = first;
    if (has_eight) {
        second = (quartet){.band = vld1q_f32(group->band + 4), .low = vld1q_f32(group->low + 4)};
    }
    for (size_t run = 0; run < frames; run += EAR_FILTER_RUN_FRAMES) {
        for (size_t frame = run; frame < run + EAR_FILTER_RUN_FRAMES; frame += 4) {
            read_four(group, 0, &first, frame);
            if (has_eight) {
                read_four(group, 4, &second, frame);
            }
            write_four(group, 0, &first, frame);
            if (has_eight) {
                write_four(group, 4, &second, frame);
            }
        }
        first.band = flush(first.band);
        first.low = flush(first.low);
        second.band = flush(second.band);
        second.low = flush(second.low);
    }
    vst1q_f32(group->band, first.band);
    vst1q_f32(group->low, first.low);
    if (has_eight) {
        vst1q_f32(group->band + 4, second.band);
        vst1q_f32(group->low + 4, second.low);
    }
}

void ear_filter_group_neon(ear_filter_group *group, size_t frames) {
    run_group(group, false, frames);
}

void ear_filter_group_neon_twice(ear_filter_group *group, size_t frames) {
    run_group(group, true, frames);
}

#endif
