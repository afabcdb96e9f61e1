/* All that the game's threads and the audio thread share. */
#ifndef EAR_COMMAND_MAILBOX_H
#define EAR_COMMAND_MAILBOX_H

#include "bank/bank.h"
#include "base/ring.h"
#include "command/record.h"

/* Numbers that the audio thread keeps up to date. Each is read by itself. */
typedef enum ear_gauge {
    EAR_GAUGE_FRAME,
    EAR_GAUGE_INSTANCES,
    EAR_GAUGE_PAUSED,
    EAR_GAUGE_LOOPING,
    EAR_GAUGE_REAL_VOICES,
    EAR_GAUGE_VIRTUAL_VOICES,
    EAR_GAUGE_SOUNDING,
    EAR_GAUGE_MEDIA_BYTES,
    EAR_GAUGE_LOADS_PENDING,
    EAR_GAUGE_DROPPED_NOTICES,
    EAR_GAUGE_LATER_COMMANDS_DONE,
    EAR_GAUGE_COUNT
} ear_gauge;

/* A change that the game could not know of when it sent its commands: a set, unset, volume,
 * snapshot or mono that came from a `do` or waited for its frame. EAR_RECORD_CUES is echoed too. */
typedef struct ear_echo {
    ear_command_record command;
    uint64_t latest_applied; /* the ordinal of a command, so that it does not undo a later one */
} ear_echo;

/* A timeline's cues, as a bank has them. */
typedef struct ear_cue_list {
    const ear_bank_cue *cues;
    const uint32_t *ends;
    uint32_t count;
    uint32_t end_count;
} ear_cue_list;

#define EAR_CUE_LIST_SLOTS 64

/* Places beyond `instances`, for events that only act: they may be what makes room. */
#define EAR_SPARE_PLAYS 64

/* The most `music` that a save keeps. */
#define EAR_MAX_SAVED_MUSIC 16

typedef struct ear_mailbox {
    ear_ring commands;
    ear_ring notices;
    ear_ring echoes;
    ear_ring clocks;
    /* The answer to a save, as the commands that would bring it back. They are published before its
     * notice, which counts them and has the parts in `index`. For the options: a volume for each
     * bus, mono, and the language. For the game: a set for each global switch and parameter that
     * has one, a snapshot for each that is on, and for each `music` its steps and then itself. */
    ear_ring saves;
    /* The game fills a slot before it sends EAR_RECORD_CUES. Playback copies the slot, and reads
     * what it points to until it has echoed a later one for that timeline. */
    ear_cue_list cue_lists[EAR_CUE_LIST_SLOTS];
    uint32_t play_slots; /* handles that playback mints have slots from here on */
    uint32_t object_slots;
    uint32_t promised_notices; /* the audio thread's alone */
    _Atomic int64_t gauges[EAR_GAUGE_COUNT];
} ear_mailbox;

void ear_mailbox_init(ear_mailbox *mailbox, ear_arena *arena, const ear_bank *bank,
                      uint32_t commands, uint32_t play_slots, uint32_t object_slots);

/* Audio thread. A slot is not used again until the game has taken the notice that frees it, and the
 * ring keeps room for one from each slot. So those are never lost, and only others need ask. */
bool ear_mailbox_has_spare_room(const ear_mailbox *mailbox);

/* Audio thread. Keeps room for one more such notice, if it can, until `promised_notices` is
 * counted down. */
bool ear_mailbox_promise_room(ear_mailbox *mailbox);

static inline int64_t ear_gauge_read(const ear_mailbox *mailbox, ear_gauge gauge) {
    return atomic_load_explicit(&mailbox->gauges[gauge], memory_order_relaxed);
}

/* These two are for the audio thread alone. */
static inline void ear_gauge_set(ear_mailbox *mailbox, ear_gauge gauge, int64_t value) {
    atomic_store_explicit(&mailbox->gauges[gauge], value, memory_order_relaxed);
}

static inline void ear_gauge_add(ear_mailbox *mailbox, ear_gauge gauge, int64_t change) {
    ear_gauge_set(mailbox, gauge, ear_gauge_read(mailbox, gauge) + change);
}

#endif
