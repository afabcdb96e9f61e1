/* Commands, from the caller to the ring. */
#include "engine/resolve.h"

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

static ear_result enqueue(ear_engine *engine, ear_command_record *record) {
    const ear_mailbox *mailbox = &engine->mailbox;
    int64_t frame = ear_gauge_read(mailbox, EAR_GAUGE_FRAME);
    int64_t waiting =
        engine->later_commands - ear_gauge_read(mailbox, EAR_GAUGE_LATER_COMMANDS_DONE);
    bool is_for_later = record->frame >= frame + EAR_STEP_FRAMES;
    record->flags |= is_for_later ? EAR_FLAG_FOR_LATER : 0;
    if (is_for_later && waiting >= engine->config.commands) {
        return EAR_ERROR_FULL;
    }
    if (!ear_queue_reserve(&engine->commands, &engine->config.allocator)) {
        return EAR_ERROR_MEMORY;
    }
    if (record->type == EAR_COMMAND_PLAY) {
        record->instance.bits = mint_play(engine);
        if (record->instance.bits == 0) {
            return EAR_ERROR_FULL;
        }
    } else if (record->type == EAR_COMMAND_REMOVE && record->frame <= frame) {
        ear_handles_make_stale(&engine->objects, record->object.bits);
        ear_object_names_forget(&engine->object_names, record->object);
    }
    engine->later_commands += is_for_later;
    ear_queue_push(&engine->commands, record);
    return EAR_OK;
}

ear_result ear_engine_send(ear_engine *engine, const ear_command_data *command,
                           ear_instance *started) {
    ear_command_record record;
    ear_result result = ear_resolve(engine, command, &record);
    if (result == EAR_OK) {
        result = enqueue(engine, &record);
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

void ear_engine_flush_commands(ear_engine *engine) {
    ear_ring *ring = &engine->mailbox.commands;
    size_t room = ear_ring_room(ring);
    if (engine->sealed_commands > room && engine->sealed_commands <= ring->capacity) {
        return;
    }
    for (; engine->sealed_commands > 0 && room > 0; engine->sealed_commands--, room--) {
        ear_ring_write(ring, ear_queue_pop(&engine->commands));
    }
    ear_ring_publish(ring);
}

void ear_update(ear_engine *engine) {
    if (!engine) {
        return;
    }
    ear_mutex_lock(engine->mutex);
    engine->sealed_commands = engine->commands.count;
    ear_engine_flush_commands(engine);
    ear_engine_collect_notices(engine);
    ear_mutex_unlock(engine->mutex);
}
