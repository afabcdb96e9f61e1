/* Random projects over the studio's files, and random commands for them. Texts belong to the
 * sandbox. */
#ifndef EAR_TESTS_DICE_H
#define EAR_TESTS_DICE_H

#include "support/sandbox.h"

typedef struct dice {
    sandbox *box;
    GRand *random;
} dice;

/* From 0 to `count` - 1. */
int dice_below(dice d, int count);

const char *dice_project(dice d);
const char *dice_command(dice d);

#endif
