/* A straight line between two levels. It is computed from its origin, so it never drifts. */
#ifndef EAR_MIXER_RAMP_H
#define EAR_MIXER_RAMP_H

#include "base/clock.h"

typedef struct ear_ramp {
    int64_t start_frame;
    int64_t end_frame;
    float from;
    float to;
} ear_ramp;

static inline ear_ramp ear_level_ramp(float level) {
    return (ear_ramp){-EAR_NEVER, -EAR_NEVER, level, level};
}

static inline float ear_ramp_at(const ear_ramp *ramp, int64_t frame) {
    if (frame >= ramp->end_frame) {
        return ramp->to;
    }
    if (frame <= ramp->start_frame) {
        return ramp->from;
    }
    float part = (float)(frame - ramp->start_frame) / (float)(ramp->end_frame - ramp->start_frame);
    return ramp->from + (ramp->to - ramp->from) * part;
}

/* Heads for a new level from wherever it has got to. */
static inline void ear_ramp_towards(ear_ramp *ramp, float level, int64_t frame, int64_t frames) {
    *ramp = (ear_ramp){frame, frame + frames, ear_ramp_at(ramp, frame), level};
}

/* The first frame after this one at which its slope changes, or EAR_NEVER. */
static inline int64_t ear_ramp_corner(const ear_ramp *ramp, int64_t frame) {
    if (frame >= ramp->end_frame) {
        return EAR_NEVER;
    }
    return frame < ramp->start_frame ? ramp->start_frame : ramp->end_frame;
}

#endif
