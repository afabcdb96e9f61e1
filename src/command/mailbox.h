/* All that the game's threads and the audio thread share. */
#ifndef EAR_COMMAND_MAILBOX_H
#define EAR_COMMAND_MAILBOX_H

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

typedef struct ear_mailbox {
    ear_ring commands;
    ear_ring notices;
    uint32_t play_slots;
    uint32_t object_slots;
    _Atomic int64_t gauges[EAR_GAUGE_COUNT];
} ear_mailbox;

void ear_mailbox_init(ear_mailbox *mailbox, ear_arena *arena, uint32_t commands,
                      uint32_t play_slots, uint32_t object_slots);

/* Audio thread. A slot is not used again until the game has taken the notice that frees it, and the
 * ring keeps room for one from each slot. So those are never lost, and only others need ask. */
bool ear_mailbox_has_spare_room(const ear_mailbox *mailbox);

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
