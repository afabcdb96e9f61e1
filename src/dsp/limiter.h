/* A stereo-linked look-ahead limiter. It turns down smoothly and never clips, and while nothing
 * passes its ceiling it only delays. */
#ifndef EAR_DSP_LIMITER_H
#define EAR_DSP_LIMITER_H

#include "base/memory.h"

/* About -0.2 dBFS. */
#define EAR_LIMITER_CEILING 0.98F

typedef struct ear_limiter ear_limiter;

/* For up to `most_frames` a call, at 8,000 to 384,000 Hz. NULL if the arena failed. */
ear_limiter *ear_limiter_create(ear_arena *arena, uint32_t rate_hz, uint32_t most_frames);

/* The look-ahead: 1 ms, rounded down. */
uint32_t ear_limiter_delay_frames(const ear_limiter *limiter);

/* Audio thread. Works in place on interleaved stereo, which must be finite. */
void ear_limiter_process(ear_limiter *limiter, float *stereo, uint32_t frames);

#endif
