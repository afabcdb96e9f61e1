#include "loader/budget.h"

#include "loader/decoders.h"
#include "loader/units.h"
#include "media/read_ahead.h"

/* So that a large load does not keep a refill waiting. */
enum {
    ADMISSIONS_AT_ONCE = 64
};

/* Not on the very frame, so that files which two levels share stay through an unload and a load. */
void ear_budget_expire(ear_loader *loader) {
    int64_t keep_frames = ear_nearest_frame(loader->bank->settings->keep_ticks);
    while (loader->cache.count > 0 &&
           loader->units[loader->cache.first].frame + keep_frames < loader->frame) {
        ear_unit_move(loader, loader->cache.first, EAR_UNIT_EVICTING);
    }
}

static uint64_t cost_bytes(const ear_loader *loader, uint32_t unit) {
    return ear_unit_bytes(loader, unit) + ear_decoders_cost_bytes(loader, unit);
}

/* What will be in use once the evictions and loads that are under way are done. */
static uint64_t settled_bytes(const ear_loader *loader) {
    return loader->used_bytes - loader->evicting_bytes - loader->passing_decoder_bytes;
}

static bool could_fit(const ear_loader *loader, uint64_t bytes) {
    return settled_bytes(loader) - loader->cached_bytes + bytes <= loader->budget_bytes;
}

uint32_t ear_budget_room_for_streams(const ear_loader *loader) {
    uint64_t held_bytes = settled_bytes(loader) - loader->cached_bytes;
    if (held_bytes >= loader->budget_bytes || loader->no_room[EAR_URGENCY_REFILL].count > 0) {
        return 0;
    }
    uint64_t stream_bytes = sizeof(int16_t[EAR_LEAST_STREAM_PAGES][2][EAR_PAGE_FRAMES]) +
                            (loader->bank->header->setups.count > 0 ? EAR_DECODER_BYTES : 0);
    return (uint32_t)ear_min((int64_t)((loader->budget_bytes - held_bytes) / stream_bytes),
                             EAR_AMPLE_ROOM);
}

/* Streams ask for each page a like time ahead, so the refill that has waited longest is needed
 * soonest. No later one may pass it, nor a load, which would keep the room for good. */
static bool is_held_back(const ear_loader *loader, ear_urgency urgency) {
    return loader->no_room[EAR_URGENCY_REFILL].count > 0 && urgency != EAR_URGENCY_PLAY;
}

static void queue_again_what_fits(ear_loader *loader, ear_urgency urgency) {
    if (!could_fit(loader, loader->least_no_room_bytes[urgency])) {
        return;
    }
    uint64_t promised_bytes = 0;
    uint64_t least_bytes = loader->budget_bytes;
    for (uint32_t unit = ear_list_first(&loader->no_room[urgency]); unit != EAR_NONE;) {
        uint32_t next = loader->unit_links[unit].next;
        uint64_t bytes = ear_unit_bytes(loader, unit);
        if (could_fit(loader, promised_bytes + cost_bytes(loader, unit))) {
            promised_bytes += bytes;
            ear_unit_move(loader, unit, EAR_UNIT_QUEUED);
        } else if (bytes < least_bytes) {
            least_bytes = bytes;
        }
        unit = next;
    }
    loader->least_no_room_bytes[urgency] = least_bytes;
}

static void begin_loading(ear_loader *loader, uint32_t unit) {
    uint64_t bytes = ear_unit_bytes(loader, unit);
    int16_t *samples = !loader->remote && bytes <= SIZE_MAX
                           ? loader->allocator.allocate(loader->allocator.user, (size_t)bytes)
                           : NULL;
    if (!samples && !loader->remote) {
        if (loader->units[unit].state != EAR_UNIT_NO_ROOM) {
            ear_unit_fail(loader, unit, EAR_REASON_BUDGET);
        }
        return;
    }
    loader->exchange->samples[unit] = samples;
    loader->units[unit].loaded_frames = 0;
    loader->units[unit].frame = loader->frame + loader->io_delay_frames;
    ear_unit_move(loader, unit, EAR_UNIT_LOADING);
}

