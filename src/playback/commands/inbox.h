/* The game's commands, from when they are received until they apply. One that is due applies where
 * it lies in the ring. Only one for a later frame is set aside, in order of frame. */
#ifndef EAR_PLAYBACK_COMMANDS_INBOX_H
#define EAR_PLAYBACK_COMMANDS_INBOX_H

#include "bank/map.h"
#include "base/heap.h"
#include "base/pool.h"
#include "command/record.h"
#include "playback/playback.h"

typedef struct ear_waiting_command {
    ear_command_record command;
    uint64_t ordinal; /* its place among those received, from 1 */
} ear_waiting_command;

typedef struct ear_inbox {
    ear_ring *ring;
    uint32_t received; /* at the front of the ring */
    uint64_t taken;    /* from the ring, so far */
    ear_waiting_command *waiting;
    ear_pool pool;
    ear_heap by_frame;
    uint64_t latest_applied; /* the highest ordinal */
} ear_inbox;

void ear_inbox_init(ear_inbox *inbox, ear_arena *arena, ear_ring *ring, uint32_t later_commands);

/* Returns whether any were new. */
bool ear_inbox_receive(ear_playback *playback);

/* The next command that is due by a frame, or NULL. */
const ear_command_record *ear_inbox_due(ear_inbox *inbox, int64_t frame);

/* Applies the one that ear_inbox_due has just given, and if that is a move, the moves after it. */
void ear_inbox_apply(ear_playback *playback);

/* The frame of the next command, once none is due. INT64_MAX if there is none. */
int64_t ear_inbox_next_frame(const ear_inbox *inbox);

/* For a reload, while it holds up the callers, and before the old bank's last notices are sent. */
void ear_inbox_translate(ear_playback *playback, const ear_bank_map *map);

#endif
