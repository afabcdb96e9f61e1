/* A change of case that leads to what is playing already. */
#ifndef EAR_PLAYBACK_GRAFT_H
#define EAR_PLAYBACK_GRAFT_H

#include "playback/play.h"

/* The node that a case comes down to now, through switches and `event:`. NULL if there is none. */
const ear_bank_node *ear_destination_of(const ear_pass *pass, uint32_t link);

/* If the case at `link` leads to what `*current` is playing, makes that case, moves the sound under
 * it as it plays, and returns true. */
bool ear_graft(ear_pass *pass, ear_run **current, uint32_t link);

#endif
