/* The pages of a stream that one cursor has pinned, and how far what is in memory will carry it. */
#ifndef EAR_MEDIA_READ_AHEAD_H
#define EAR_MEDIA_READ_AHEAD_H

#include "media/cursor.h"
#include "media/pins.h"

#define EAR_MAX_READ_AHEAD_PAGES 24

/* A zeroed one holds nothing. */
typedef struct ear_read_ahead {
    uint32_t count;
    uint32_t units[EAR_MAX_READ_AHEAD_PAGES];
} ear_read_ahead;

/* What a stream's heads and decoder leave of its 1 MB. A long `prefetch` makes it negative. */
int64_t ear_stream_room_bytes(const ear_bank *bank, uint32_t file);

/* Pins the pages that lie ahead of the cursor: a second's worth at its speed, as far as that keeps
 * the stream under 1 MB. Lets the others go, and returns the frames until it should move again. */
int64_t ear_read_ahead_follow(ear_read_ahead *ahead, ear_pins *pins, const ear_cursor *cursor);

/* Pins just those pages of the next `frames` that are in memory already. */
void ear_read_ahead_hold(ear_read_ahead *ahead, ear_pins *pins, const ear_cursor *cursor,
                         int64_t frames);

void ear_read_ahead_release(ear_read_ahead *ahead, ear_pins *pins);

typedef struct ear_supply {
    int64_t frames;     /* of output until something is missing, or EAR_NEVER */
    ear_reason failure; /* why that will not come, if it is known */
} ear_supply;

/* Looks no further than the cursor's read-ahead could. */
ear_supply ear_supply_at(const ear_pins *pins, const ear_cursor *cursor);

#endif
