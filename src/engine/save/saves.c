#include "engine/save/saves.h"

#include "engine/offline.h"
#include "engine/save/write.h"
#include "engine/state.h"

#include <string.h>

enum {
    NAP_US = 500,
    PATIENCE_NS = 1000000000
};

typedef struct ear_made_save {
    struct ear_made_save *next;
    uint64_t number;
    size_t length;
    unsigned char bytes[];
} ear_made_save;

typedef struct ear_save_call {
    struct ear_save_call *next;
    ear_id ticket;     /* the label of its command, which playback hands back */
    ear_result result; /* EAR_ERROR_TIMEOUT until it is answered */
    ear_made_save *save;
} ear_save_call;

/* NULL if there is no memory for it. The records leave the ring either way. */
static ear_made_save *make(ear_engine *engine, const ear_notice_record *notice) {
    size_t count = (size_t)notice->amount;
    ear_made_save *save =
        ear_allocate(&engine->config.allocator, 1, sizeof *save + ear_most_save_bytes(count));
    if (!save) {
        for (ear_command_record unused; count > 0; count--) {
            ear_ring_take(&engine->mailbox.saves, &unused);
        }
        return NULL;
    }
    ear_save_writer writer = {save->bytes, EAR_SAVE_HEADER_BYTES};
    ear_write_save(&writer, &engine->bank, notice->index & EAR_SAVE_ALL, &engine->mailbox.saves,
                   count, &engine->calibration);
    save->length = writer.length;
    save->number = ++engine->saves.made;
    return save;
}

static ear_save_call **find_call(ear_saves *saves, ear_id ticket) {
    ear_save_call **link = &saves->calls;
    while (*link && (*link)->ticket != ticket) {
        link = &(*link)->next;
    }
    return link;
}

/* The call may have given up by now. */
static void answer_call(ear_engine *engine, const ear_notice_record *notice, ear_made_save *save) {
    ear_save_call *call = *find_call(&engine->saves, notice->label);
    if (call) {
        ear_result failure = notice->reason == EAR_REASON_FULL ? EAR_ERROR_FULL : EAR_ERROR_MEMORY;
        call->save = save;
        call->result = save ? EAR_OK : failure;
    } else {
        ear_free(&engine->config.allocator, save);
    }
}

bool ear_saves_collect(ear_engine *engine, ear_notice_record *notice) {
    bool is_refused = notice->type == EAR_NOTICE_ERROR && notice->reason == EAR_REASON_FULL;
    if (notice->type != EAR_NOTICE_SAVED && !is_refused) {
        return true;
    }
    ear_made_save *save = is_refused ? NULL : make(engine, notice);
    if (notice->label != EAR_NO_ID) {
        answer_call(engine, notice, save);
        return false;
    }
    notice->type = EAR_NOTICE_SAVED;
    notice->amount = save ? save->number : 0;
    notice->reason = save ? EAR_REASON_NONE : EAR_REASON_FULL;
    if (save) {
        save->next = engine->saves.unpolled;
        engine->saves.unpolled = save;
    }
    return true;
}

/* NULL for a notice that has no save. */
static ear_made_save *take(ear_saves *saves, const ear_notice_record *record) {
    if (record->type != EAR_NOTICE_SAVED) {
        return NULL;
    }
    ear_made_save **link = &saves->unpolled;
    while (*link && (*link)->number != record->amount) {
        link = &(*link)->next;
    }
    ear_made_save *save = *link;
    *link = save ? save->next : NULL;
    return save;
}

void ear_saves_deliver(ear_engine *engine, const ear_notice_record *record, ear_notice *notice) {
    ear_saves *saves = &engine->saves;
    ear_free(&engine->config.allocator, saves->polled);
    saves->polled = take(saves, record);
    if (saves->polled) {
        notice->data = saves->polled->bytes;
        notice->bytes = saves->polled->length;
    }
}

void ear_saves_drop(ear_engine *engine, const ear_notice_record *record) {
    ear_free(&engine->config.allocator, take(&engine->saves, record));
}

void ear_saves_free(ear_saves *saves, const ear_allocator *allocator) {
    ear_free(allocator, saves->polled);
    while (saves->unpolled) {
        ear_made_save *save = saves->unpolled;
        saves->unpolled = save->next;
        ear_free(allocator, save);
    }
}

static ear_result ask(ear_engine *engine, ear_save_parts parts, ear_save_call *call) {
    ear_saves *saves = &engine->saves;
    ear_command_record command = ear_blank_command(EAR_COMMAND_SAVE);
    command.value = parts;
    command.label = ++saves->last_ticket;
    ear_result result = ear_engine_enqueue(engine, &command);
    if (result == EAR_OK) {
        *call = (ear_save_call){
            .next = saves->calls, .ticket = saves->last_ticket, .result = EAR_ERROR_TIMEOUT};
        saves->calls = call;
        engine->sealed_commands = engine->commands.count;
    }
    return result;
}

/* Needs the mutex not held. False if there is no more to wait for. */
static bool wait_a_little(ear_engine *engine, int64_t deadline_ns) {
    if (engine->config.output == EAR_OUTPUT_OFFLINE) {
        return ear_offline_advance(engine);
    }
    ear_sleep_us(NAP_US);
    return ear_monotonic_ns() < deadline_ns;
}

static void await_answer(ear_engine *engine, ear_save_call *call) {
    int64_t deadline_ns = ear_monotonic_ns() + PATIENCE_NS;
    for (bool may_come = true; may_come && call->result == EAR_ERROR_TIMEOUT;) {
        ear_engine_flush_commands(engine);
        ear_mutex_unlock(engine->mutex);
        may_come = wait_a_little(engine, deadline_ns);
        ear_mutex_lock(engine->mutex);
        ear_engine_collect_notices(engine);
    }
    *find_call(&engine->saves, call->ticket) = call->next;
}

ear_result ear_save(ear_engine *engine, ear_save_parts parts, void *into, size_t capacity,
                    size_t *bytes) {
    if (bytes) {
        *bytes = 0;
    }
    if (!engine || !bytes || (!into && capacity > 0) || parts < EAR_SAVE_OPTIONS ||
        parts > EAR_SAVE_ALL) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_save_call call = {0};
    ear_mutex_lock(engine->mutex);
    ear_result result = ask(engine, parts, &call);
    if (result == EAR_OK) {
        await_answer(engine, &call);
        result = call.result;
    }
    ear_mutex_unlock(engine->mutex);
    if (!call.save) {
        return result;
    }
    *bytes = call.save->length;
    bool fits = into && *bytes <= capacity;
    if (fits) {
        memcpy(into, call.save->bytes, *bytes);
    }
    ear_free(&engine->config.allocator, call.save);
    return fits ? EAR_OK : EAR_ERROR_FULL;
}
