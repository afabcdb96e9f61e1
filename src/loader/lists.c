#include "loader/lists.h"

#include "loader/units.h"

/* A stream is under way once it has its head and its decoder. */
static bool is_refill(const ear_loader *loader, uint32_t unit) {
    uint32_t file = loader->exchange->unit_files[unit];
    uint8_t head = loader->units[file].state;
    return unit != file && (head == EAR_UNIT_RESIDENT || head == EAR_UNIT_EVICTING) &&
           (loader->files[file].holds_decoder || loader->bank->files[file].setup == EAR_NONE);
}

static ear_urgency urgency_of(const ear_loader *loader, uint32_t unit) {
    if (!ear_unit_is_wanted(loader, unit)) {
        return EAR_URGENCY_CACHE;
    }
    if (is_refill(loader, unit)) {
        return EAR_URGENCY_REFILL;
    }
    return loader->units[unit].pins > 0 ? EAR_URGENCY_PLAY : EAR_URGENCY_LOAD;
}

static ear_list *list_for(ear_loader *loader, uint32_t unit) {
    switch (loader->units[unit].state) {
    case EAR_UNIT_QUEUED:
        return &loader->queued[urgency_of(loader, unit)];
    case EAR_UNIT_LOADING:
        return &loader->loading[urgency_of(loader, unit)];
    case EAR_UNIT_NO_ROOM:
        return &loader->no_room[urgency_of(loader, unit)];
    case EAR_UNIT_RESIDENT:
        return ear_unit_is_wanted(loader, unit) ? NULL : &loader->cache;
    default:
        return NULL;
    }
}

static bool is_cache(const ear_loader *loader, const ear_list *list) {
    return list == &loader->cache || list == &loader->loading[EAR_URGENCY_CACHE];
}

static void lower_bounds(ear_loader *loader, uint32_t index) {
    const ear_unit *unit = &loader->units[index];
    ear_urgency urgency = urgency_of(loader, index);
    if (unit->state == EAR_UNIT_LOADING) {
        loader->first_due_frames[urgency] = ear_min(loader->first_due_frames[urgency], unit->frame);
    } else if (unit->state == EAR_UNIT_NO_ROOM &&
               ear_unit_bytes(loader, index) < loader->least_no_room_bytes[urgency]) {
        loader->least_no_room_bytes[urgency] = ear_unit_bytes(loader, index);
    }
}

/* In the cache it goes to the back, because it has just been used. */
void ear_lists_file(ear_loader *loader, uint32_t index) {
    ear_unit *unit = &loader->units[index];
    ear_list *list = list_for(loader, index);
    if (list == unit->list && list != &loader->cache) {
        return;
    }
    if (unit->list) {
        ear_list_remove(unit->list, loader->unit_links, index);
        loader->cached_bytes -= is_cache(loader, unit->list) ? ear_unit_bytes(loader, index) : 0;
        /* A refill that waited for room may have held loads back. */
        loader->has_more_room |= unit->list == &loader->no_room[EAR_URGENCY_REFILL];
    }
    unit->list = list;
    if (list) {
        ear_list_append(list, loader->unit_links, index);
        lower_bounds(loader, index);
    }
    if (is_cache(loader, list)) {
        loader->cached_bytes += ear_unit_bytes(loader, index);
        loader->has_more_room = true;
    }
    if (list == &loader->cache) {
        unit->frame = loader->frame;
    }
}

static void file_again(ear_loader *loader, const ear_list *list) {
    for (uint32_t unit = ear_list_first(list); unit != EAR_NONE;) {
        uint32_t next = loader->unit_links[unit].next;
        ear_lists_file(loader, unit);
        unit = next;
    }
}

void ear_lists_promote_pages(ear_loader *loader) {
    file_again(loader, &loader->loading[EAR_URGENCY_PLAY]);
    file_again(loader, &loader->no_room[EAR_URGENCY_PLAY]);
    file_again(loader, &loader->queued[EAR_URGENCY_PLAY]);
}

uint32_t ear_lists_most_urgent_due(ear_loader *loader) {
    for (size_t urgency = 0; urgency < EAR_URGENCY_COUNT; urgency++) {
        if (loader->first_due_frames[urgency] > loader->frame) {
            continue;
        }
        int64_t first_due_frame = EAR_NEVER;
        EAR_FOR_EACH(unit, &loader->loading[urgency], loader->unit_links) {
            if (loader->units[unit].frame <= loader->frame) {
                return unit;
            }
            first_due_frame = ear_min(first_due_frame, loader->units[unit].frame);
        }
        loader->first_due_frames[urgency] = first_due_frame;
    }
    return EAR_NONE;
}
