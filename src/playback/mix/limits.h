/* `limit` and `cooldown`: which plays have a place. */
#ifndef EAR_PLAYBACK_MIX_LIMITS_H
#define EAR_PLAYBACK_MIX_LIMITS_H

#include "playback/play.h"

bool ear_limits_is_cooling(const ear_playback *playback, const ear_command_record *command);

/* Finds a new play its place, or has it wait for one, which may stall it. Returns why it is refused
 * instead, if it is. */
ear_reason ear_limits_decide(ear_pass *pass);

/* Whether a loop with no place has grown so much louder that it should look for one at once. */
bool ear_limits_may_return(const ear_playback *playback, ear_play_state *play);

/* Gives its place, if it has one, to the most deserving play that waits. */
void ear_limits_leave(ear_playback *playback, ear_play_state *play);

/* Finds a place again for a play that was stopping, at its next waking. */
void ear_limits_come_back(ear_playback *playback, ear_play_state *play);

#endif
