/* A play's start and end, its clock, and its place in the queue of those that sleep. */
#ifndef EAR_PLAYBACK_LIFE_H
#define EAR_PLAYBACK_LIFE_H

#include "playback/play.h"

/* Starts a play. NULL if it was refused. */
ear_play_state *ear_play_start(ear_playback *playback, const ear_command_record *given);

/* Makes its tree from the top. False if there is no room. */
bool ear_play_plant(ear_playback *playback, ear_play_state *play);

/* Brings its clock up to the engine's, and returns it. */
int64_t ear_play_time(const ear_playback *playback, ear_play_state *play);

void ear_play_wake_by(ear_playback *playback, const ear_play_state *play, int64_t frame);

/* Has it wake at the current frame, before any further command. */
void ear_play_rouse(ear_playback *playback, const ear_play_state *play);

/* Has it wake, or only follow a move, once this frame's commands are done. Several changes on one
 * frame are then one change. */
void ear_play_defer(ear_playback *playback, ear_play_state *play, bool needs_waking);

void ear_play_set_paused(ear_playback *playback, ear_play_state *play, bool is_paused);

/* Drops the tree, with a ramp or not. The play ends when it is silent. */
void ear_play_end(ear_playback *playback, ear_play_state *play, bool ramps_out);
void ear_play_leave_when_silent(ear_playback *playback, ear_play_state *play);

void ear_play_refuse(ear_playback *playback, ear_play_state *play, ear_reason reason);

/* Gives a notice about it. `file` may be EAR_NONE. */
void ear_play_tell(ear_playback *playback, const ear_play_state *play, ear_notice_type type,
                   ear_reason reason, uint32_t file);

#endif