/* A load that needs a decoder of its own waits for others to close, rather than empty the cache. */
static void make_room(ear_loader *loader, uint32_t unit, ear_urgency urgency) {
    uint64_t bytes = cost_bytes(loader, unit);
    bool awaits_decoders = urgency == EAR_URGENCY_LOAD && bytes > ear_unit_bytes(loader, unit);
    while (loader->cache.count > 0 &&
           settled_bytes(loader) + (awaits_decoders ? 0 : loader->passing_decoder_bytes) + bytes >
               loader->budget_bytes) {
        ear_unit_move(loader, loader->cache.first, EAR_UNIT_EVICTING);
    }
    const ear_list *given_up = &loader->loading[EAR_URGENCY_CACHE];
    while (given_up->count > 0 &&
           loader->used_bytes - loader->evicting_bytes + bytes > loader->budget_bytes) {
        ear_unit_move(loader, given_up->last, EAR_UNIT_ABSENT);
    }
}

/* After a seek, the old pages and the new would together take a stream past its limit. */
static bool awaits_own_pages(const ear_loader *loader, uint32_t unit) {
    uint32_t file = loader->exchange->unit_files[unit];
    const ear_file_state *state = &loader->files[file];
    int64_t room_bytes = ear_stream_room_bytes(loader->bank, file);
    int64_t bytes = (int64_t)(state->page_bytes + ear_unit_bytes(loader, unit));
    return unit != file && bytes > room_bytes &&
           bytes - (int64_t)state->evicting_page_bytes <= room_bytes;
}

/* For a unit that could fit. False if it must wait for room that is coming free. */
static bool admit(ear_loader *loader, uint32_t unit, ear_urgency urgency) {
    make_room(loader, unit, urgency);
    if (loader->used_bytes + cost_bytes(loader, unit) > loader->budget_bytes ||
        awaits_own_pages(loader, unit)) {
        return false;
    }
    begin_loading(loader, unit);
    return true;
}

/* False if one must wait for room that is coming free. */
static bool admit_waiting_refills(ear_loader *loader) {
    const ear_list *waiting = &loader->no_room[EAR_URGENCY_REFILL];
    while (waiting->count > 0 && could_fit(loader, cost_bytes(loader, waiting->first))) {
        uint32_t unit = waiting->first;
        if (!admit(loader, unit, EAR_URGENCY_REFILL)) {
            return false;
        }
        if (loader->units[unit].state == EAR_UNIT_NO_ROOM) {
            break; /* the allocator refused */
        }
    }
    return true;
}

/* Admits or refuses the most urgent unit. False if there is none, or if it must wait. */
static bool decide_next(ear_loader *loader) {
    for (ear_urgency urgency = 0; urgency < EAR_URGENCY_COUNT; urgency++) {
        uint32_t unit = ear_list_first(&loader->queued[urgency]);
        if (unit == EAR_NONE) {
            continue;
        }
        if (!is_held_back(loader, urgency) && could_fit(loader, cost_bytes(loader, unit))) {
            return admit(loader, unit, urgency);
        }
        ear_unit_fail(loader, unit, EAR_REASON_BUDGET);
        return true;
    }
    return false;
}

bool ear_budget_admit(ear_loader *loader) {
    bool may_go_on = admit_waiting_refills(loader);
    if (loader->has_more_room) {
        loader->has_more_room = false;
        queue_again_what_fits(loader, EAR_URGENCY_PLAY);
        if (!is_held_back(loader, EAR_URGENCY_LOAD)) {
            queue_again_what_fits(loader, EAR_URGENCY_LOAD);
        }
    }
    int decided = 0;
    while (may_go_on && decided < ADMISSIONS_AT_ONCE && decide_next(loader)) {
        decided++;
    }
    return decided > 0;
}
