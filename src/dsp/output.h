/* From steps of the mix to the host's blocks: rate conversion, then the limiter, so that nothing
 * passes 0 dBFS at any rate. The bytes do not depend on the size of the blocks. */
#ifndef EAR_DSP_OUTPUT_H
#define EAR_DSP_OUTPUT_H

#include "base/memory.h"

typedef struct ear_output_stage ear_output_stage;

/* Mixes the next EAR_STEP_FRAMES, and points `planes` at them until the next call. */
typedef void (*ear_step_source)(void *user, const float *planes[2]);

/* For 8,000 to 384,000 Hz. NULL if the arena failed. */
ear_output_stage *ear_output_create(ear_arena *arena, uint32_t rate_hz);

/* How many output frames come before the mix's frame 0. At most 1 ms at 48 kHz. */
uint32_t ear_output_delay_frames(const ear_output_stage *stage);

/* Audio thread. Fills interleaved stereo, and asks for a step only when it needs one. At 48 kHz,
 * once n frames have been pulled, exactly ceil(n / EAR_STEP_FRAMES) steps have been asked for. */
void ear_output_pull(ear_output_stage *stage, ear_step_source source, void *user, float *stereo,
                     size_t frames);

#endif
