/* Playback's side of what is in memory: it counts references, and passes on the loader's news. */
#ifndef EAR_PLAYBACK_MEDIA_LOADS_H
#define EAR_PLAYBACK_MEDIA_LOADS_H

#include "base/pool.h"
#include "playback/playback.h"

typedef struct ear_reference_counts {
    uint32_t loads;
    uint32_t sets;
    uint32_t owed;      /* loads that the game has had no answer to */
    uint32_t asks;      /* loads that the loader has not heard of */
    uint32_t successes; /* answers that the game has not been given */
    uint32_t failures;
    ear_reason failure;
} ear_reference_counts;

typedef struct ear_loads {
    ear_reference_counts *references;
    ear_worklist changed;
    ear_worklist answered;
    uint64_t room_for_streams; /* as of the last EAR_NEWS_ROOM */
} ear_loads;

void ear_loads_init(ear_loads *loads, ear_arena *arena, const ear_bank *bank);

void ear_loads_load(ear_playback *playback, uint32_t reference);
void ear_loads_unload(ear_playback *playback, uint32_t reference);

/* A switch has gone from one value to another, somewhere. Either may be EAR_NONE. */
void ear_loads_swap_value(ear_playback *playback, uint32_t old_value, uint32_t new_value);

/* False if there was no news, and no answer to give. */
bool ear_loads_receive(ear_playback *playback);

/* Writes what has changed, as far as the ring has room. The caller publishes. */
void ear_loads_send(ear_playback *playback);

void ear_loads_tell_file(ear_playback *playback, ear_notice_type type, ear_reason reason,
                         uint32_t file);

#endif
