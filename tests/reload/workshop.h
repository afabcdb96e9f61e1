/* A game whose project is rebuilt under it. */
#ifndef EAR_TESTS_WORKSHOP_H
#define EAR_TESTS_WORKSHOP_H

#include "engine/game.h"

/* Cooks the project, and puts the bank in place of the game's as `earshot build` does. */
void workshop_build(game *g, const char *project);

/* That, and ear_reload_bank. */
void workshop_reload(game *g, const char *project);

/* Gives commands that are separated by `;`. */
void workshop_command(game *g, const char *commands);

/* The audio and one of many editions of a project that uses most of the language. */
void workshop_write_audio(game *g);
const char *workshop_edition(game *g, GRand *random);

/* One random command for that project. It may name what the edition lacks. */
void workshop_act(game *g, GRand *random);

#endif
