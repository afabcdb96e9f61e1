/* What every engine is given to play: looping mono tones, each voice at a pitch of its own. */
#ifndef EAR_BENCH_WORKLOAD_H
#define EAR_BENCH_WORKLOAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WORKLOAD_VOICES 256
#define WORKLOAD_CLIPS 64
#define WORKLOAD_OUTPUT_HZ 48000
#define WORKLOAD_BLOCK_FRAMES 256

/* Low enough that the sum never reaches a limiter. */
#define WORKLOAD_VOLUME_DB (-44.0)

typedef struct workload_voice {
    uint32_t clip;
    double pitch; /* a ratio */
    double start_s;
} workload_voice;

typedef struct workload {
    uint32_t clip_rate_hz; /* also each clip's length in frames */
    int16_t *clips[WORKLOAD_CLIPS];
    workload_voice voices[WORKLOAD_VOICES];
} workload;

/* 44.1 kHz at pitches from 0.8 to 1.25, or else 48 kHz at a pitch of 1. The caller frees it. */
workload *workload_new(bool resampled);
void workload_free(workload *load);

/* How many voices can be found, near their due level, in a second of interleaved stereo. */
uint32_t workload_count_audible(const workload *load, const float *stereo);

#endif
