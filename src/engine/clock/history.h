/* The recent clock records of all plays, in fixed memory. A record that drops out of the window is
 * kept as its slot's oldest, so a play that keeps a straight line is never forgotten. */
#ifndef EAR_ENGINE_CLOCK_HISTORY_H
#define EAR_ENGINE_CLOCK_HISTORY_H

#include "bank/map.h"
#include "base/memory.h"
#include "command/record.h"

/* Entries are numbered from 1, in order of arrival. */
typedef struct ear_history_entry {
    ear_clock_record record;
    uint64_t previous; /* of its slot, perhaps an earlier play's; 0 if there is none */
} ear_history_entry;

typedef struct ear_slot_history {
    ear_clock_record oldest;
    bool has_forgotten;       /* that play had records before it */
    uint32_t told_generation; /* of the last play that a notice named */
    uint64_t newest;
} ear_slot_history;

typedef struct ear_history {
    ear_history_entry *window;
    uint64_t count;
    ear_slot_history *slots;
    bool *has_slot; /* the others have not been set */
    uint32_t slot_count;
} ear_history;

void ear_history_init(ear_history *history, ear_arena *arena, uint32_t slot_count);

/* A notice is the only way for the game to come by a handle that playback minted. */
void ear_history_note_told(ear_history *history, ear_instance play);

/* Whether a notice has named the play, and it has not ended. */
bool ear_history_is_playing(const ear_history *history, ear_instance play);

/* A record that comes after its play's end is ignored. */
void ear_history_add(ear_history *history, const ear_clock_record *record);

/* The record in force on a frame, or NULL if the play has none at all. Before the play's first
 * record, it is that one, and `is_early` is set. It lasts until the next is added. */
const ear_clock_record *ear_history_find(const ear_history *history, ear_instance play,
                                         double frame, bool *is_early);

/* For a reload. */
void ear_history_move(ear_history *history, const ear_bank_map *map);

#endif
