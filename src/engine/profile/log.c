/* The tap on the notices. It copies, so the game polls just what it would have. */
#include "engine/profile/state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    FOLD_ENTRIES = 64,
    OBJECTS_APART = 8,
    FOLD_FRAMES = EAR_CLOCK_HZ,
    ENTRIES_PER_LOOK = 1024,
    ENTRIES_AT_ONCE = 32,
};

static bool is_logged(const ear_notice_record *notice) {
    const uint32_t types =
        1U << EAR_NOTICE_START | 1U << EAR_NOTICE_END | 1U << EAR_NOTICE_REFUSED |
        1U << EAR_NOTICE_SKIPPED | 1U << EAR_NOTICE_LOAD | 1U << EAR_NOTICE_UNLOAD |
        1U << EAR_NOTICE_LOADED | 1U << EAR_NOTICE_UNDERRUN | 1U << EAR_NOTICE_ERROR |
        1U << EAR_NOTICE_VIRTUAL | 1U << EAR_NOTICE_REAL | 1U << EAR_NOTICE_DEVICE |
        1U << EAR_NOTICE_RELOADED;
    return (types >> notice->type & 1) != 0;
}

static ear_cause cause_of(const ear_engine *engine, const ear_queued_notice *queued) {
    const ear_notice_record *notice = &queued->record;
    if (notice->reason == EAR_REASON_BUDGET) {
        return (ear_cause){.amount = (int64_t)ear_profile_budget_bytes(engine)};
    }
    if (notice->reason == EAR_REASON_INSTANCES) {
        return (ear_cause){.amount = ear_profile_instance_limit(engine)};
    }
    if (notice->reason == EAR_REASON_UNREGISTERED || notice->type == EAR_NOTICE_DEVICE) {
        return (ear_cause){.name = queued->texts[0]};
    }
    return ear_cause_of(&engine->bank, notice->is_about_play ? notice->reference : EAR_NONE,
                        (ear_reason)notice->reason, notice->index);
}

/* Texts of one bank are equal if their addresses are. */
static bool is_alike(const ear_log_entry *a, const ear_log_entry *b) {
    return a->type == b->type && a->reason == b->reason && a->subject == b->subject &&
           a->unknown_id == b->unknown_id && a->file == b->file && a->cause.name == b->cause.name &&
           (a->cause.amount > 0) == (b->cause.amount > 0);
}

/* A few objects that do one thing get an entry each. The rest of a crowd share one, so that they do
 * not push all else out of the log. */
static ear_log_entry *entry_to_fold_into(ear_log *log, const ear_log_entry *entry) {
    ear_log_entry *newest = NULL;
    uint32_t objects = 0;
    for (uint64_t back = 1; back <= FOLD_ENTRIES && back <= log->written - log->sealed; back++) {
        ear_log_entry *earlier = &log->entries[(log->written - back) % EAR_LOG_ENTRIES];
        if (!is_alike(earlier, entry) || entry->frame - earlier->frame >= FOLD_FRAMES) {
            continue;
        }
        if (earlier->has_many_objects || earlier->object.object.bits == entry->object.object.bits) {
            return earlier;
        }
        newest = newest ? newest : earlier;
        objects++;
    }
    return objects > OBJECTS_APART ? newest : NULL;
}

static void add(ear_log *log, const ear_log_entry *entry) {
    ear_log_entry *earlier = entry_to_fold_into(log, entry);
    if (earlier) {
        earlier->count += earlier->count < UINT32_MAX;
        earlier->frame = entry->frame;
        earlier->has_many_objects |= earlier->object.object.bits != entry->object.object.bits;
    } else {
        log->entries[log->written++ % EAR_LOG_ENTRIES] = *entry;
    }
}

