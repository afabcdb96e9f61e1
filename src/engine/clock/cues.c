/* Recording cues, and handing them to playback. */
#include "engine/clock/cues.h"

#include "engine/clock/utf8.h"
#include "engine/state.h"

#include <math.h>

static ear_cue_list banks_cues(const ear_bank *bank, uint32_t timeline) {
    const ear_bank_timeline *own = &bank->timelines[timeline];
    return (ear_cue_list){.cues = bank->cues + own->cues.first,
                          .ends = bank->indices + own->ends.first,
                          .count = own->cues.count,
                          .end_count = own->ends.count};
}

ear_cue_list ear_cues_of(const ear_engine *engine, uint32_t timeline) {
    const ear_cue_copy *latest = engine->clock.cues.books[timeline].latest;
    return latest ? latest->list : banks_cues(&engine->bank, timeline);
}

/* Returns the new cue's place. */
static uint32_t copy_cues(ear_bank_cue *into, ear_cue_list old, ear_bank_cue added) {
    uint32_t place = old.count;
    while (place > 0 && old.cues[place - 1].at_ticks > added.at_ticks) {
        place--;
    }
    ear_ticks reach_ticks = 0;
    for (uint32_t i = 0; i <= old.count; i++) {
        into[i] = i == place ? added : old.cues[i - (i > place)];
        reach_ticks = ear_max(reach_ticks, ear_cue_end_ticks(&into[i]));
        into[i].reach_ticks = reach_ticks;
    }
    return place;
}

static bool ends_later(const ear_bank_cue *cues, uint32_t a, uint32_t b) {
    return ear_cue_end_ticks(&cues[a]) != ear_cue_end_ticks(&cues[b])
               ? ear_cue_end_ticks(&cues[a]) > ear_cue_end_ticks(&cues[b])
               : a > b;
}

/* Returns how many there now are. */
static uint32_t copy_ends(uint32_t *into, ear_cue_list old, const ear_bank_cue *cues,
                          uint32_t added) {
    for (uint32_t i = 0; i < old.end_count; i++) {
        into[i] = old.ends[i] + (old.ends[i] >= added);
    }
    if (cues[added].length_ticks <= 0) {
        return old.end_count;
    }
    uint32_t place = old.end_count;
    for (; place > 0 && ends_later(cues, into[place - 1], added); place--) {
        into[place] = into[place - 1];
    }
    into[place] = added;
    return old.end_count + 1;
}

static ear_cue_copy *copy_with(const ear_allocator *allocator, ear_cue_list old,
                               ear_bank_cue added) {
    uint32_t count = old.count + 1;
    size_t bytes = count * sizeof(ear_bank_cue) + (old.end_count + 1) * sizeof(uint32_t);
    ear_cue_copy *copy = ear_allocate(allocator, 1, sizeof *copy + bytes);
    if (copy) {
        uint32_t *ends = (uint32_t *)(copy->cues + count);
        uint32_t place = copy_cues(copy->cues, old, added);
        copy->list =
            (ear_cue_list){copy->cues, ends, count, copy_ends(ends, old, copy->cues, place)};
    }
    return copy;
}

static ear_result add(ear_engine *engine, ear_instance play, ear_bank_cue *cue, const char *key,
                      const char *data) {
    const ear_allocator *allocator = &engine->config.allocator;
    uint32_t timeline = EAR_NONE;
    ear_result result = ear_clock_timeline(engine, play, &timeline);
    if (result != EAR_OK) {
        return result;
    }
    ear_cue_list old = ear_cues_of(engine, timeline);
    cue->index = old.count;
    cue->key = ear_clock_keep_text(engine, key);
    cue->data = ear_clock_keep_text(engine, data);
    ear_cue_copy *copy =
        cue->key != EAR_NONE && cue->data != EAR_NONE ? copy_with(allocator, old, *cue) : NULL;
    if (!copy) {
        return EAR_ERROR_MEMORY;
    }
    ear_cue_book *book = &engine->clock.cues.books[timeline];
    ear_free(allocator, book->is_unsent ? book->latest : NULL);
    ear_free(allocator, book->by_key);
    engine->clock.cues.unsent_count += !book->is_unsent;
    *book = (ear_cue_book){
        .latest = copy, .playing = book->playing, .is_unsent = true, .recorder = play};
    return EAR_OK;
}

/* As the timeline's text will have it, so that a cue is the same when it is read back. */
static ear_ticks ticks_of_whole_microseconds(double seconds) {
    return ear_ticks_of_seconds(round(seconds * 1e6) / 1e6);
}

static bool is_time(double seconds) {
    return seconds >= 0 && seconds <= EAR_MAX_TIME_S;
}

