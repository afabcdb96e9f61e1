/* The ways from one level to another, for fades and curves. */
#ifndef EAR_PLAYBACK_MIX_SHAPES_H
#define EAR_PLAYBACK_MIX_SHAPES_H

#include "mixer/ramp.h"

#include <earshot/commands.h>

/* `part` is from 0 to 1. For power and decibels the levels are amplitudes. */
float ear_shaped(float from, float to, double part, ear_shape shape);

typedef struct ear_fade {
    ear_ramp ramp;
    ear_shape shape;
} ear_fade;

static inline ear_fade ear_level_fade(float level) {
    return (ear_fade){ear_level_ramp(level), EAR_SHAPE_LINEAR};
}

float ear_fade_at(const ear_fade *fade, int64_t frame);

/* Takes over from wherever it has got to. */
static inline void ear_fade_towards(ear_fade *fade, float level, int64_t frame, int64_t frames,
                                    ear_shape shape) {
    *fade = (ear_fade){{frame, frame + frames, ear_fade_at(fade, frame), level}, shape};
}

#endif
