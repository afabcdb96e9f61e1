/* A bare voice for the resampler's tests: samples with silence around them, and a way to play. */
#ifndef EAR_TESTS_DSP_VOICE_H
#define EAR_TESTS_DSP_VOICE_H

#include "dsp/resampler.h"
#include "support/sound.h"

/* Lasts as long as the sandbox. */
ear_resampler *voice_resampler(sandbox *box, ear_simd most);

int64_t voice_step(double ratio);

/* Silence, which may also be read from twice EAR_MAX_REACH before it to as far after. */
int16_t *voice_plane(sandbox *box, size_t frames);

/* A sine at half of full scale, whose phase is 0 at frame 0. It runs on into the margins. */
int16_t *voice_tone(sandbox *box, size_t frames, double cycles_per_frame);

typedef struct voice {
    ear_resampler *resampler;
    const int16_t *plane;
    uint32_t rate_hz;
    int64_t step;
    int64_t position;
} voice;

/* The next frames, as mono at 48 kHz with a full scale of 1. */
sound voice_play(sandbox *box, voice *playing, size_t frames);

#endif
