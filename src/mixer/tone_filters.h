/* The low-pass and high-pass of a voice or a bus. One that is open is not run. */
#ifndef EAR_MIXER_TONE_FILTERS_H
#define EAR_MIXER_TONE_FILTERS_H

#include "dsp/filter.h"
#include "mixer/glide.h"
#include "mixer/mixer.h"

typedef struct ear_tuned_filter {
    float octaves;
    ear_filter filter;
} ear_tuned_filter;

/* In a step in which its corner moves, the old filter runs on and fades into the new. */
typedef struct ear_gliding_filter {
    ear_glide octaves;
    ear_tuned_filter current;
    ear_tuned_filter leaving;
} ear_gliding_filter;

typedef struct ear_tone_filters {
    ear_gliding_filter passes[2]; /* low, then high */
} ear_tone_filters;

static inline bool ear_tone_is_open(ear_tone tone) {
    return tone.lowpass_octaves >= EAR_OPEN_LOWPASS_OCTAVES &&
           tone.highpass_octaves <= EAR_OPEN_HIGHPASS_OCTAVES;
}

/* They start open. */
void ear_tone_filters_init(ear_tone_filters *filters);

void ear_tone_filters_aim(ear_tone_filters *filters, ear_tone tone, ear_onset onset);

/* Returns false once both are open, and will stay so. */
bool ear_tone_filters_next_step(ear_tone_filters *filters);

typedef struct ear_tone_job {
    ear_tone_filters *filters;
    float *planes[2]; /* the second is NULL for mono */
} ear_tone_job;

/* In place, on frames that begin at `offset` in the step. The jobs have up to EAR_FILTER_LANES
 * planes in all, and `spare` has as many. */
void ear_tone_filters_run(ear_simd simd, const ear_tone_job *jobs, size_t count,
                          ear_stereo_step *spare, uint32_t offset, uint32_t frames);

bool ear_tone_filters_ring(const ear_tone_filters *filters);

/* Forgets the sound so far, in place of running. */
void ear_tone_filters_clear(ear_tone_filters *filters);

#endif
