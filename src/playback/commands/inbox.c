#include "playback/commands/inbox.h"

#include "command/translate.h"
#include "playback/commands/commands.h"
#include "playback/state.h"

enum {
    /* For commands within this step, when all that may wait for a later one are doing so. */
    SPARE_COMMANDS = 256
};

void ear_inbox_init(ear_inbox *inbox, ear_arena *arena, ear_ring *ring, uint32_t later_commands) {
    uint32_t count = later_commands + SPARE_COMMANDS;
    inbox->ring = ring;
    inbox->waiting = EAR_RESERVE(arena, ear_waiting_command, count);
    ear_pool_init(&inbox->pool, arena, count);
    ear_heap_init(&inbox->by_frame, arena, count);
}

bool ear_inbox_receive(ear_playback *playback) {
    ear_inbox *inbox = &playback->inbox;
    uint32_t first = inbox->received;
    inbox->received = ear_ring_ready(inbox->ring);
    for (uint32_t place = first; place < inbox->received && playback->journal; place++) {
        const ear_command_record *command = ear_ring_peek(inbox->ring, place);
        ear_playback_note(playback, (ear_input){.kind = EAR_INPUT_COMMAND, .command = *command});
    }
    return inbox->received > first;
}

/* NULL if all that were received have been taken. */
static const ear_command_record *front_of_ring(const ear_inbox *inbox) {
    return inbox->received > 0 ? ear_ring_peek(inbox->ring, 0) : NULL;
}

static void drop_front(ear_inbox *inbox) {
    ear_ring_drop(inbox->ring);
    inbox->received--;
    inbox->taken++;
}

const ear_command_record *ear_inbox_due(ear_inbox *inbox, int64_t frame) {
    /* What was set aside came before all that is still in the ring. */
    if (ear_heap_least_key(&inbox->by_frame) <= frame) {
        return &inbox->waiting[ear_heap_least(&inbox->by_frame)].command;
    }
    const ear_command_record *front = front_of_ring(inbox);
    for (; front && front->frame > frame; front = front_of_ring(inbox)) {
        uint32_t index = ear_pool_take(&inbox->pool);
        if (index == EAR_NONE) {
            return NULL;
        }
        inbox->waiting[index] = (ear_waiting_command){*front, inbox->taken + 1};
        ear_heap_set(&inbox->by_frame, index, front->frame);
        drop_front(inbox);
    }
    return front;
}

static void apply(ear_playback *playback, const ear_command_record *command, uint64_t ordinal) {
    if (ordinal > playback->inbox.latest_applied) {
        playback->inbox.latest_applied = ordinal;
    }
    playback->deeds.commands_done = 0;
    ear_command_apply(playback, command);
    if (command->flags & EAR_FLAG_FOR_LATER) {
        ear_gauge_add(playback->mailbox, EAR_GAUGE_LATER_COMMANDS_DONE, 1);
    }
}

static bool is_due_move(const ear_command_record *command, int64_t frame) {
    return command && command->type == EAR_COMMAND_MOVE && command->frame <= frame;
}

void ear_inbox_apply(ear_playback *playback) {
    ear_inbox *inbox = &playback->inbox;
    if (ear_heap_least_key(&inbox->by_frame) <= playback->frame) {
        uint32_t index = ear_heap_least(&inbox->by_frame);
        ear_heap_remove(&inbox->by_frame, index);
        apply(playback, &inbox->waiting[index].command, inbox->waiting[index].ordinal);
        ear_pool_return(&inbox->pool, index);
        return;
    }
    /* A move makes nothing else fall due. */
    bool is_move = is_due_move(front_of_ring(inbox), playback->frame);
    do {
        apply(playback, front_of_ring(inbox), inbox->taken + 1);
        drop_front(inbox);
    } while (is_move && is_due_move(front_of_ring(inbox), playback->frame));
}

int64_t ear_inbox_next_frame(const ear_inbox *inbox) {
    const ear_command_record *front = front_of_ring(inbox);
    return ear_min(ear_heap_least_key(&inbox->by_frame), front ? front->frame : INT64_MAX);
}

static void translate(ear_playback *playback, const ear_bank_map *map,
                      ear_command_record *command) {
    if (ear_is_lost_load(map, command)) {
        ear_playback_tell(playback, ear_lost_load_notice(command->subject));
    }
    ear_translate_command(map, command);
}

void ear_inbox_translate(ear_playback *playback, const ear_bank_map *map) {
    ear_inbox *inbox = &playback->inbox;
    for (uint32_t place = 1; place <= inbox->by_frame.count; place++) {
        translate(playback, map, &inbox->waiting[inbox->by_frame.entries[place].item].command);
    }
    for (uint32_t place = 0; place < ear_ring_ready(inbox->ring); place++) {
        translate(playback, map, ear_ring_peek(inbox->ring, place));
    }
}
