#include "command/translate.h"

static const uint32_t *table_of_subject(const ear_bank_map *map,
                                        const ear_command_record *command) {
    switch (command->type) {
    case EAR_COMMAND_SET:
    case EAR_COMMAND_UNSET:
        return command->flags & EAR_FLAG_PARAMETER ? map->parameters : map->switches;
    case EAR_COMMAND_SNAPSHOT:
        return map->snapshots;
    default:
        return map->references;
    }
}

/* False if it named something, and that has gone. */
static bool translate(const uint32_t *table, uint32_t *index) {
    bool named = *index != EAR_NONE;
    *index = ear_mapped(table, *index);
    return !named || *index != EAR_NONE;
}

void ear_translate_command(const ear_bank_map *map, ear_command_record *command) {
    bool is_whole = command->type != EAR_RECORD_CUES &&
                    translate(table_of_subject(map, command), &command->subject) &&
                    translate(map->buses, &command->bus);
    if (is_whole && command->type == EAR_COMMAND_SET && !(command->flags & EAR_FLAG_PARAMETER)) {
        command->value = ear_mapped_value(map, command->value);
        is_whole = command->value != EAR_NONE;
    }
    if (!is_whole && command->type != EAR_COMMAND_PLAY && command->type != EAR_COMMAND_MUSIC) {
        command->type = EAR_RECORD_NOTHING;
        command->subject = EAR_NONE;
        command->bus = EAR_NONE;
    }
}
