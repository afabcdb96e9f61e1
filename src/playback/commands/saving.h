/* The `save` command: the state, as the commands that would bring it back. */
#ifndef EAR_PLAYBACK_COMMANDS_SAVING_H
#define EAR_PLAYBACK_COMMANDS_SAVING_H

#include "playback/playback.h"

void ear_saving_save(ear_playback *playback, const ear_command_record *command);

#endif
