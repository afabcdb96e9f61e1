#include "loader/units.h"

#include "loader/decoders.h"
#include "loader/lists.h"
#include "loader/tickets.h"

static bool is_page(const ear_loader *loader, uint32_t unit) {
    return ear_unit_is_page(loader->exchange, unit);
}

ear_stretch ear_unit_stretch(const ear_loader *loader, uint32_t unit, uint32_t frame) {
    const ear_exchange *exchange = loader->exchange;
    uint32_t file = exchange->unit_files[unit];
    if (is_page(loader, unit)) {
        return ear_stretch_at(exchange, file,
                              (unit - exchange->first_page_units[file]) * EAR_PAGE_FRAMES);
    }
    const ear_bank_head *head = &loader->bank->heads[loader->bank->files[file].heads.first];
    while (frame >= head->frames_before + head->frames) {
        head++;
    }
    return ear_stretch_at(exchange, file, head->first_frame);
}

uint64_t ear_unit_bytes(const ear_loader *loader, uint32_t unit) {
    if (!is_page(loader, unit)) {
        return ear_bank_resident_bytes(loader->bank, unit);
    }
    return (uint64_t)ear_unit_stretch(loader, unit, 0).frames *
           ear_unit_file(loader, unit)->channels * sizeof(int16_t);
}

static bool has_memory(ear_unit_state state) {
    return state == EAR_UNIT_LOADING || state == EAR_UNIT_RESIDENT || state == EAR_UNIT_EVICTING;
}

static void recount(uint64_t *total_bytes, uint64_t bytes, bool was_counted, bool is_counted) {
    *total_bytes = *total_bytes - (was_counted ? bytes : 0) + (is_counted ? bytes : 0);
}

static void count_move(ear_loader *loader, uint32_t unit, ear_unit_state old,
                       ear_unit_state state) {
    uint64_t bytes = ear_unit_bytes(loader, unit);
    bool was_evicting = old == EAR_UNIT_EVICTING;
    bool is_evicting = state == EAR_UNIT_EVICTING;
    recount(&loader->used_bytes, bytes, has_memory(old), has_memory(state));
    recount(&loader->evicting_bytes, bytes, was_evicting, is_evicting);
    if (is_page(loader, unit)) {
        ear_file_state *file = &loader->files[loader->exchange->unit_files[unit]];
        recount(&file->page_bytes, bytes, has_memory(old), has_memory(state));
        recount(&file->evicting_page_bytes, bytes, was_evicting, is_evicting);
    }
    if (state == EAR_UNIT_LOADING) {
        ear_decoders_begin_job(loader, unit);
    } else if (old == EAR_UNIT_LOADING) {
        ear_decoders_end_job(loader, unit);
    }
}

static void free_samples(ear_loader *loader, uint32_t unit) {
    if (loader->remote && loader->units[unit].loaded_frames > 0) {
        loader->remote->drop(loader->remote->user, unit);
    }
    ear_free(&loader->allocator, loader->exchange->samples[unit]);
    loader->exchange->samples[unit] = NULL;
    loader->has_more_room = true;
}

void ear_unit_move(ear_loader *loader, uint32_t unit, ear_unit_state state) {
    ear_unit_state old = (ear_unit_state)loader->units[unit].state;
    uint32_t file = loader->exchange->unit_files[unit];
    bool had_decoder = loader->files[file].holds_decoder;
    count_move(loader, unit, old, state);
    if (has_memory(old) && !has_memory(state)) {
        free_samples(loader, unit);
    }
    loader->units[unit].state = (uint8_t)state;
    ear_lists_file(loader, unit);
    ear_worklist_add(&loader->to_tell, unit);
    if (unit == file) {
        ear_tickets_wake(loader, file);
    }
    bool has_got_head = unit == file && state == EAR_UNIT_RESIDENT &&
                        loader->units[file].pins > 0 &&
                        (loader->bank->files[file].flags & EAR_FILE_STREAMS);
    if (has_got_head || loader->files[file].holds_decoder != had_decoder) {
        ear_lists_promote_pages(loader);
    }
}

