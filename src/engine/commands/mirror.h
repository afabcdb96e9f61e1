/* The game's own copy of what commands have set, so that it can read back at once. A command for
 * now is noted as it is sent, and any other when playback echoes it. */
#ifndef EAR_ENGINE_COMMANDS_MIRROR_H
#define EAR_ENGINE_COMMANDS_MIRROR_H

#include "bank/map.h"
#include "base/queue.h"
#include "command/mailbox.h"

typedef struct ear_mirrored {
    uint64_t ordinal; /* of the last command for now that changed it, from 1 */
    int64_t frame;    /* on which that command applies */
    uint32_t value;   /* a switch's */
    float number;     /* a parameter's or a slider's */
    bool is_set;      /* for a snapshot or mono: it is on */
} ear_mirrored;

typedef struct ear_mirror {
    const ear_bank *bank;
    ear_mirrored *globals;
    uint32_t *first_entries; /* for each object's slot: a link to its list of entries */
    ear_queue entries;       /* it only grows; a link is a place in it plus 1, or 0 for none */
    uint32_t first_free;
    uint32_t object_slots;
} ear_mirror;

void ear_mirror_init(ear_mirror *mirror, ear_arena *arena, const ear_bank *bank,
                     uint32_t object_slots);
void ear_mirror_free(ear_mirror *mirror, const ear_allocator *allocator);

/* For a reload, while the mirror's bank is still the old one. What has gone is no longer set. */
ear_mirrored *ear_mirror_new_globals(ear_arena *arena, const ear_bank *bank);
void ear_mirror_move(ear_mirror *mirror, const ear_bank_map *map, ear_mirrored *globals);

/* Makes the room that noting this command needs, or returns false. */
bool ear_mirror_reserve(ear_mirror *mirror, const ear_command_record *command,
                        const ear_allocator *allocator);

/* These two need room, and ignore commands that set nothing. */
void ear_mirror_note(ear_mirror *mirror, const ear_command_record *command, uint64_t ordinal,
                     int64_t frame);
void ear_mirror_note_echo(ear_mirror *mirror, const ear_echo *echo);

void ear_mirror_forget(ear_mirror *mirror, ear_object object);

/* What a command like this one would change: the object's own if that is set, else the global. */
ear_mirrored ear_mirror_read(const ear_mirror *mirror, const ear_command_record *like);

#endif
