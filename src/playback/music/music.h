/* `music` requests. */
#ifndef EAR_PLAYBACK_MUSIC_H
#define EAR_PLAYBACK_MUSIC_H

#include "playback/play.h"

void ear_music_request(ear_playback *playback, const ear_command_record *command);

/* For EAR_RECORD_STEP. */
void ear_music_add_step(ear_playback *playback, const ear_command_record *command);

/* Stops every `music`, paused or not, to make way for a save's. */
void ear_music_stop_all(ear_playback *playback, const ear_command_record *command);

#endif
