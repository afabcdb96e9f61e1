/* Times a play's tree: drops what is over, and makes what comes within the next second, so that
 * its media is there and it can begin between two frames. */
#ifndef EAR_PLAYBACK_TREE_PLAN_H
#define EAR_PLAYBACK_TREE_PLAN_H

#include "playback/play.h"

/* Where one run ends and the next may begin. */
typedef struct ear_seam {
    ear_ticks at;  /* EAR_NEVER while it is not known */
    bool is_audio; /* a file sounds right up to it */
    bool may_not_come;
} ear_seam;

/* Returns where the run ends, given where its turn comes. Its audio may ring on after that. */
ear_seam ear_plan(ear_pass *pass, ear_run *run, ear_seam turn);

/* For a run that has been planned in this pass. */
static inline bool ear_plan_is_over(const ear_pass *pass, const ear_run *run) {
    return run->is_timed && !run->children && ear_pass_has_reached(pass, run->end) &&
           (run->node->kind != EAR_NODE_DO || run->is_done);
}

/* Whether a child whose turn comes then may be made now. */
bool ear_plan_may_make(ear_pass *pass, const ear_run *parent, ear_ticks turn,
                       uint32_t children_ahead);

/* NULL if there is no room, or no work left in this pass. Then a later pass tries again. */
ear_run *ear_plan_make_as(ear_pass *pass, ear_run *parent, uint32_t node, ear_ticks turn,
                          ear_role role);

static inline ear_run *ear_plan_make(ear_pass *pass, ear_run *parent, uint32_t node,
                                     ear_ticks turn) {
    return ear_plan_make_as(pass, parent, node, turn, EAR_ROLE_CASE);
}

/* In a case that is giving way, nothing may begin after it has rung out, or lead into what will
 * not come. */
bool ear_plan_is_too_late(const ear_pass *pass, const ear_bank_node *node, ear_ticks turn);

#endif
