/* What every engine is given to play: looping mono tones, each on an object of its own. */
#ifndef EAR_BENCH_WORKLOAD_H
#define EAR_BENCH_WORKLOAD_H

#include "bench.h"

#define WORKLOAD_MOST_VOICES 1024
#define WORKLOAD_CLIPS 64
#define WORKLOAD_CLIP_PEAK 0.5
#define WORKLOAD_OUTPUT_HZ 48000
#define WORKLOAD_BLOCK_FRAMES 256
#define WORKLOAD_LOWPASS_HZ 5000

typedef enum workload_kind {
    WORKLOAD_PITCHED,     /* 44.1 kHz, at pitches from 0.8 to 1.25 */
    WORKLOAD_LOW_PASSED,  /* the same, each through a low-pass */
    WORKLOAD_UNPITCHED,   /* 48 kHz at a pitch of 1, which needs no resampling */
    WORKLOAD_FAR_PITCHED, /* 44.1 kHz, from an octave down to an octave up */
} workload_kind;

typedef struct workload_voice {
    uint32_t clip;
    double pitch; /* a ratio */
    double start_s;
    double hz; /* as heard */
} workload_voice;

typedef struct workload {
    workload_kind kind;
    double volume_db;
    uint32_t clip_rate_hz; /* also each clip's length in frames */
    uint32_t clip_count;
    uint32_t voice_count;
    int16_t *clips[WORKLOAD_CLIPS];
    workload_voice voices[WORKLOAD_MOST_VOICES];
} workload;

/* The caller frees these. */
workload *workload_new(workload_kind kind, uint32_t voices);
workload *workload_new_tone(double hz, double pitch);
void workload_free(workload *load);

/* How many voices are at their due level in a second of stereo, played from 1 m straight ahead. */
uint32_t workload_count_audible(const workload *load, const float *stereo);

#endif
