/* A value that ramps to each new target. It turns only on the edges of steps, so it splits none. */
#ifndef EAR_MIXER_GLIDE_H
#define EAR_MIXER_GLIDE_H

#include "dsp/planes.h"

/* EAR_RAMP_FRAMES, in whole steps. */
enum {
    EAR_GLIDE_STEPS = (EAR_RAMP_FRAMES + EAR_STEP_FRAMES - 1) / EAR_STEP_FRAMES
};

typedef enum ear_onset {
    EAR_ONSET_JUMP,
    EAR_ONSET_THIS_STEP, /* none of which may have been mixed */
    EAR_ONSET_NEXT_STEP,
} ear_onset;

typedef struct ear_glide {
    float from; /* at the start of this step */
    float to;   /* at its end */
    float target;
    float stride;
    int32_t steps_left; /* after this one */
} ear_glide;

static inline ear_glide ear_steady_glide(float value) {
    return (ear_glide){value, value, value, 0, 0};
}

/* Returns whether it still moves. */
static inline bool ear_glide_next_step(ear_glide *glide) {
    glide->from = glide->to;
    if (glide->steps_left == 0) {
        return false;
    }
    glide->steps_left--;
    glide->to = glide->target - glide->stride * (float)glide->steps_left;
    return true;
}

static inline void ear_glide_aim(ear_glide *glide, float target, ear_onset onset) {
    if (onset == EAR_ONSET_JUMP) {
        *glide = ear_steady_glide(target);
    } else if (target != glide->target) {
        float origin = onset == EAR_ONSET_THIS_STEP ? glide->from : glide->to;
        *glide = (ear_glide){glide->from, origin, target,
                             (target - origin) * (1.0F / EAR_GLIDE_STEPS), EAR_GLIDE_STEPS};
        if (onset == EAR_ONSET_THIS_STEP) {
            ear_glide_next_step(glide);
        }
    }
}

/* So many frames into this step. */
static inline float ear_glide_at(const ear_glide *glide, uint32_t offset) {
    return glide->from + (glide->to - glide->from) * ((float)offset * (1.0F / EAR_STEP_FRAMES));
}

#endif
