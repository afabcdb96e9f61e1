/* Notices, from the ring to the game. */
#include "bank/reference.h"
#include "base/hash.h"
#include "engine/state.h"

#include <string.h>

/* A live game that leaves notices unpolled loses the oldest. Offline, one pull may cover hours. */
void ear_engine_queue_notice(ear_engine *engine, const ear_notice_record *notice) {
    bool is_neglected = engine->config.output != EAR_OUTPUT_OFFLINE &&
                        engine->notices.count >= 2 * (size_t)engine->mailbox.notices.capacity;
    if (is_neglected || !ear_queue_reserve(&engine->notices, &engine->config.allocator)) {
        ear_queue_pop(&engine->notices);
        engine->dropped_notices++;
    }
    ear_queue_push(&engine->notices, notice);
}

void ear_engine_collect_notices(ear_engine *engine) {
    ear_ring *ring = &engine->mailbox.notices;
    for (uint32_t left = ear_ring_ready(ring); left > 0; left--) {
        ear_notice_record notice;
        ear_ring_take(ring, &notice);
        if (notice.type == EAR_NOTICE_OBJECT_GONE) {
            ear_object_names_forget(&engine->object_names, notice.object);
            ear_handles_free(&engine->objects, notice.object.bits);
            continue;
        }
        bool is_last = notice.type == EAR_NOTICE_END || notice.type == EAR_NOTICE_REFUSED;
        if (is_last && notice.instance.bits != 0) {
            ear_handles_free(&engine->plays, notice.instance.bits);
        }
        ear_engine_queue_notice(engine, &notice);
    }
}

static void name_reference(const ear_bank *bank, const ear_notice_record *record,
                           ear_notice *notice) {
    const char *name = ear_reference_name(bank, record->reference);
    const char *equals = strchr(name, '=');
    notice->id = ear_id_of_bytes(name, equals ? (size_t)(equals - name) : strlen(name));
    notice->value = equals ? ear_id_of(equals + 1) : EAR_NO_ID;
    *(record->is_about_play ? &notice->event : &notice->what) = name;
}

static ear_notice notice_from(const ear_bank *bank, const ear_notice_record *record) {
    ear_notice notice = {.type = record->type,
                         .reason = record->reason,
                         .frame = record->frame,
                         .instance = record->instance,
                         .object = record->object,
                         .label = record->label,
                         .id = EAR_NO_ID,
                         .value = EAR_NO_ID,
                         .real_voices = record->real_voices,
                         .virtual_voices = record->virtual_voices};
    *(record->is_about_play ? &notice.id : &notice.bytes) = record->amount;
    if (record->reference != EAR_NONE) {
        name_reference(bank, record, &notice);
    }
    if (record->file != EAR_NONE) {
        notice.file = ear_bank_text(bank, bank->files[record->file].path);
    }
    return notice;
}

bool ear_poll(ear_engine *engine, ear_notice *notice) {
    if (!engine || !notice) {
        return false;
    }
    ear_mutex_lock(engine->mutex);
    if (engine->notices.count == 0) {
        ear_engine_collect_notices(engine);
    }
    bool has_one = engine->notices.count > 0;
    if (has_one) {
        *notice = notice_from(&engine->bank, ear_queue_pop(&engine->notices));
    }
    ear_mutex_unlock(engine->mutex);
    return has_one;
}
