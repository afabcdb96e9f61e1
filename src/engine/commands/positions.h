/* Moves that nothing could have seen are overwritten where they wait, so that a game goes on moving
 * things in a fixed amount of memory while no one pulls. Ordinals count queued commands, from 1. */
#ifndef EAR_ENGINE_COMMANDS_POSITIONS_H
#define EAR_ENGINE_COMMANDS_POSITIONS_H

#include "base/queue.h"
#include "command/record.h"

typedef struct ear_positions {
    uint64_t *last_moves; /* the ordinal for each object's slot */
    uint64_t last_listener;
    uint64_t last_witness; /* of the last command that depends on where things are */
} ear_positions;

void ear_positions_init(ear_positions *positions, ear_arena *arena, uint32_t object_slots);

/* Whether the command has taken the place of one in the queue, which `gone` have left. */
bool ear_positions_coalesce(ear_positions *positions, ear_queue *commands, uint64_t gone,
                            const ear_command_record *command);

/* For every command that is added to the queue. */
void ear_positions_note(ear_positions *positions, const ear_command_record *command,
                        uint64_t ordinal);

#endif
