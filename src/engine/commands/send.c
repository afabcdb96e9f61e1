/* Commands, from the caller to the ring. */
#include "engine/commands/numbers.h"
#include "engine/commands/resolve.h"

/* A play that never reaches playback is answered all the same. */
static void refuse_here(ear_engine *engine, const ear_command_data *command,
                        const ear_command_record *record, ear_result result) {
    ear_reason reason = result == EAR_ERROR_FULL || result == EAR_ERROR_MEMORY
                            ? EAR_REASON_INSTANCES
                            : EAR_REASON_UNKNOWN;
    ear_notice_record notice = ear_notice_about(record, EAR_NOTICE_REFUSED, reason);
    notice.frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
    notice.reference = ear_bank_find(&engine->bank, EAR_SCOPE_EVENT, command->name);
    notice.amount = notice.reference == EAR_NONE ? command->name : 0;
    ear_engine_collect_notices(engine);
    ear_engine_queue_notice(engine, &notice);
}

static uint64_t mint_play(ear_engine *engine) {
    uint64_t handle = ear_handles_mint(&engine->plays);
    if (handle == 0) {
        ear_engine_collect_notices(engine);
        handle = ear_handles_mint(&engine->plays);
    }
    return handle;
}

static bool is_for_later(int64_t frame, int64_t clock_frame) {
    return frame >= clock_frame + EAR_STEP_FRAMES;
}

static bool has_room_for_later(const ear_engine *engine, size_t count) {
    int64_t done = ear_gauge_read(&engine->mailbox, EAR_GAUGE_LATER_COMMANDS_DONE);
    return engine->later_commands - done + (int64_t)count <= engine->config.commands;
}

/* Keeps the books for the command at this place in the queue. */
static void admit(ear_engine *engine, size_t place, int64_t clock_frame) {
    ear_command_record *record = ear_queue_at(&engine->commands, place);
    uint64_t ordinal = engine->flushed_commands + place + 1;
    ear_positions_note(&engine->positions, record, ordinal);
    if (is_for_later(record->frame, clock_frame)) {
        record->flags |= EAR_FLAG_FOR_LATER;
        engine->later_commands++;
    } else {
        ear_mirror_note(&engine->mirror, record, ordinal, ear_max(record->frame, clock_frame));
    }
    if (record->type == EAR_COMMAND_REMOVE && record->frame <= clock_frame) {
        ear_handles_make_stale(&engine->objects, record->object.bits);
        ear_object_names_forget(&engine->object_names, record->object);
    }
}

ear_result ear_engine_enqueue(ear_engine *engine, ear_command_record *record) {
    const ear_allocator *allocator = &engine->config.allocator;
    ear_queue *queue = &engine->commands;
    int64_t clock_frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
    if (ear_positions_coalesce(&engine->positions, queue, engine->flushed_commands, record)) {
        return EAR_OK;
    }
    if (is_for_later(record->frame, clock_frame) && !has_room_for_later(engine, 1)) {
        return EAR_ERROR_FULL;
    }
    if (!ear_queue_reserve(queue, allocator) ||
        !ear_mirror_reserve(&engine->mirror, record, allocator)) {
        return EAR_ERROR_MEMORY;
    }
    if (record->type == EAR_COMMAND_PLAY) {
        record->instance.bits = mint_play(engine);
        if (record->instance.bits == 0) {
            return EAR_ERROR_FULL;
        }
    }
    if (record->type == EAR_COMMAND_SIGNAL) {
        record->type = EAR_COMMAND_PLAY; /* with no handle, so that playback mints one */
    }
    ear_queue_push(queue, record);
    admit(engine, queue->count - 1, clock_frame);
    return EAR_OK;
}

ear_result ear_engine_enqueue_all(ear_engine *engine, const ear_queue *records, int64_t frame) {
    ear_queue *queue = &engine->commands;
    size_t first = queue->count;
    int64_t clock_frame = ear_gauge_read(&engine->mailbox, EAR_GAUGE_FRAME);
    if (is_for_later(frame, clock_frame) && !has_room_for_later(engine, records->count)) {
        return EAR_ERROR_FULL;
    }
    for (size_t i = 0; i < records->count; i++) {
        if (!ear_queue_reserve(queue, &engine->config.allocator)) {
            queue->count = first;
            return EAR_ERROR_MEMORY;
        }
        ear_command_record record = *(const ear_command_record *)ear_queue_at(records, i);
        record.frame = frame;
        ear_queue_push(queue, &record);
    }
    for (size_t place = first; place < queue->count; place++) {
        admit(engine, place, clock_frame);
    }
    return EAR_OK;
}

