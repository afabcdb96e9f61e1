/* One built-in effect, run on test signals. */
#ifndef EAR_TESTS_RACK_H
#define EAR_TESTS_RACK_H

#include "dsp/effect.h"
#include "support/spectrum.h"

#define SECOND ((size_t)EAR_CLOCK_HZ)

typedef struct rack {
    ear_effect_kind kind;
    float settings[EAR_MAX_EFFECT_SETTINGS];
    ear_simd simd;
    size_t rang_frames; /* after a run: the end of the last step that said it had a tail */
} rack;

/* With the default settings, and the best instruction set. */
rack rack_of(ear_effect_kind kind);

/* A fresh effect's answer to a stereo sound. */
sound rack_run(sandbox *box, rack *effect, sound in);

/* A click of full scale on both sides, then silence. */
sound rack_click(sandbox *box, size_t frames);

/* The gain, in decibels, of a click's answer at one frequency. */
double rack_gain_db(sound answer, uint32_t channel, double hz);

#endif