void ear_profile_tap(ear_engine *engine, const ear_notice_record *notice) {
    ear_profile *profile = engine->profile;
    if (!profile || !is_logged(notice)) {
        return;
    }
    ear_queued_notice queued = ear_engine_notice_with_texts(engine, notice);
    ear_log_entry entry = {.frame = notice->frame,
                           .unknown_id = notice->is_about_play && !queued.name ? notice->amount : 0,
                           .subject = queued.name,
                           .file = queued.file,
                           .cause = cause_of(engine, &queued),
                           .count = 1,
                           .type = notice->type,
                           .reason = notice->reason,
                           .object = ear_object_names_label(&engine->object_names, notice->object)};
    add(&profile->log, &entry);
}

void ear_profile_tap_ring(ear_engine *engine) {
    ear_profile *profile = engine->profile;
    const ear_ring *ring = &engine->mailbox.notices;
    if (!profile) {
        return;
    }
    uint32_t taken = atomic_load(&ring->taken);
    for (uint32_t ready = ear_ring_ready(ring); profile->log.tapped - taken < ready;) {
        ear_profile_tap(engine, ear_ring_peek(ring, profile->log.tapped++ - taken));
    }
}

static bool write_entry(ear_report_text *text, const ear_log_entry *entry) {
    char id[24] = "";
    if (entry->unknown_id != 0) {
        snprintf(id, sizeof id, entry->unknown_id > UINT32_MAX ? "0x%016" PRIX64 : "%" PRIu64,
                 entry->unknown_id);
    }
    ear_line_begin(text, "entry");
    ear_line_add_number(text, entry->frame);
    ear_line_add_number(text, entry->count);
    ear_line_add_text(text, ear_notice_type_name((ear_notice_type)entry->type));
    ear_line_add_text(text, entry->subject ? entry->subject : id);
    ear_line_add_object(text, entry->has_many_objects ? &(ear_object_label){.text = "others"}
                                                      : &entry->object);
    ear_line_add_text(text, entry->file);
    ear_line_add_cause(text, (ear_reason)entry->reason, entry->cause);
    return ear_line_end(text);
}

typedef struct log_reader {
    uint64_t next;
    uint64_t lost;
    ear_log_entry entries[ENTRIES_AT_ONCE];
} log_reader;

/* It takes only a few, so that the game never waits long for its mutex. */
static size_t copy_entries(ear_engine *engine, log_reader *reader) {
    ear_log *log = &engine->profile->log;
    size_t count = 0;
    ear_mutex_lock(engine->mutex);
    ear_profile_tap_ring(engine);
    log->sealed = log->written;
    reader->next = reader->next <= log->written ? reader->next : 0;
    if (log->written - reader->next > EAR_LOG_ENTRIES) {
        reader->lost += log->written - reader->next - EAR_LOG_ENTRIES;
        reader->next = log->written - EAR_LOG_ENTRIES;
    }
    for (; count < ENTRIES_AT_ONCE && reader->next + count < log->written; count++) {
        reader->entries[count] = log->entries[(reader->next + count) % EAR_LOG_ENTRIES];
    }
    ear_mutex_unlock(engine->mutex);
    return count;
}

void ear_profile_write_log(ear_engine *engine, ear_report_text *text, uint64_t next_entry) {
    const size_t last_line_bytes = text->capacity - text->length > 64 ? 64 : 0;
    log_reader reader = {.next = next_entry};
    bool has_more = true;
    text->capacity -= last_line_bytes;
    for (int round = 0; has_more && round < ENTRIES_PER_LOOK / ENTRIES_AT_ONCE; round++) {
        size_t count = copy_entries(engine, &reader);
        size_t done = 0;
        while (done < count && write_entry(text, &reader.entries[done])) {
            done++;
        }
        reader.next += done;
        has_more = done == ENTRIES_AT_ONCE;
    }
    text->capacity += last_line_bytes;
    ear_line_begin(text, "log");
    ear_line_add_number(text, (int64_t)reader.next);
    ear_line_add_number(text, (int64_t)reader.lost);
    ear_line_end(text);
}
