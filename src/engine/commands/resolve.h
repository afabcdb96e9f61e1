/* The door: a caller's command is checked, and its names are looked up. */
#ifndef EAR_ENGINE_COMMANDS_RESOLVE_H
#define EAR_ENGINE_COMMANDS_RESOLVE_H

#include "engine/state.h"

/* Needs the mutex held. Fails with EAR_ERROR_ARGUMENT, _STALE or _UNKNOWN, in that order. */
ear_result ear_resolve(const ear_engine *engine, const ear_command_data *command,
                       ear_command_record *record);

#endif
