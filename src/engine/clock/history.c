#include "engine/clock/history.h"

enum {
    /* A quarter of a second of 170 plays whose pitch glides. */
    WINDOW = 8192
};

void ear_history_init(ear_history *history, ear_arena *arena, uint32_t slot_count) {
    history->window = EAR_NEW(arena, ear_history_entry, WINDOW);
    history->slots = EAR_RESERVE(arena, ear_slot_history, slot_count);
    history->has_slot = EAR_NEW(arena, bool, slot_count);
    history->slot_count = slot_count;
}

/* For a play whose slot is in range. */
static const ear_slot_history *slot_of(const ear_history *history, ear_instance play) {
    static const ear_slot_history blank = {0};
    uint32_t slot = ear_slot_of(play.bits);
    return history->has_slot[slot] ? &history->slots[slot] : &blank;
}

static ear_slot_history *open_slot(ear_history *history, ear_instance play) {
    uint32_t slot = ear_slot_of(play.bits);
    if (!history->has_slot[slot]) {
        history->has_slot[slot] = true;
        history->slots[slot] = (ear_slot_history){0};
    }
    return &history->slots[slot];
}

/* NULL once it has left the window. */
static const ear_history_entry *entry_of(const ear_history *history, uint64_t number) {
    return number > 0 && number + WINDOW > history->count ? &history->window[number % WINDOW]
                                                          : NULL;
}

static bool is_over(const ear_history *history, ear_instance instance) {
    uint64_t play = instance.bits;
    if (ear_slot_of(play) >= history->slot_count) {
        return true;
    }
    const ear_slot_history *slot = slot_of(history, instance);
    const ear_history_entry *entry = entry_of(history, slot->newest);
    const ear_clock_record *newest = entry ? &entry->record : &slot->oldest;
    return newest->instance.bits == play
               ? newest->status == EAR_STATUS_GONE
               : ear_generation_of(newest->instance.bits) > ear_generation_of(play);
}

void ear_history_note_told(ear_history *history, ear_instance play) {
    if (!is_over(history, play)) {
        open_slot(history, play)->told_generation = ear_generation_of(play.bits);
    }
}

bool ear_history_is_playing(const ear_history *history, ear_instance play) {
    return !is_over(history, play) && ear_generation_of(play.bits) != 0 &&
           slot_of(history, play)->told_generation == ear_generation_of(play.bits);
}

static void retire(ear_history *history, const ear_clock_record *record) {
    ear_slot_history *slot = open_slot(history, record->instance);
    slot->has_forgotten = slot->oldest.instance.bits == record->instance.bits;
    slot->oldest = *record;
}

void ear_history_add(ear_history *history, const ear_clock_record *record) {
    if (is_over(history, record->instance)) {
        return;
    }
    ear_slot_history *slot = open_slot(history, record->instance);
    ear_history_entry *entry = &history->window[++history->count % WINDOW];
    if (history->count > WINDOW) {
        retire(history, &entry->record);
    }
    *entry = (ear_history_entry){*record, slot->newest};
    slot->newest = history->count;
}

const ear_clock_record *ear_history_find(const ear_history *history, ear_instance play,
                                         double frame, bool *is_early) {
    *is_early = false;
    if (play.bits == 0 || ear_slot_of(play.bits) >= history->slot_count) {
        return NULL;
    }
    const ear_slot_history *slot = slot_of(history, play);
    const ear_clock_record *earliest = NULL;
    for (const ear_history_entry *entry = entry_of(history, slot->newest);
         entry && ear_generation_of(entry->record.instance.bits) >= ear_generation_of(play.bits);
         entry = entry_of(history, entry->previous)) {
        if (entry->record.instance.bits == play.bits) {
            earliest = &entry->record;
            if ((double)earliest->frame <= frame) {
                return earliest;
            }
        }
    }
    if (slot->oldest.instance.bits == play.bits) {
        *is_early = (double)slot->oldest.frame > frame && !slot->has_forgotten;
        return &slot->oldest;
    }
    *is_early = earliest != NULL;
    return earliest;
}

static void move_record(ear_clock_record *record, const ear_bank_map *map) {
    if (record->instance.bits != 0) {
        record->timeline = ear_mapped(map->timelines, record->timeline);
        record->grid = ear_mapped_grid(map, record->grid);
    }
}

void ear_history_move(ear_history *history, const ear_bank_map *map) {
    for (uint32_t i = 0; i < WINDOW; i++) {
        move_record(&history->window[i].record, map);
    }
    for (uint32_t slot = 0; slot < history->slot_count; slot++) {
        if (history->has_slot[slot]) {
            move_record(&history->slots[slot].oldest, map);
        }
    }
}
