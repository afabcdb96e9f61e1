/* What stop, pause, resume, release and seek do to one play. Each is an ear_play_action. */
#ifndef EAR_PLAYBACK_TRANSPORT_H
#define EAR_PLAYBACK_TRANSPORT_H

#include "playback/play.h"

void ear_play_stop(ear_playback *playback, ear_play_state *play, const ear_command_record *command);
void ear_play_pause(ear_playback *playback, ear_play_state *play,
                    const ear_command_record *command);
void ear_play_resume(ear_playback *playback, ear_play_state *play,
                     const ear_command_record *command);
void ear_play_release(ear_playback *playback, ear_play_state *play,
                      const ear_command_record *command);
void ear_play_seek(ear_playback *playback, ear_play_state *play, const ear_command_record *command);

#endif
