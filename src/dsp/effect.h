/* A built-in effect of any kind. All but its creation suits the audio thread, and every instruction
 * set gives the same bits. */
#ifndef EAR_DSP_EFFECT_H
#define EAR_DSP_EFFECT_H

#include "base/memory.h"
#include "dsp/effect_kinds.h"
#include "dsp/planes.h"

typedef struct ear_effect ear_effect;

/* `settings` has an allowed value for each of the kind's. The processor must have `simd`. The
 * effect lives in the arena; NULL if that failed. */
ear_effect *ear_effect_create(ear_arena *arena, ear_effect_kind kind, const float *settings,
                              ear_simd simd);

/* Works in place on finite samples. Returns whether it still has a tail. If not, it need not be
 * called again until there is sound. */
bool ear_effect_process(ear_effect *effect, ear_stereo_step *step);

/* Tells it of the silence that it was spared, before it is called again. */
void ear_effect_rest(ear_effect *effect, int64_t frames);

#endif
