/* Gives a play's sounds their voices, and takes them away. */
#ifndef EAR_PLAYBACK_MIX_VOICING_H
#define EAR_PLAYBACK_MIX_VOICING_H

#include "playback/play.h"

/* Announces the sounds that have begun, and has the mixer play those that can be heard. */
void ear_voicing_update(ear_pass *pass);

/* Follows a move, or a bus's new loudness, without planning. False if that is not enough, and the
 * play must wake. */
bool ear_voicing_follow_move(ear_playback *playback, ear_play_state *play);

/* Ramps every voice out, and gives up the grants. The sounds keep their places. */
void ear_voicing_suspend(ear_playback *playback, ear_play_state *play);

#endif
