#include "loader/budget.h"

#include "loader/decoders.h"
#include "loader/units.h"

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

static void queue_again_what_fits(ear_loader *loader) {
    uint64_t promised_bytes = 0;
    for (size_t urgency = 0; urgency < EAR_URGENCY_COUNT; urgency++) {
        for (uint32_t unit = ear_list_first(&loader->no_room[urgency]); unit != EAR_NONE;) {
            uint32_t next = loader->unit_links[unit].next;
            if (could_fit(loader, promised_bytes + cost_bytes(loader, unit))) {
                promised_bytes += ear_unit_bytes(loader, unit);
                ear_unit_move(loader, unit, EAR_UNIT_QUEUED);
            }
            unit = next;
        }
    }
}

static void begin_loading(ear_loader *loader, uint32_t unit) {
    uint64_t bytes = ear_unit_bytes(loader, unit);
    int16_t *samples = bytes <= SIZE_MAX
                           ? loader->allocator.allocate(loader->allocator.user, (size_t)bytes)
                           : NULL;
    if (!samples) {
        ear_unit_fail(loader, unit, EAR_REASON_BUDGET);
        return;
    }
    loader->exchange->samples[unit] = samples;
    loader->units[unit].loaded_frames = 0;
    loader->units[unit].frame = loader->frame + loader->io_delay_frames;
    ear_unit_move(loader, unit, EAR_UNIT_LOADING);
}

/* False if it must wait for room that is coming free. */
static bool admit(ear_loader *loader, uint32_t unit) {
    uint64_t bytes = cost_bytes(loader, unit);
    if (!could_fit(loader, bytes)) {
        ear_unit_fail(loader, unit, EAR_REASON_BUDGET);
        return true;
    }
    if (loader->used_bytes + bytes <= loader->budget_bytes) {
        begin_loading(loader, unit);
        return true;
    }
    while (settled_bytes(loader) + bytes > loader->budget_bytes) {
        ear_unit_move(loader, loader->cache.first, EAR_UNIT_EVICTING);
    }
    return false;
}

bool ear_budget_admit(ear_loader *loader) {
    if (loader->has_more_room) {
        loader->has_more_room = false;
        queue_again_what_fits(loader);
    }
    int admitted = 0;
    for (size_t urgency = 0; urgency < EAR_URGENCY_COUNT; urgency++) {
        while (loader->queued[urgency].count > 0) {
            if (admitted == ADMISSIONS_AT_ONCE || !admit(loader, loader->queued[urgency].first)) {
                return admitted > 0;
            }
            admitted++;
        }
    }
    return admitted > 0;
}
