#include "engine/commands/positions.h"

void ear_positions_init(ear_positions *positions, ear_arena *arena, uint32_t object_slots) {
    *positions = (ear_positions){.last_moves = EAR_NEW(arena, uint64_t, object_slots)};
}

/* NULL for a command that moves nothing. */
static uint64_t *last_of(ear_positions *positions, const ear_command_record *command) {
    if (command->type == EAR_COMMAND_MOVE) {
        return &positions->last_moves[ear_slot_of(command->object.bits)];
    }
    return command->type == EAR_COMMAND_LISTENER ? &positions->last_listener : NULL;
}

static ear_vector either(ear_vector later, ear_vector earlier) {
    return later.x != 0 || later.y != 0 || later.z != 0 ? later : earlier;
}

bool ear_positions_coalesce(ear_positions *positions, ear_queue *commands, uint64_t gone,
                            const ear_command_record *command) {
    const uint64_t *last = last_of(positions, command);
    if (!last || command->frame != EAR_NOW || *last <= gone || *last < positions->last_witness) {
        return false;
    }
    ear_command_record *waiting = ear_queue_at(commands, (size_t)(*last - gone - 1));
    if (waiting->frame != EAR_NOW || waiting->object.bits != command->object.bits) {
        return false;
    }
    ear_command_record merged = *command;
    merged.forward = either(command->forward, waiting->forward);
    merged.up = either(command->up, waiting->up);
    *waiting = merged;
    return true;
}

void ear_positions_note(ear_positions *positions, const ear_command_record *command,
                        uint64_t ordinal) {
    uint64_t *last = last_of(positions, command);
    if (last) {
        *last = ordinal;
    } else if (command->type == EAR_COMMAND_PLAY || command->type == EAR_COMMAND_MUSIC ||
               command->type == EAR_COMMAND_REMOVE || command->type == EAR_COMMAND_REPORT) {
        positions->last_witness = ordinal;
    }
}
