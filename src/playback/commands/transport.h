/* What the commands that take a target do to one play. Those with a command are ear_play_actions.
 */
#ifndef EAR_PLAYBACK_COMMANDS_TRANSPORT_H
#define EAR_PLAYBACK_COMMANDS_TRANSPORT_H

#include "playback/play.h"

void ear_play_stop(ear_playback *playback, ear_play_state *play, const ear_command_record *command);
void ear_play_pause(ear_playback *playback, ear_play_state *play,
                    const ear_command_record *command);
void ear_play_resume(ear_playback *playback, ear_play_state *play,
                     const ear_command_record *command);
void ear_play_release(ear_playback *playback, ear_play_state *play,
                      const ear_command_record *command);
void ear_play_tune(ear_playback *playback, ear_play_state *play, const ear_command_record *command);

/* Undoes its pauses and its stop, for `music`. */
void ear_play_bring_back(ear_playback *playback, ear_play_state *play,
                         const ear_command_record *command);

/* Ramps it out for a limit. */
void ear_play_steal(ear_playback *playback, ear_play_state *play);

#endif
