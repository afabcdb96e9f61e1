/* A small band that plays from text. Any thread. */
#ifndef EAR_TOOLS_SYNTH_BAND_H
#define EAR_TOOLS_SYNTH_BAND_H

#include "synth/synth.h"

#define SYNTH_MAX_PARTS 8

typedef enum synth_instrument {
    SYNTH_STRINGS,
    SYNTH_HARP,
    SYNTH_BASS,
    SYNTH_FLUTE,
    SYNTH_HORN,
    SYNTH_LEAD,
    SYNTH_DRUMS, /* its notes are K, S, H, T and X: kick, snare, hi-hat, tom and cymbal */
} synth_instrument;

/* `steps` has a word for each step: a note such as `F#4` or `Bb2`, several joined by `+`, a `-` to
 * hold the last, or a `.` to rest. A `|` is only for the eye. It repeats to fill the piece. */
typedef struct synth_part {
    synth_instrument instrument;
    double step_beats;
    double level;
    double pan;
    const char *steps;
} synth_part;

typedef struct synth_piece {
    double bpm;
    double beats;
    double tail_s; /* room to ring out. With none, the end rings into the start, as a loop needs */
    synth_part parts[SYNTH_MAX_PARTS];
} synth_piece;

/* In stereo, at the levels that are written, so that layers keep their balance. The caller frees it
 * with g_free. */
synth_sound *synth_perform(const synth_piece *piece);

/* Adds one word of a part to a stereo sound, with its echoes. */
void synth_play(synth_sound *sound, const synth_part *part, const char *word, double at_s,
                double length_s, double beat_s);

#endif
