/* Frames within a step over which every gain of a voice is a straight line. */
#ifndef EAR_MIXER_SPAN_H
#define EAR_MIXER_SPAN_H

#include "base/clock.h"

/* What brings a 16-bit sample to a full scale of 1. */
#define EAR_SAMPLE_SCALE (1.0F / 32768)

typedef struct ear_gain_span {
    uint32_t offset;
    uint32_t frames;
    float first[2]; /* the gain of each side, at its first frame and after its last */
    float last[2];
} ear_gain_span;

static inline bool ear_span_is_silent(const ear_gain_span *span) {
    return span->first[0] == 0 && span->first[1] == 0 && span->last[0] == 0 && span->last[1] == 0;
}

#endif
