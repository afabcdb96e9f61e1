/* A place in a clip, and the way on from it. All of it is whole-number arithmetic, so a voice that
 * is mixed and one that only keeps time agree to the bit. */
#ifndef EAR_MEDIA_CURSOR_H
#define EAR_MEDIA_CURSOR_H

#include "bank/layout.h"
#include "dsp/resampler.h"

#define EAR_ENDLESS_LAPS UINT32_MAX

typedef struct ear_cursor {
    const ear_bank_clip *clip;
    int64_t position; /* in source frames, fixed point; before the clip's start while it rings in */
    int64_t step;
    int64_t wraps; /* how many times it has gone back to the loop's start */
    uint32_t laps; /* and how many more it will */
} ear_cursor;

static inline int64_t ear_fixed(int64_t source_frames) {
    return source_frames * EAR_UNIT_STEP;
}

static inline int64_t ear_cursor_frame(const ear_cursor *cursor) {
    return cursor->position >> EAR_FRACTION_BITS;
}

/* Moves on by output frames. Past the end of the clip it stops a little way beyond. */
void ear_cursor_advance(ear_cursor *cursor, int64_t frames);

/* The same for up to a step, which seldom reaches the end of a loop or a clip. */
static inline void ear_cursor_advance_in_step(ear_cursor *cursor, uint32_t frames) {
    int64_t position = cursor->position + frames * cursor->step;
    if (position < ear_fixed(cursor->laps > 0 ? cursor->clip->loop_end : cursor->clip->end)) {
        cursor->position = position;
    } else {
        ear_cursor_advance(cursor, frames);
    }
}

/* How long until the clip's end, or EAR_NEVER if that is hours away or more. */
ear_ticks ear_cursor_ticks_left(const ear_cursor *cursor);

/* Where it is from the start of its clip, in frames of the clock at the file's own speed. */
static inline double ear_cursor_song_frames(const ear_cursor *cursor, uint32_t rate_hz) {
    return (double)(cursor->position - ear_fixed(cursor->clip->start)) / (double)EAR_UNIT_STEP *
           EAR_CLOCK_HZ / rate_hz;
}

/* Whether source frames, up to `end`, are heard just as they lie in the file. */
static inline bool ear_cursor_runs_straight(const ear_cursor *cursor, int64_t first, int64_t end) {
    const ear_bank_clip *clip = cursor->clip;
    return first >= (cursor->wraps > 0 ? clip->loop_start : clip->start) &&
           end <= (cursor->laps > 0 ? clip->loop_end : clip->end);
}

/* A run of source frames, in the order in which they are heard. */
typedef struct ear_passage {
    bool is_silent; /* it lies outside the clip */
    uint32_t first_frame;
    int64_t frames;
} ear_passage;

/* The run that begins `ahead` source frames from the cursor's own, following the loop. */
ear_passage ear_cursor_passage(const ear_cursor *cursor, int64_t ahead);

#endif
