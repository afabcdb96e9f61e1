/* What a change of language does to the plays that there are. */
#ifndef EAR_PLAYBACK_MEDIA_LANGUAGES_H
#define EAR_PLAYBACK_MEDIA_LANGUAGES_H

#include "playback/play.h"

/* Lines that still wait, in a queue, on a paused bus or for a delay, take the present language,
 * and so do their subtitles. A line that has begun keeps its own. */
void ear_languages_follow(ear_playback *playback);

#endif
