/* When a transition happens. */
#ifndef EAR_PLAYBACK_TRANSITIONS_SYNC_POINTS_H
#define EAR_PLAYBACK_TRANSITIONS_SYNC_POINTS_H

#include "playback/play.h"

/* The first rule of a following switch that matches a change from its present case. */
uint32_t ear_find_transition(const ear_bank *bank, const ear_run *run, uint32_t link,
                             uint32_t value);

/* The first point from `earliest` on at which a case may give way, or EAR_NEVER while that is not
 * known. `current` is NULL if no case is playing. */
ear_ticks ear_find_sync_point(const ear_pass *pass, const ear_run *current, ear_sync sync,
                              ear_ticks earliest);

/* How far into its present time round a case will be at a time. */
ear_ticks ear_time_into_round(const ear_playback *playback, ear_play_state *play,
                              const ear_run *current, ear_ticks at);

#endif
