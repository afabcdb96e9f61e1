/* A seek makes a play's tree again, as if the play had started that long ago. */
#ifndef EAR_PLAYBACK_TREE_SEEK_H
#define EAR_PLAYBACK_TREE_SEEK_H

#include "playback/play.h"

/* An ear_play_action. */
void ear_play_seek(ear_playback *playback, ear_play_state *play, const ear_command_record *command);

#endif
