#include "music/held.h"

#include "playback/state.h"

uint32_t count_held(const ear_playback *playback) {
    return ear_pool_used(&playback->play_pool) + ear_pool_used(&playback->run_pool) +
           ear_pool_used(&playback->sound_pool) + ear_pool_used(&playback->score_pool) +
           ear_pool_used(&playback->stream_pool) + ear_pool_used(&playback->bookmarks.pool);
}
