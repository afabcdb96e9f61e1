#include "engine/commands/mirror.h"

#include "command/translate.h"

typedef struct entry {
    ear_mirrored mirrored;
    uint32_t key;
    uint32_t next;
} entry;

/* Keys number the switches, then the parameters, the buses, the snapshots and mono. */
static uint32_t key_of(const ear_bank *bank, const ear_command_record *command) {
    uint32_t first_parameter = bank->header->switches.count;
    uint32_t first_bus = first_parameter + bank->header->parameters.count;
    uint32_t first_snapshot = first_bus + bank->header->buses.count;
    switch (command->type) {
    case EAR_COMMAND_SET:
    case EAR_COMMAND_UNSET:
        return (command->flags & EAR_FLAG_PARAMETER ? first_parameter : 0) + command->subject;
    case EAR_COMMAND_VOLUME:
        return first_bus + command->bus;
    case EAR_COMMAND_SNAPSHOT:
        return first_snapshot + command->subject;
    case EAR_COMMAND_MONO:
        return first_snapshot + bank->header->snapshots.count;
    default:
        return EAR_NONE;
    }
}

/* Only switches and parameters belong to objects. */
static uint32_t slot_of(const ear_command_record *command) {
    bool is_value = command->type == EAR_COMMAND_SET || command->type == EAR_COMMAND_UNSET;
    return is_value ? ear_slot_of(command->object.bits) : 0;
}

static uint32_t key_count(const ear_bank *bank) {
    return key_of(bank, &(ear_command_record){.type = EAR_COMMAND_MONO}) + 1;
}

ear_mirrored *ear_mirror_new_globals(ear_arena *arena, const ear_bank *bank) {
    return EAR_NEW(arena, ear_mirrored, key_count(bank));
}

void ear_mirror_init(ear_mirror *mirror, ear_arena *arena, const ear_bank *bank,
                     uint32_t object_slots) {
    *mirror = (ear_mirror){
        .bank = bank, .entries.record_bytes = sizeof(entry), .object_slots = object_slots};
    mirror->globals = ear_mirror_new_globals(arena, bank);
    mirror->first_entries = EAR_NEW(arena, uint32_t, object_slots);
}

void ear_mirror_free(ear_mirror *mirror, const ear_allocator *allocator) {
    ear_queue_free(&mirror->entries, allocator);
}

static entry *entry_at(const ear_mirror *mirror, uint32_t link) {
    return ear_queue_at(&mirror->entries, link - 1);
}

/* The global object has no entries. */
static ear_mirrored *find(const ear_mirror *mirror, uint32_t slot, uint32_t key) {
    uint32_t link = mirror->first_entries[slot];
    while (link != 0 && entry_at(mirror, link)->key != key) {
        link = entry_at(mirror, link)->next;
    }
    return link != 0 ? &entry_at(mirror, link)->mirrored : NULL;
}

bool ear_mirror_reserve(ear_mirror *mirror, const ear_command_record *command,
                        const ear_allocator *allocator) {
    return slot_of(command) == 0 || mirror->first_free != 0 ||
           find(mirror, slot_of(command), key_of(mirror->bank, command)) ||
           ear_queue_reserve(&mirror->entries, allocator);
}

static ear_mirrored *add(ear_mirror *mirror, uint32_t slot, uint32_t key) {
    if (mirror->first_free == 0) {
        ear_queue_push(&mirror->entries, &(entry){0});
        mirror->first_free = (uint32_t)mirror->entries.count;
    }
    uint32_t link = mirror->first_free;
    entry *added = entry_at(mirror, link);
    mirror->first_free = added->next;
    *added = (entry){.key = key, .next = mirror->first_entries[slot]};
    mirror->first_entries[slot] = link;
    return &added->mirrored;
}

/* NULL for a command that sets nothing. */
static ear_mirrored *find_or_add(ear_mirror *mirror, const ear_command_record *command) {
    uint32_t key = key_of(mirror->bank, command);
    if (key == EAR_NONE) {
        return NULL;
    }
    if (slot_of(command) == 0) {
        return &mirror->globals[key];
    }
    ear_mirrored *found = find(mirror, slot_of(command), key);
    return found ? found : add(mirror, slot_of(command), key);
}

