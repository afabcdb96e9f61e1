/* Where a play has got to, as the game counts it. The game is told only when that leaves the
 * straight line that it was last given. */
#ifndef EAR_PLAYBACK_MUSIC_CLOCKS_H
#define EAR_PLAYBACK_MUSIC_CLOCKS_H

#include "playback/play.h"

/* The speed of what the play is on. */
double ear_clocks_speed(const ear_playback *playback, ear_play_state *play);

/* Sets the time of a play whose tree is new, for `from` or a seek. They count from the start of
 * its audio, in the sound's own time. */
void ear_clocks_go_to(ear_playback *playback, ear_play_state *play, ear_ticks position);

void ear_clocks_update(ear_pass *pass);

/* Writes those that found the ring full. The caller publishes. */
void ear_clocks_send(ear_playback *playback);

#endif
