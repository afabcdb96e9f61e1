/* A switch that follows its value. Its children are the cases that are giving way, perhaps a
 * bridge, the present case, and while a change waits for its sync point, a scout. */
#ifndef EAR_PLAYBACK_FOLLOWING_H
#define EAR_PLAYBACK_FOLLOWING_H

#include "playback/plan.h"

ear_seam ear_plan_following(ear_pass *pass, ear_run *run, ear_seam start);

/* How long a case that gives way by this rule goes on, unless it rings out. */
int64_t ear_transition_fade_out_frames(const ear_bank_transition *rule);

static inline bool ear_transition_rings_out(const ear_bank_transition *rule) {
    return rule->sync == EAR_SYNC_END;
}

#endif
