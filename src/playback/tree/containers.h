/* How each kind of container plans its children. Each returns as ear_plan does. */
#ifndef EAR_PLAYBACK_TREE_CONTAINERS_H
#define EAR_PLAYBACK_TREE_CONTAINERS_H

#include "playback/tree/plan.h"

/* For every container that plays one child at a time. */
ear_seam ear_plan_in_turn(ear_pass *pass, ear_run *run, ear_seam seam);

ear_seam ear_plan_layers(ear_pass *pass, ear_run *run, ear_seam start);
ear_seam ear_plan_scatter(ear_pass *pass, ear_run *run, ear_seam start);

/* The node of the next child that a container would make, or EAR_NONE. */
uint32_t ear_next_child_node(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run);

#endif
