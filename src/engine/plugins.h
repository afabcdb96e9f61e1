/* The game's own effects and sources, as ear_create takes them in. */
#ifndef EAR_ENGINE_PLUGINS_H
#define EAR_ENGINE_PLUGINS_H

#include "bank/bank.h"
#include "base/memory.h"

/* Whether each has a name of its own, and the functions that it cannot do without. */
bool ear_plugins_are_valid(const ear_config *config);

/* Points the configuration at copies in the arena, names included. False if the arena failed. */
bool ear_plugins_copy(ear_config *config, ear_arena *arena);

#endif
