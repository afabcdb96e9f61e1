/* Media that reaches a loader by another way than its own queues: from the loader of the bank
 * before, or because a capture says that it had arrived. */
#include "loader/fetch.h"
#include "loader/units.h"

static bool is_whole(const ear_unit *unit) {
    return unit->state == EAR_UNIT_RESIDENT || unit->state == EAR_UNIT_EVICTING;
}

void ear_loader_share(ear_loader *loader, const ear_loader *old, const uint32_t *units) {
    loader->frame = old->frame;
    for (uint32_t unit = 0; unit < old->exchange->unit_count; unit++) {
        if (units[unit] != EAR_NONE && is_whole(&old->units[unit])) {
            loader->exchange->samples[units[unit]] = old->exchange->samples[unit];
            ear_unit_move(loader, units[unit], EAR_UNIT_RESIDENT);
            ear_worklist_add(&loader->to_review, units[unit]);
        }
    }
}

void ear_loader_disown(ear_loader *old, const uint32_t *units) {
    for (uint32_t unit = 0; unit < old->exchange->unit_count; unit++) {
        old->units[unit].is_given_away = units[unit] != EAR_NONE && is_whole(&old->units[unit]);
    }
}

void ear_loader_disown_all(ear_loader *loader) {
    for (uint32_t unit = 0; unit < loader->exchange->unit_count; unit++) {
        loader->units[unit].is_given_away = true;
    }
}

ear_reason ear_loader_fetch_now(ear_loader *loader, uint32_t unit) {
    if (is_whole(&loader->units[unit])) {
        return EAR_REASON_NONE;
    }
    uint64_t bytes = ear_unit_bytes(loader, unit);
    uint64_t frame_bytes = ear_unit_file(loader, unit)->channels * sizeof(int16_t);
    loader->exchange->samples[unit] = ear_allocate(&loader->allocator, (size_t)bytes, 1);
    if (!loader->exchange->samples[unit]) {
        return EAR_REASON_BUDGET;
    }
    loader->units[unit].loaded_frames = 0;
    ear_unit_move(loader, unit, EAR_UNIT_LOADING);
    ear_reason failure = EAR_REASON_NONE;
    while (failure == EAR_REASON_NONE && loader->units[unit].loaded_frames * frame_bytes < bytes) {
        failure = ear_fetch_page(loader, unit);
    }
    ear_unit_move(loader, unit, failure == EAR_REASON_NONE ? EAR_UNIT_RESIDENT : EAR_UNIT_ABSENT);
    return failure;
}

void ear_loader_free_now(ear_loader *loader, uint32_t unit) {
    ear_unit_move(loader, unit, EAR_UNIT_ABSENT);
}
