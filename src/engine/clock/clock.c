#include "engine/clock/clock.h"

#include "engine/state.h"

#include <string.h>

/* Past the text of any bank. */
#define FIRST_KEPT_TEXT ((uint32_t)EAR_MAX_TABLE_BYTES)

void ear_clock_init(ear_engine *engine) {
    ear_clock *clock = &engine->clock;
    ear_hearing_init(&clock->hearing);
    ear_history_init(&clock->history, &engine->arena,
                     engine->mailbox.play_slots + engine->bank.settings->instances +
                         EAR_SPARE_PLAYS);
    clock->cues.books = EAR_NEW(&engine->arena, ear_cue_book, engine->bank.header->timelines.count);
    clock->texts.record_bytes = sizeof(char *);
    clock->calibrated_device = EAR_NO_ID;
}

void ear_clock_free(ear_engine *engine) {
    const ear_allocator *allocator = &engine->config.allocator;
    ear_queue *texts = &engine->clock.texts;
    ear_cues_free(engine);
    while (texts->count > 0) {
        ear_free(allocator, *(char **)ear_queue_pop(texts));
    }
    ear_queue_free(texts, allocator);
}

static void take_records(ear_engine *engine) {
    ear_ring *ring = &engine->mailbox.clocks;
    for (uint32_t left = ear_ring_ready(ring); left > 0; left--) {
        ear_clock_record record;
        ear_ring_take(ring, &record);
        ear_history_add(&engine->clock.history, &record);
    }
}

void ear_clock_collect(ear_engine *engine) {
    take_records(engine);
    ear_clock_watch_device(engine);
}

/* Unlike a clock record, this notice is never held up by a full ring. */
void ear_clock_note_end(ear_engine *engine, const ear_notice_record *notice) {
    ear_clock_record end = {.frame = notice->frame,
                            .instance = notice->instance,
                            .timeline = EAR_NONE,
                            .grid = EAR_NONE,
                            .status = EAR_STATUS_GONE};
    take_records(engine);
    ear_history_add(&engine->clock.history, &end);
}

const char *ear_clock_text(const ear_engine *engine, uint32_t offset) {
    return offset < FIRST_KEPT_TEXT
               ? ear_bank_text(&engine->bank, offset)
               : *(char **)ear_queue_at(&engine->clock.texts, offset - FIRST_KEPT_TEXT);
}

uint32_t ear_clock_keep_text(ear_engine *engine, const char *text) {
    const ear_allocator *allocator = &engine->config.allocator;
    ear_queue *texts = &engine->clock.texts;
    for (uint32_t i = 0; i < texts->count; i++) {
        if (strcmp(ear_clock_text(engine, FIRST_KEPT_TEXT + i), text) == 0) {
            return FIRST_KEPT_TEXT + i;
        }
    }
    size_t bytes = strlen(text) + 1;
    char *copy = ear_queue_reserve(texts, allocator) ? ear_allocate(allocator, bytes, 1) : NULL;
    if (!copy) {
        return EAR_NONE;
    }
    memcpy(copy, text, bytes);
    ear_queue_push(texts, &copy);
    return FIRST_KEPT_TEXT + (uint32_t)texts->count - 1;
}