static ear_result dispatch(ear_engine *engine, const ear_command_data *command,
                           ear_command_record *record) {
    switch (command->type) {
    case EAR_COMMAND_CALIBRATE:
        return ear_clock_calibrate(engine, command->index, command->time_s);
    case EAR_COMMAND_RESTORE:
        return ear_engine_restore(engine, command);
    case EAR_COMMAND_SIGNAL:
        return record->subject != EAR_NONE ? ear_engine_enqueue(engine, record) : EAR_OK;
    default:
        return ear_engine_enqueue(engine, record);
    }
}

ear_result ear_engine_send(ear_engine *engine, const ear_command_data *command,
                           ear_instance *started) {
    ear_command_record record;
    ear_result result = ear_resolve(engine, command, &record);
    if (result == EAR_OK) {
        result = dispatch(engine, command, &record);
    }
    if (command->type == EAR_COMMAND_PLAY && result != EAR_OK && result != EAR_ERROR_ARGUMENT) {
        refuse_here(engine, command, &record, result);
    } else if (command->type == EAR_COMMAND_PLAY && started) {
        *started = record.instance;
    }
    return result;
}

ear_result ear_send(ear_engine *engine, const ear_command_data *command, ear_instance *started) {
    if (started) {
        started->bits = 0;
    }
    if (!engine || !command) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_mutex_lock(engine->mutex);
    ear_result result = ear_engine_send(engine, command, started);
    ear_mutex_unlock(engine->mutex);
    return result;
}

static ear_result enqueue_move(ear_engine *engine, const ear_command_record *move) {
    ear_queue *queue = &engine->commands;
    if (move->object.bits != 0 && !ear_handles_is_alive(&engine->objects, move->object.bits)) {
        return EAR_ERROR_STALE;
    }
    if (ear_positions_coalesce(&engine->positions, queue, engine->flushed_commands, move)) {
        return EAR_OK;
    }
    if (!ear_queue_reserve(queue, &engine->config.allocator)) {
        return EAR_ERROR_MEMORY;
    }
    *(ear_command_record *)ear_queue_append(queue) = *move;
    ear_positions_note(&engine->positions, move, engine->flushed_commands + queue->count);
    return EAR_OK;
}

/* By far the commonest command, and one with no names to find and nothing to read back. */
ear_result ear_move(ear_engine *engine, ear_object object, ear_vector position) {
    if (!engine || !ear_is_in_world(position)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_command_record move = ear_blank_command(EAR_COMMAND_MOVE);
    move.object = object;
    move.position = position;
    move.forward = move.up = move.velocity = (ear_vector){0};
    ear_mutex_lock(engine->mutex);
    ear_result result = enqueue_move(engine, &move);
    ear_mutex_unlock(engine->mutex);
    return result;
}

void ear_engine_flush_commands(ear_engine *engine) {
    ear_ring *ring = &engine->mailbox.commands;
    size_t room = ear_ring_room(ring);
    if (engine->sealed_commands > room && engine->sealed_commands <= ring->capacity) {
        return;
    }
    for (; engine->sealed_commands > 0 && room > 0; engine->sealed_commands--, room--) {
        const ear_command_record *command = ear_queue_pop(&engine->commands);
        *(ear_command_record *)ear_ring_append(ring) = *command;
        engine->flushed_commands++;
    }
    ear_ring_publish(ring);
}

void ear_update(ear_engine *engine) {
    if (!engine) {
        return;
    }
    ear_mutex_lock(engine->mutex);
    ear_cues_send(engine);
    engine->sealed_commands = engine->commands.count;
    ear_engine_flush_commands(engine);
    ear_engine_collect_notices(engine);
    ear_mutex_unlock(engine->mutex);
}