void ear_unit_fail(ear_loader *loader, uint32_t unit, ear_reason reason) {
    if (reason == EAR_REASON_BUDGET && !ear_unit_is_wanted(loader, unit)) {
        ear_unit_move(loader, unit, EAR_UNIT_ABSENT);
        return;
    }
    loader->units[unit].failure = (uint8_t)reason;
    ear_unit_move(loader, unit, reason == EAR_REASON_BUDGET ? EAR_UNIT_NO_ROOM : EAR_UNIT_FAILED);
}

void ear_units_take_want(ear_loader *loader, const ear_want *want) {
    ear_unit *unit = &loader->units[want->index];
    unit->pins = want->count;
    unit->was_played = want->count > 0 || want->is_fresh || unit->was_played;
    unit->may_try_again = want->is_fresh || unit->may_try_again;
    ear_worklist_add(&loader->to_review, want->index);
    if (want->verdict != EAR_VERDICT_NONE) {
        /* If it has been asked for again meanwhile, it is offered again and not read again. */
        bool stays = want->verdict == EAR_VERDICT_KEEP || ear_unit_is_wanted(loader, want->index);
        ear_unit_move(loader, want->index, stays ? EAR_UNIT_RESIDENT : EAR_UNIT_ABSENT);
    }
}

static ear_unit_state state_if_unwanted(const ear_loader *loader, uint32_t index) {
    const ear_unit *unit = &loader->units[index];
    bool is_worth_caching = unit->was_played && !is_page(loader, index);
    switch (unit->state) {
    case EAR_UNIT_ABSENT: /* its play may have come and gone while the loader was reading */
        return is_worth_caching && unit->may_try_again ? EAR_UNIT_QUEUED : EAR_UNIT_ABSENT;
    case EAR_UNIT_QUEUED:
    case EAR_UNIT_LOADING:
        return is_worth_caching ? (ear_unit_state)unit->state : EAR_UNIT_ABSENT;
    case EAR_UNIT_RESIDENT:
        return is_page(loader, index) ? EAR_UNIT_EVICTING : EAR_UNIT_RESIDENT;
    case EAR_UNIT_EVICTING:
        return EAR_UNIT_EVICTING;
    default:
        return EAR_UNIT_ABSENT;
    }
}

static void review(ear_loader *loader, uint32_t index) {
    ear_unit *unit = &loader->units[index];
    ear_unit_state state = (ear_unit_state)unit->state;
    bool has_failed = state == EAR_UNIT_NO_ROOM || state == EAR_UNIT_FAILED;
    if (!ear_unit_is_wanted(loader, index)) {
        state = state_if_unwanted(loader, index);
    } else if (state == EAR_UNIT_ABSENT || (has_failed && unit->may_try_again)) {
        state = EAR_UNIT_QUEUED;
    }
    unit->may_try_again = false;
    unit->was_played = unit->was_played && state != EAR_UNIT_ABSENT;
    if (state != unit->state) {
        ear_unit_move(loader, index, state);
    } else {
        ear_lists_file(loader, index);
    }
    uint32_t file = loader->exchange->unit_files[index];
    if (loader->units[file].pins == 0) {
        ear_decoders_end_stream(loader, file);
    }
}

void ear_units_review(ear_loader *loader) {
    while (loader->to_review.count > 0) {
        review(loader, ear_worklist_take(&loader->to_review));
    }
}

void ear_units_send(ear_loader *loader) {
    ear_ring *ring = &loader->exchange->news;
    while (loader->to_tell.count > 0 && ear_ring_room(ring) > 0) {
        ear_news news = {.index = ear_worklist_take(&loader->to_tell)};
        const ear_unit *unit = &loader->units[news.index];
        if (unit->state == EAR_UNIT_RESIDENT) {
            news.type = EAR_NEWS_READY;
        } else if (unit->state == EAR_UNIT_EVICTING) {
            news.type = EAR_NEWS_MAY_I_EVICT;
        } else if (unit->state == EAR_UNIT_NO_ROOM || unit->state == EAR_UNIT_FAILED) {
            news.type = EAR_NEWS_FAILED;
            news.reason = (ear_reason)unit->failure;
        } else {
            continue;
        }
        ear_ring_write(ring, &news);
    }
}
