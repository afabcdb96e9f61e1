/* Echoes, each quieter and duller than the last. */
#ifndef EAR_DSP_DELAY_H
#define EAR_DSP_DELAY_H

#include "base/memory.h"
#include "dsp/planes.h"

typedef struct ear_delay {
    float *ring; /* interleaved */
    uint32_t frames;
    uint32_t position;
    uint32_t tail_frames; /* until the last sound in the ring has come out */
    bool is_ping_pong;
    float feedback;
    float pole;
    float wet;
    float dry;
    float dulled[2];
} ear_delay;

/* These are as in effect.h. */
void ear_delay_init(ear_delay *delay, ear_arena *arena, const float *settings);
bool ear_delay_process(ear_delay *delay, ear_stereo_step *step);

#endif
