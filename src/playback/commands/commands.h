/* What each command does, on its frame. */
#ifndef EAR_PLAYBACK_COMMANDS_H
#define EAR_PLAYBACK_COMMANDS_H

#include "playback/playback.h"

void ear_command_apply(ear_playback *playback, const ear_command_record *command);

#endif
