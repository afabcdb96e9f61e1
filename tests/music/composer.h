/* Music made at random. */
#ifndef EAR_TESTS_COMPOSER_H
#define EAR_TESTS_COMPOSER_H

#include "music/band.h"
#include "playback/dice.h"

#define CUE_COUNT 6

typedef struct cue {
    int at;
    int length;
} cue;

/* Writes t.yaml, whose keys are K0 and up. Some cues run past the end of two bars. */
void write_timeline(sandbox *box, GRand *dice, cue cues[CUE_COUNT]);

/* Keys for music_project: switches that follow `s` and `t`. It needs t.yaml and the pieces. */
const char *random_music(sandbox *box, GRand *dice);
void save_pieces(sandbox *box);

#endif
