#include "media/cursor.h"

/* This many frames at the highest step, added to the furthest position, still fit. */
#define LONGEST_STRIDE_FRAMES (INT64_C(1) << 23)

void ear_cursor_advance(ear_cursor *cursor, int64_t frames) {
    const ear_bank_clip *clip = cursor->clip;
    int64_t loop_end = ear_fixed(clip->loop_end);
    int64_t loop_length = loop_end - ear_fixed(clip->loop_start);
    int64_t beyond = ear_fixed((int64_t)clip->end + EAR_MAX_REACH + 1);
    for (; frames > 0 && cursor->position < beyond; frames -= LONGEST_STRIDE_FRAMES) {
        cursor->position += ear_min(frames, LONGEST_STRIDE_FRAMES) * cursor->step;
        if (cursor->laps > 0 && cursor->position >= loop_end) {
            int64_t laps = (cursor->position - loop_end) / loop_length + 1;
            if (cursor->laps != EAR_ENDLESS_LAPS) {
                laps = ear_min(laps, cursor->laps);
                cursor->laps -= (uint32_t)laps;
            }
            cursor->position -= laps * loop_length;
            cursor->wraps += laps;
        }
    }
}

ear_ticks ear_cursor_ticks_left(const ear_cursor *cursor) {
    const ear_bank_clip *clip = cursor->clip;
    int64_t looped_frames = (int64_t)cursor->laps * (clip->loop_end - clip->loop_start);
    if (cursor->laps == EAR_ENDLESS_LAPS || looped_frames >= EAR_MAX_FILE_FRAMES / 2) {
        return EAR_NEVER;
    }
    int64_t left = ear_fixed(clip->end + looped_frames) - cursor->position;
    /* Rounding down, even past the end, gives the same end wherever the cursor stands. */
    int64_t frames = left / cursor->step - (left % cursor->step < 0);
    return ear_ticks_of_frames(frames) +
           (left - frames * cursor->step) * EAR_TICKS_PER_FRAME / cursor->step;
}

ear_passage ear_cursor_passage(const ear_cursor *cursor, int64_t ahead) {
    const ear_bank_clip *clip = cursor->clip;
    int64_t loop_length = clip->loop_end - clip->loop_start;
    int64_t frame = ear_cursor_frame(cursor) + ahead;
    bool goes_round = cursor->laps > 0;
    if (frame < clip->loop_start && cursor->wraps > 0) {
        frame = clip->loop_end - 1 - (clip->loop_start - frame - 1) % loop_length;
        goes_round = true;
    } else if (frame >= clip->loop_end && goes_round) {
        int64_t laps = ear_min((frame - clip->loop_end) / loop_length + 1, cursor->laps);
        frame -= laps * loop_length;
        goes_round = laps < cursor->laps;
    }
    if (frame < clip->start) {
        return (ear_passage){.is_silent = true, .frames = clip->start - frame};
    }
    if (frame >= clip->end) {
        return (ear_passage){.is_silent = true, .frames = EAR_NEVER};
    }
    int64_t end = goes_round ? clip->loop_end : clip->end;
    return (ear_passage){.first_frame = (uint32_t)frame, .frames = end - frame};
}
