/* Converts the finished mix from the clock's rate to the output's. The position is an exact ratio
 * of whole numbers, so it never drifts. */
#ifndef EAR_DSP_CONVERTER_H
#define EAR_DSP_CONVERTER_H

#include "base/memory.h"

typedef struct ear_converter ear_converter;

/* For 8,000 to 384,000 Hz. NULL if the arena failed. */
ear_converter *ear_converter_create(ear_arena *arena, uint32_t rate_hz);

/* How many output frames come before the mix's frame 0. */
uint32_t ear_converter_delay_frames(const ear_converter *converter);

/* The most frames that one step gives at a rate. */
uint32_t ear_converter_most_frames(uint32_t rate_hz);

/* Audio thread. Takes EAR_STEP_FRAMES of interleaved stereo, writes every output frame that they
 * complete, likewise interleaved, and returns how many. `in` and `out` may be the same. */
uint32_t ear_converter_process(ear_converter *converter, const float *in, float *out);

#endif
