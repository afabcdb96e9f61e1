/* Notices, from the ring to the game. */
#include "engine/poll.h"

#include "bank/reference.h"
#include "base/hash.h"
#include "engine/state.h"

#include <string.h>

static bool is_cue(const ear_notice_record *record) {
    return record->type == EAR_NOTICE_CUE_SOON || record->type == EAR_NOTICE_CUE ||
           record->type == EAR_NOTICE_CUE_END;
}

ear_queued_notice ear_engine_notice_with_texts(const ear_engine *engine,
                                               const ear_notice_record *record) {
    const ear_bank *bank = &engine->bank;
    ear_queued_notice queued = {.record = *record};
    if (record->reference != EAR_NONE) {
        queued.name = ear_reference_name(bank, record->reference);
    }
    if (record->file != EAR_NONE) {
        queued.file = ear_bank_text(bank, bank->files[record->file].path);
    }
    if (is_cue(record)) {
        queued.texts[0] = ear_clock_text(engine, record->key);
        queued.texts[1] = ear_clock_text(engine, record->data);
    } else if (record->type == EAR_NOTICE_DEVICE && record->amount != EAR_NONE) {
        queued.texts[0] = ear_clock_text(engine, (uint32_t)record->amount);
    } else if (record->reason == EAR_REASON_UNREGISTERED) {
        queued.texts[0] = ear_bank_text(bank, (uint32_t)record->amount);
    }
    return queued;
}

static void drop_oldest(ear_engine *engine) {
    ear_saves_drop(engine, ear_queue_pop(&engine->notices));
    engine->dropped_notices++;
}

/* A live game that leaves notices unpolled loses the oldest. Offline, one pull may cover hours. */
static bool make_room(ear_engine *engine) {
    if (engine->config.output != EAR_OUTPUT_OFFLINE &&
        engine->notices.count >= 2 * (size_t)engine->mailbox.notices.capacity) {
        drop_oldest(engine);
    }
    return ear_queue_reserve(&engine->notices, &engine->config.allocator);
}

/* Needs room. */
static void enqueue(ear_engine *engine, const ear_notice_record *notice) {
    ear_queued_notice queued = ear_engine_notice_with_texts(engine, notice);
    ear_queue_push(&engine->notices, &queued);
}

void ear_engine_queue_notice(ear_engine *engine, const ear_notice_record *notice) {
    ear_profile_tap(engine, notice);
    if (make_room(engine)) {
        enqueue(engine, notice);
    } else {
        engine->dropped_notices++;
    }
}

/* Playback frees the handles that it minted itself. */
static bool is_callers(const ear_engine *engine, ear_instance play) {
    return play.bits != 0 && ear_slot_of(play.bits) < engine->mailbox.play_slots;
}

static bool is_playbacks(const ear_engine *engine, ear_instance play) {
    return ear_slot_of(play.bits) >= engine->mailbox.play_slots;
}

bool ear_engine_is_playing(const ear_engine *engine, ear_instance play) {
    if (is_callers(engine, play)) {
        return ear_handles_is_alive(&engine->plays, play.bits);
    }
    return ear_history_is_playing(&engine->clock.history, play);
}

void ear_engine_collect_notices(ear_engine *engine) {
    if (engine->is_replay) {
        return;
    }
    ear_ring *ring = &engine->mailbox.notices;
    ear_clock_collect(engine);
    ear_engine_collect_echoes(engine);
    uint32_t ready = ear_ring_ready(ring);
    ear_profile_tap_ring(engine); /* after that, so that it has seen all that is taken */
    for (uint32_t left = ready; left > 0 && make_room(engine); left--) {
        ear_notice_record notice;
        ear_ring_take(ring, &notice);
        if (notice.type == EAR_NOTICE_OBJECT_GONE) {
            ear_object_names_forget(&engine->object_names, notice.object);
            ear_mirror_forget(&engine->mirror, notice.object);
            ear_handles_free(&engine->objects, notice.object.bits);
            continue;
        }
        if (is_playbacks(engine, notice.instance)) {
            ear_history_note_told(&engine->clock.history, notice.instance);
        }
        bool is_last = notice.type == EAR_NOTICE_END || notice.type == EAR_NOTICE_REFUSED;
        if (is_last && notice.instance.bits != 0) {
            ear_clock_note_end(engine, &notice);
        }
        if (is_last && is_callers(engine, notice.instance)) {
            ear_handles_free(&engine->plays, notice.instance.bits);
        }
        if (ear_saves_collect(engine, &notice)) {
            enqueue(engine, &notice);
        }
    }
}

