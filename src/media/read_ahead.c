#include "media/read_ahead.h"

enum {
    STREAM_BYTES = 1000000,
    LEAST_PAGES = 4,
    /* Ends the walk round a loop that lies within a few pages. */
    MOST_STRETCHES = EAR_MAX_READ_AHEAD_PAGES + 8,
};

/* Visits in turn each stretch that a filter at the cursor will read. */
typedef struct stretch_walk {
    int64_t ahead; /* source frames from the cursor to where the stretch is entered */
    int64_t next;
    uint32_t unit;
    int visited;
} stretch_walk;

static bool walk_on(stretch_walk *walk, const ear_pins *pins, const ear_cursor *cursor) {
    ear_passage passage = ear_cursor_passage(cursor, walk->next);
    if (passage.is_silent && passage.frames != EAR_NEVER) {
        walk->next += passage.frames;
        passage = ear_cursor_passage(cursor, walk->next);
    }
    if (passage.is_silent || walk->visited++ == MOST_STRETCHES) {
        return false;
    }
    ear_stretch stretch = ear_stretch_at(pins->exchange, cursor->clip->file, passage.first_frame);
    walk->unit = stretch.unit;
    walk->ahead = walk->next;
    walk->next +=
        ear_min(passage.frames, stretch.first_frame + stretch.frames - passage.first_frame);
    return true;
}

static int64_t output_frames(const ear_cursor *cursor, int64_t source_frames) {
    return ear_fixed(ear_min(source_frames, EAR_MAX_FILE_FRAMES)) / cursor->step;
}

static bool holds(const ear_read_ahead *ahead, uint32_t unit) {
    for (uint32_t i = 0; i < ahead->count; i++) {
        if (ahead->units[i] == unit) {
            return true;
        }
    }
    return false;
}

int64_t ear_stream_room_bytes(const ear_bank *bank, uint32_t file) {
    return STREAM_BYTES - (int64_t)ear_bank_resident_bytes(bank, file) -
           (bank->files[file].setup != EAR_NONE ? EAR_DECODER_BYTES : 0);
}

/* The most pages that a filter touches in that many frames of output. */
static int64_t pages_within(const ear_cursor *cursor, int64_t frames) {
    return ((cursor->step * frames >> EAR_FRACTION_BITS) + 2 * EAR_MAX_REACH) / EAR_PAGE_FRAMES + 2;
}

static uint32_t pages_to_hold(const ear_bank *bank, const ear_cursor *cursor) {
    uint32_t file = cursor->clip->file;
    int64_t page_bytes = (int64_t)(EAR_PAGE_FRAMES * sizeof(int16_t)) * bank->files[file].channels;
    int64_t room_pages = ear_stream_room_bytes(bank, file) / page_bytes;
    /* After a seek, the ramp-out's pages count too. And a voice must have enough to ramp out. */
    int64_t ramp_pages = pages_within(cursor, EAR_RAMP_FRAMES);
    int64_t least = ear_max(ramp_pages, LEAST_PAGES);
    int64_t pages = ear_max(pages_within(cursor, EAR_CLOCK_HZ), least);
    /* A long `prefetch` puts the limit out of reach, and then holding back would gain nothing. */
    if (room_pages > LEAST_PAGES) {
        pages = ear_min(pages, ear_max(room_pages - ramp_pages, least));
    }
    return (uint32_t)ear_min(pages, EAR_MAX_READ_AHEAD_PAGES);
}

int64_t ear_read_ahead_follow(ear_read_ahead *ahead, ear_pins *pins, const ear_cursor *cursor) {
    uint32_t most = pages_to_hold(pins->exchange->bank, cursor);
    ear_read_ahead moved = {0};
    int64_t first_left_at = EAR_PAGE_FRAMES;
    stretch_walk walk = {.next = -EAR_MAX_REACH};
    while (moved.count < most && walk_on(&walk, pins, cursor)) {
        if (walk.visited == 1) {
            first_left_at = walk.next + EAR_MAX_REACH;
        }
        if (ear_unit_is_page(pins->exchange, walk.unit) && !holds(&moved, walk.unit)) {
            moved.units[moved.count++] = walk.unit;
        }
    }
    for (uint32_t i = 0; i < moved.count; i++) {
        if (!holds(ahead, moved.units[i])) {
            ear_pins_add(pins, moved.units[i]);
        }
    }
    for (uint32_t i = 0; i < ahead->count; i++) {
        if (!holds(&moved, ahead->units[i])) {
            ear_pins_drop(pins, ahead->units[i]);
        }
    }
    *ahead = moved;
    return ear_max(output_frames(cursor, first_left_at) + 1, EAR_STEP_FRAMES);
}

void ear_read_ahead_hold(ear_read_ahead *ahead, ear_pins *pins, const ear_cursor *cursor,
                         int64_t frames) {
    stretch_walk walk = {.next = -EAR_MAX_REACH};
    while (ahead->count < EAR_MAX_READ_AHEAD_PAGES && walk_on(&walk, pins, cursor) &&
           output_frames(cursor, walk.ahead - EAR_MAX_REACH) <= frames) {
        if (ear_unit_is_page(pins->exchange, walk.unit) && pins->units[walk.unit].is_ready &&
            !holds(ahead, walk.unit)) {
            ear_pins_add(pins, walk.unit);
            ahead->units[ahead->count++] = walk.unit;
        }
    }
}

void ear_read_ahead_release(ear_read_ahead *ahead, ear_pins *pins) {
    while (ahead->count > 0) {
        ear_pins_drop(pins, ahead->units[--ahead->count]);
    }
}

ear_supply ear_supply_at(const ear_pins *pins, const ear_cursor *cursor) {
    uint32_t file = cursor->clip->file;
    if (!(pins->exchange->bank->files[file].flags & EAR_FILE_STREAMS)) {
        const ear_pin *pin = &pins->units[file];
        return pin->is_ready ? (ear_supply){.frames = EAR_NEVER}
                             : (ear_supply){.failure = (ear_reason)pin->failure};
    }
    stretch_walk walk = {0};
    while (walk_on(&walk, pins, cursor)) {
        const ear_pin *pin = &pins->units[walk.unit];
        if (!pin->is_ready) {
            return (ear_supply){output_frames(cursor, walk.ahead), (ear_reason)pin->failure};
        }
    }
    return (ear_supply){.frames = EAR_NEVER};
}
