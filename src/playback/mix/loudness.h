/* How loud a play is, as limits judge it: without fades, ducks or what is in its files. */
#ifndef EAR_PLAYBACK_MIX_LOUDNESS_H
#define EAR_PLAYBACK_MIX_LOUDNESS_H

#include "playback/play.h"

/* The gain of its loudest sound, or between sounds, of its last. */
float ear_loudness_of(const ear_playback *playback, ear_play_state *play);

#endif
