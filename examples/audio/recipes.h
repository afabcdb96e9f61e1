/* Each example's audio, synthesised so that the repository holds none. */
#ifndef EAR_EXAMPLES_RECIPES_H
#define EAR_EXAMPLES_RECIPES_H

#include "common/diagnostics.h"
#include "synth/synth.h"

typedef struct studio {
    const char *folder; /* the project, whose text files are already there */
    diagnostics *errors;
} studio;

/* Times are in the unit that its file uses. */
typedef struct written_cue {
    double at;
    double length; /* 0 for none */
    char key[16];
    char data[128];
} written_cue;

/* Writes the sound into the project under a name made as by printf, and frees it. */
void studio_save(studio *at, synth_sound *sound, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The written_cues of one of the project's timelines, so that audio can be made to fit them. It
 * reads only the plain layout that the examples use. The caller owns the array. */
GArray *studio_read_cues(studio *at, const char *name);

void make_walk(studio *at);
void make_levels(studio *at);
void make_rpg(studio *at);
void make_adaptive(studio *at);
void make_rhythm(studio *at);

#endif