void ear_engine_collect_all_notices(ear_engine *engine) {
    ear_engine_collect_notices(engine);
    while (!engine->is_replay && ear_ring_ready(&engine->mailbox.notices) > 0) {
        drop_oldest(engine);
        ear_engine_collect_notices(engine);
    }
}

static void add_name(const ear_queued_notice *queued, ear_notice *notice) {
    const char *name = queued->name;
    const char *equals = strchr(name, '=');
    notice->id = ear_id_of_bytes(name, equals ? (size_t)(equals - name) : strlen(name));
    notice->value = equals ? ear_id_of(equals + 1) : EAR_NO_ID;
    *(queued->record.is_about_play ? &notice->event : &notice->what) = name;
}

static ear_cue cue_from(const ear_queued_notice *queued) {
    const ear_notice_record *record = &queued->record;
    bool is_late = record->type == EAR_NOTICE_CUE && record->frame > record->due_frame;
    return (ear_cue){.index = record->index,
                     .is_open = record->is_open,
                     .key = queued->texts[0],
                     .data = queued->texts[1],
                     .due_frame = record->due_frame,
                     .length_frames = record->length_frames,
                     .late_frames = is_late ? record->frame - record->due_frame : 0};
}

/* Reads the part of the record whose meaning depends on its type. */
static void add_details(const ear_queued_notice *queued, ear_notice *notice) {
    const ear_notice_record *record = &queued->record;
    if (is_cue(record)) {
        notice->cue = cue_from(queued);
    } else if (record->type == EAR_NOTICE_BEAT) {
        notice->bar = record->bar;
        notice->beat = record->beat;
    } else if (record->type == EAR_NOTICE_DEVICE || record->reason == EAR_REASON_UNREGISTERED) {
        notice->what = queued->texts[0];
    } else {
        *(record->is_about_play ? &notice->id : &notice->bytes) = record->amount;
        notice->real_voices = record->real_voices;
        notice->virtual_voices = record->virtual_voices;
    }
}

void ear_engine_take_notice(ear_engine *engine, ear_notice *notice) {
    const ear_queued_notice *queued = ear_queue_pop(&engine->notices);
    const ear_notice_record *record = &queued->record;
    *notice = (ear_notice){.type = record->type,
                           .reason = record->reason,
                           .frame = record->frame,
                           .instance = record->instance,
                           .object = record->object,
                           .label = record->label,
                           .id = EAR_NO_ID,
                           .value = EAR_NO_ID,
                           .file = queued->file};
    add_details(queued, notice);
    if (queued->name) {
        add_name(queued, notice);
    }
    ear_saves_deliver(engine, record, notice);
}

bool ear_poll_with_node(ear_engine *engine, ear_notice *notice, uint32_t *node) {
    if (!engine || !notice) {
        return false;
    }
    ear_mutex_lock(engine->mutex);
    if (engine->notices.count == 0) {
        ear_engine_collect_notices(engine);
    }
    bool has_one = engine->notices.count > 0;
    if (has_one) {
        *node = ((const ear_queued_notice *)ear_queue_at(&engine->notices, 0))->record.index;
        ear_engine_take_notice(engine, notice);
    }
    ear_mutex_unlock(engine->mutex);
    return has_one;
}

bool ear_poll(ear_engine *engine, ear_notice *notice) {
    uint32_t node = 0;
    return ear_poll_with_node(engine, notice, &node);
}
