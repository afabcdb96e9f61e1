/* Looks for new sound cards and servers without touching them. Opening a device is no way to ask:
 * it can start a sound server. */
#ifndef EAR_PLATFORM_SOUND_SYSTEM_H
#define EAR_PLATFORM_SOUND_SYSTEM_H

#include "base/memory.h"

typedef struct ear_sound_system ear_sound_system;

/* Reads the environment, so call it on the game's thread. The memory is the arena's. NULL if the
 * arena failed. */
const ear_sound_system *ear_sound_system_find(ear_arena *arena);

/* Any thread. A number that changes when a card or a local server comes or goes. */
uint64_t ear_sound_system_stamp(const ear_sound_system *system);

#endif
