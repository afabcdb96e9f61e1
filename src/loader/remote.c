#include "loader/remote.h"

#include "loader/fetch.h"
#include "loader/units.h"

enum {
    /* These two keep a host busy, and bound the asking however large a load is. */
    UNITS_AT_ONCE = 64,
    PAGES_AT_ONCE = 32,
    /* A stream's read-ahead is too short for a network, and moves a page at a time. So the host is
     * also asked for the rest of the block that a page is in, and for the next block. */
    BLOCK_PAGES = 16,
};

void ear_loader_use_remote(ear_loader *loader, ear_remote *remote) {
    loader->remote = remote;
}

static bool ask_for(const ear_loader *loader, const ear_bank_chunk *chunk, bool is_urgent) {
    return loader->remote->has_arrived(loader->remote->user, ear_chunk_offset_bytes(loader, chunk),
                                       chunk->bytes, is_urgent);
}

static void ask_ahead_of_stream(const ear_loader *loader, uint32_t unit) {
    uint32_t index = loader->exchange->unit_files[unit];
    const ear_bank_file *file = ear_unit_file(loader, unit);
    uint32_t page = unit - loader->exchange->first_page_units[index];
    uint32_t end = (page / BLOCK_PAGES + 2) * BLOCK_PAGES;
    for (page++; page < end && page < ear_page_count(file->frames); page++) {
        bool is_head =
            ear_stretch_at(loader->exchange, index, page * EAR_PAGE_FRAMES).unit == index;
        if (!is_head) {
            ask_for(loader, &loader->bank->pages[file->first_page + page], false);
        }
    }
}

static void ask_for_rest_of_file(const ear_loader *loader, uint32_t unit, bool is_urgent) {
    uint64_t frame_bytes = ear_unit_file(loader, unit)->channels * sizeof(int16_t);
    uint64_t frames = ear_unit_bytes(loader, unit) / frame_bytes;
    uint32_t frame = loader->units[unit].loaded_frames;
    for (int asked = 0; asked < PAGES_AT_ONCE && frame < frames; asked++) {
        ear_page_place place = ear_place_of_page(loader, unit, frame);
        ask_for(loader, place.chunk, is_urgent);
        frame += place.frames;
    }
}

static bool can_read_next_page(const ear_loader *loader, uint32_t unit, bool is_urgent) {
    uint32_t setup = ear_unit_file(loader, unit)->setup;
    bool has_setup = setup == EAR_NONE || loader->decoders[setup].decoder ||
                     ask_for(loader, &loader->bank->setups[setup], is_urgent);
    ear_page_place next = ear_place_of_page(loader, unit, loader->units[unit].loaded_frames);
    bool has_page = ask_for(loader, next.chunk, is_urgent);
    if (ear_unit_is_page(loader->exchange, unit)) {
        ask_ahead_of_stream(loader, unit);
    } else if (!has_page) {
        ask_for_rest_of_file(loader, unit, is_urgent);
    }
    return has_setup && has_page;
}

uint32_t ear_remote_next_unit(ear_loader *loader) {
    for (ear_urgency urgency = 0; urgency < EAR_URGENCY_COUNT; urgency++) {
        int asked = 0;
        EAR_FOR_EACH(unit, &loader->loading[urgency], loader->unit_links) {
            if (can_read_next_page(loader, unit, urgency <= EAR_URGENCY_PLAY)) {
                return unit;
            }
            if (++asked == UNITS_AT_ONCE) {
                break;
            }
        }
    }
    return EAR_NONE;
}
