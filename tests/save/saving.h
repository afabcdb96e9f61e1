/* Saves for a test's game. They belong to its sandbox. */
#ifndef EAR_TESTS_SAVING_H
#define EAR_TESTS_SAVING_H

#include "engine/game.h"

typedef struct saved {
    unsigned char *bytes;
    size_t length;
} saved;

/* Builds the project, which may use a.wav to d.wav of 4,800 frames each, and starts it afresh. */
void start_project(game *g, const char *project);

/* Gives commands in their text form, with `;` between. */
void give(game *g, const char *commands);

saved save_of(game *g, ear_save_parts parts);

/* The sound of "a" to "d". */
sound song(game *g, char name);

#endif