ear_result ear_add_cue(ear_engine *engine, ear_instance play, double song_s, double length_s,
                       const char *key, const char *data, uint32_t *index) {
    bool is_open = length_s == EAR_OPEN_LENGTH;
    key = key ? key : "";
    data = data ? data : "";
    if (!engine || !is_time(song_s) ||
        !(is_open || (is_time(length_s) && is_time(song_s + length_s))) || !ear_is_utf8(key) ||
        !ear_is_utf8(data)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_bank_cue cue = {.at_ticks = ticks_of_whole_microseconds(song_s),
                        .length_ticks =
                            is_open ? EAR_OPEN_CUE : ticks_of_whole_microseconds(length_s)};
    ear_mutex_lock(engine->mutex);
    ear_result result = add(engine, play, &cue, key, data);
    ear_mutex_unlock(engine->mutex);
    if (result == EAR_OK && index) {
        *index = cue.index;
    }
    return result;
}

static bool send_book(ear_engine *engine, uint32_t timeline) {
    ear_cue_books *cues = &engine->clock.cues;
    uint32_t slot = 0;
    while (slot < EAR_CUE_LIST_SLOTS && cues->sent[slot]) {
        slot++;
    }
    if (slot == EAR_CUE_LIST_SLOTS ||
        !ear_queue_reserve(&engine->commands, &engine->config.allocator)) {
        return false;
    }
    cues->sent[slot] = cues->books[timeline].latest;
    engine->mailbox.cue_lists[slot] = cues->sent[slot]->list;
    ear_command_record command = ear_blank_command(EAR_RECORD_CUES);
    command.subject = timeline;
    command.value = slot;
    command.time_ticks = ear_capture_add_cues(engine->capture, &cues->sent[slot]->list);
    ear_queue_push(&engine->commands, &command);
    return true;
}

void ear_cues_send(ear_engine *engine) {
    ear_cue_books *cues = &engine->clock.cues;
    for (uint32_t i = 0; cues->unsent_count > 0 && i < engine->bank.header->timelines.count; i++) {
        if (cues->books[i].is_unsent && send_book(engine, i)) {
            cues->books[i].is_unsent = false;
            cues->unsent_count--;
        }
    }
}

void ear_cues_echoed(ear_engine *engine, const ear_command_record *command) {
    ear_cue_books *cues = &engine->clock.cues;
    ear_cue_book *book = &cues->books[command->subject];
    ear_free(&engine->config.allocator, book->playing);
    book->playing = cues->sent[command->value];
    cues->sent[command->value] = NULL;
}

void ear_cues_free(ear_engine *engine) {
    const ear_allocator *allocator = &engine->config.allocator;
    ear_cue_books *cues = &engine->clock.cues;
    for (uint32_t i = 0; cues->books && i < engine->bank.header->timelines.count; i++) {
        ear_cue_book *book = &cues->books[i];
        ear_free(allocator, book->is_unsent ? book->latest : NULL);
        ear_free(allocator, book->playing);
        ear_free(allocator, book->by_key);
    }
    for (size_t slot = 0; slot < EAR_CUE_LIST_SLOTS; slot++) {
        ear_free(allocator, cues->sent[slot]);
    }
}

/* The new bank's cues, and those that were recorded into the old one's. */
static ear_cue_copy *carry_recording(const ear_allocator *allocator, ear_cue_list recorded,
                                     ear_cue_list own) {
    ear_cue_copy *copy = NULL;
    for (uint32_t i = 0; i < recorded.count; i++) {
        ear_cue_copy *next = recorded.cues[i].index >= own.count
                                 ? copy_with(allocator, copy ? copy->list : own, recorded.cues[i])
                                 : NULL;
        ear_free(allocator, next ? copy : NULL);
        copy = next ? next : copy;
    }
    return copy;
}

void ear_cues_move(ear_engine *engine, const ear_bank_map *map, ear_cue_book *books) {
    ear_cue_books moved = {.books = books};
    for (uint32_t i = 0; i < map->from->header->timelines.count; i++) {
        const ear_cue_book *old = &engine->clock.cues.books[i];
        uint32_t next = map->timelines[i];
        if (old->latest && ear_timelines_match(map, i, next) && !books[next].latest) {
            books[next].latest = carry_recording(&engine->config.allocator, old->latest->list,
                                                 banks_cues(map->to, next));
            books[next].recorder = old->recorder;
            books[next].is_unsent = books[next].latest != NULL;
            moved.unsent_count += books[next].is_unsent;
        }
    }
    ear_cues_free(engine);
    engine->clock.cues = moved;
}
