#include "dsp/kernel.h"

static float dot(const int16_t *window, const int16_t *row, uint32_t taps) {
    int32_t sum = 0;
    /* Left as a loop over whole groups, compilers vectorise this for any processor. */
#pragma GCC unroll 1
    for (size_t tap = 0; tap < (size_t)(taps / EAR_TAP_GROUP) * EAR_TAP_GROUP; tap++) {
        sum += window[tap] * row[tap];
    }
    return (float)sum;
}

static float read_blended(const ear_sinc_filter *filter, const int16_t *window, uint64_t position) {
    const int16_t *row = ear_row_at(filter, position);
    float before = dot(window, row, filter->taps);
    float after = dot(window, row + filter->taps, filter->taps);
    uint32_t past = ear_past_row(filter, position) >> (EAR_FRACTION_BITS - EAR_BLEND_BITS);
    return before + (after - before) * ((float)past * (1.0F / (1 << EAR_BLEND_BITS)));
}

static inline float read_frame(const ear_mix_job *job, const int16_t *plane, uint64_t position) {
    const ear_sinc_filter *filter = &job->filter;
    const int16_t *window = ear_window_at(plane, position);
    switch (job->method) {
    case EAR_READ_QUICK:
        return dot(window, ear_quick_row_at(filter, position), EAR_TAP_GROUP);
    case EAR_READ_ROW:
        return dot(window, ear_row_at(filter, position), filter->taps);
    default:
        return read_blended(filter, window, position);
    }
}

static void copy_to_side(const ear_mix_job *job, int side, int from, int to) {
    const int16_t *plane = job->planes[1] ? job->planes[side] : job->planes[0];
    float start = job->gain.start[side];
    float slope = job->gain.slope[side];
    for (int frame = from; frame < to; frame++) {
        job->sides[side][frame] += (float)plane[frame] * (start + slope * (float)frame);
    }
}

void ear_mix_plain(const ear_mix_job *job, uint32_t from, uint32_t to) {
    if (job->method == EAR_READ_COPY) {
        copy_to_side(job, 0, (int)from, (int)to);
        copy_to_side(job, 1, (int)from, (int)to);
        return;
    }
    const ear_gain_ramp gain = job->gain;
    for (uint32_t frame = from; frame < to; frame++) {
        uint64_t position = job->position + job->step * frame;
        float left = read_frame(job, job->planes[0], position);
        float right = job->planes[1] ? read_frame(job, job->planes[1], position) : left;
        job->sides[0][frame] += left * (gain.start[0] + gain.slope[0] * (float)frame);
        job->sides[1][frame] += right * (gain.start[1] + gain.slope[1] * (float)frame);
    }
}
