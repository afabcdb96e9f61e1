/* What cubeb leaves to its caller. That is mostly to look for new sound cards and servers without
 * touching them: opening a device is no way to ask, since it can start a sound server. */
#ifndef EAR_PLATFORM_SOUND_SYSTEM_H
#define EAR_PLATFORM_SOUND_SYSTEM_H

#include "base/memory.h"

typedef struct ear_sound_system ear_sound_system;

/* Reads the environment, so call it on the game's thread. The memory is the arena's, whose `failed`
 * the caller tests. */
const ear_sound_system *ear_sound_system_find(ear_arena *arena);

/* Any thread. A number that changes when a card or a local server comes or goes. */
uint64_t ear_sound_system_stamp(const ear_sound_system *system);

/* A thread calls cubeb only between these two, and passes the first's result to the second. */
bool ear_sound_system_enter(void);
void ear_sound_system_leave(bool has_entered);

#endif
