/* Turns buses down while others sound. Several ducks of one bus add their decibels. */
#ifndef EAR_MIXER_DUCKS_H
#define EAR_MIXER_DUCKS_H

#include "bank/bank.h"
#include "base/memory.h"

typedef struct ear_ducked_bus {
    bool has_voice; /* the caller sets these two in each step, for the bus alone */
    bool is_off;
    float gain_from; /* what ducking does at the start of this step, and at its end */
    float gain_to;
    double volume_db;
    double *depths; /* of each of its ducks, from 0 to 1 */
} ear_ducked_bus;

typedef struct ear_ducks {
    const ear_bank *bank;
    ear_ducked_bus *buses;
} ear_ducks;

void ear_ducks_init(ear_ducks *ducks, ear_arena *arena, const ear_bank *bank);

/* Works out the next step's gains from what was heard in this one. */
void ear_ducks_next_step(ear_ducks *ducks);

void ear_ducks_take_over(ear_ducks *ducks, const ear_ducks *old, const uint32_t *buses);

#endif
