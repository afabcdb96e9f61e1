/* The `report` command. Its lists may be long, so it gives a part at each advance. */
#ifndef EAR_PLAYBACK_COMMANDS_REPORT_H
#define EAR_PLAYBACK_COMMANDS_REPORT_H

#include "playback/playback.h"

void ear_report_begin(ear_playback *playback);
void ear_report_continue(ear_playback *playback);

#endif