static void apply(ear_mirrored *mirrored, const ear_command_record *command) {
    mirrored->value = command->value;
    mirrored->number = command->number;
    mirrored->is_set = command->type == EAR_COMMAND_SET || command->type == EAR_COMMAND_VOLUME ||
                       (command->flags & EAR_FLAG_ON) != 0;
}

void ear_mirror_note(ear_mirror *mirror, const ear_command_record *command, uint64_t ordinal,
                     int64_t frame) {
    ear_mirrored *mirrored = find_or_add(mirror, command);
    if (mirrored && frame >= mirrored->frame) {
        apply(mirrored, command);
        mirrored->ordinal = ordinal;
        mirrored->frame = frame;
    }
}

void ear_mirror_note_echo(ear_mirror *mirror, const ear_echo *echo) {
    ear_mirrored *mirrored = find_or_add(mirror, &echo->command);
    if (mirrored && mirrored->ordinal <= echo->latest_applied) {
        apply(mirrored, &echo->command);
    }
}

void ear_mirror_forget(ear_mirror *mirror, ear_object object) {
    uint32_t *first = &mirror->first_entries[ear_slot_of(object.bits)];
    while (*first != 0) {
        uint32_t link = *first;
        *first = entry_at(mirror, link)->next;
        entry_at(mirror, link)->next = mirror->first_free;
        mirror->first_free = link;
    }
}

ear_mirrored ear_mirror_read(const ear_mirror *mirror, const ear_command_record *like) {
    uint32_t key = key_of(mirror->bank, like);
    const ear_mirrored *own = find(mirror, slot_of(like), key);
    return own && own->is_set ? *own : mirror->globals[key];
}

/* A command that has this key. */
static ear_command_record command_of(const ear_bank *bank, uint32_t key) {
    const ear_command_record firsts[] = {
        {.type = EAR_COMMAND_MONO},   {.type = EAR_COMMAND_SNAPSHOT},
        {.type = EAR_COMMAND_VOLUME}, {.type = EAR_COMMAND_UNSET, .flags = EAR_FLAG_PARAMETER},
        {.type = EAR_COMMAND_UNSET},
    };
    const ear_command_record *first = firsts;
    while (key_of(bank, first) > key) {
        first++;
    }
    ear_command_record command = ear_blank_command(first->type);
    command.flags = first->flags;
    if (first->type != EAR_COMMAND_MONO) {
        *(first->type == EAR_COMMAND_VOLUME ? &command.bus : &command.subject) =
            key - key_of(bank, first);
    }
    return command;
}

/* Returns the new key, or EAR_NONE. */
static uint32_t move_one(const ear_bank_map *map, uint32_t key, ear_mirrored *mirrored) {
    ear_command_record command = command_of(map->from, key);
    ear_translate_command(map, &command);
    if (command.type == EAR_COMMAND_UNSET && (command.flags & EAR_FLAG_PARAMETER)) {
        ear_range range = map->to->parameters[command.subject].range;
        mirrored->number = (float)ear_clamp(mirrored->number, range.low, range.high);
    } else if (command.type == EAR_COMMAND_UNSET && mirrored->is_set) {
        mirrored->value = ear_mapped_value(map, mirrored->value);
        mirrored->is_set = mirrored->value != EAR_NONE;
    }
    return key_of(map->to, &command);
}

void ear_mirror_move(ear_mirror *mirror, const ear_bank_map *map, ear_mirrored *globals) {
    for (uint32_t key = 0; key < key_count(map->from); key++) {
        uint32_t next = move_one(map, key, &mirror->globals[key]);
        if (next != EAR_NONE) {
            globals[next] = mirror->globals[key];
        }
    }
    mirror->globals = globals;
    for (uint32_t slot = 0; slot < mirror->object_slots; slot++) {
        for (uint32_t link = mirror->first_entries[slot]; link != 0;
             link = entry_at(mirror, link)->next) {
            entry *own = entry_at(mirror, link);
            own->key = own->key != EAR_NONE ? move_one(map, own->key, &own->mirrored) : EAR_NONE;
        }
    }
}
