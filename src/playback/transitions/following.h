/* A switch that follows its value. */
#ifndef EAR_PLAYBACK_TRANSITIONS_FOLLOWING_H
#define EAR_PLAYBACK_TRANSITIONS_FOLLOWING_H

#include "playback/tree/plan.h"

ear_seam ear_plan_following(ear_pass *pass, ear_run *run, ear_seam start);

/* How long a case that gives way by this rule goes on, unless it rings out. */
static inline int64_t ear_transition_fade_out_frames(const ear_bank_transition *rule) {
    return rule->fade_out_ticks > 0 ? ear_nearest_frame(rule->fade_out_ticks) : EAR_RAMP_FRAMES;
}

static inline bool ear_transition_rings_out(const ear_bank_transition *rule) {
    return rule->sync == EAR_SYNC_END || rule->sync == EAR_SYNC_ITEM;
}

#endif
