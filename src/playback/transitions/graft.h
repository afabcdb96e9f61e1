/* A change of case that leads to what is playing already. */
#ifndef EAR_PLAYBACK_TRANSITIONS_GRAFT_H
#define EAR_PLAYBACK_TRANSITIONS_GRAFT_H

#include "playback/play.h"

/* Whether a case, which may be EAR_NONE, comes down to a `silence` or to no case at all. */
bool ear_leads_to_silence(const ear_pass *pass, uint32_t link);

typedef enum ear_grafting {
    EAR_GRAFT_NONE,  /* it leads to something else */
    EAR_GRAFT_LATER, /* the move would disturb a fade that is under way */
    EAR_GRAFT_DONE,
} ear_grafting;

/* If the case at `link` leads to what `*current` is playing, makes that case, and moves the sound
 * under it as it plays. */
ear_grafting ear_graft(ear_pass *pass, ear_run **current, uint32_t link);

#endif
