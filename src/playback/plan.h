/* Times a play's tree: drops what is over, and makes what comes within the next second, so that
 * its media is there and it can begin between two frames. */
#ifndef EAR_PLAYBACK_PLAN_H
#define EAR_PLAYBACK_PLAN_H

#include "playback/play.h"

/* Where one run ends and the next may begin. */
typedef struct ear_seam {
    ear_ticks at;  /* EAR_NEVER while it is not known */
    bool is_audio; /* a file sounds right up to it */
    bool may_not_come;
} ear_seam;

/* Returns where the run ends, given where its turn comes. */
ear_seam ear_plan(ear_pass *pass, ear_run *run, ear_seam turn);

static inline bool ear_plan_is_over(const ear_pass *pass, const ear_run *run, ear_seam end) {
    return run->has_arrived && !run->children && ear_nearest_frame(end.at) <= pass->time;
}

#endif
