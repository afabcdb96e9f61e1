/* A following switch's change of case. It waits for its media, is settled just before the first
 * sound that it affects, and can still be taken back until its sync point. */
#ifndef EAR_PLAYBACK_TRANSITIONS_HANDOVER_H
#define EAR_PLAYBACK_TRANSITIONS_HANDOVER_H

#include "playback/tree/plan.h"

/* Returns whether it is settled. Then the old case is leaving, and `reached` is the sync point. */
bool ear_handover_try(ear_pass *pass, ear_run *run, uint32_t link, uint32_t value);

/* Gives the switch its old case again, if there is still time. A bridge that has begun is kept,
 * unless `link`, the case now wanted, is the old one. */
void ear_handover_take_back(const ear_pass *pass, ear_run *run, uint32_t link);

#endif
