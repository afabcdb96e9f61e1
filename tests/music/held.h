/* A look inside playback, whose own headers cannot be included beside the engine's. */
#ifndef EAR_TESTS_HELD_H
#define EAR_TESTS_HELD_H

#include "playback/playback.h"

/* How many plays, runs, sounds, scores, streams and bookmarks are in use. */
uint32_t count_held(const ear_playback *playback);

#endif
