#include "playback/music/active_cues.h"

#include "playback/state.h"

/* A memory is packed as a song time in sixteenths of a frame, plus 1, over a score's serial. */
#define SERIAL_BITS 24
#define SERIAL_MASK ((1U << SERIAL_BITS) - 1)
#define PARTS_PER_FRAME 16.0

/* What a play remembers of an open cue. A round may still ring while the next begins the cue again,
 * so it counts as finished for that score and for earlier ones. */
typedef struct finish_memory {
    bool is_known;
    bool is_finished; /* for the score that asked */
    double song_frames;
} finish_memory;

ear_reading ear_reading_of(ear_playback *playback, ear_play_state *play, ear_score *score) {
    return (ear_reading){playback,  play, score, &playback->cue_lists[score->timeline],
                         EAR_NEVER, false};
}

static uint64_t owner_under(const ear_reading *reading, uint32_t timeline) {
    return reading->play->number ^ (uint64_t)timeline << 40;
}

static uint64_t owner_of(const ear_reading *reading) {
    return owner_under(reading, reading->score->timeline);
}

static finish_memory recall(const ear_reading *reading, const ear_bank_cue *cue) {
    uint64_t bits = ear_memo_get(&reading->playback->finishes, owner_of(reading), cue->index);
    return (finish_memory){
        .is_known = bits != 0,
        .is_finished = bits != 0 && (bits & SERIAL_MASK) >= (reading->score->serial & SERIAL_MASK),
        .song_frames = ((double)(bits >> SERIAL_BITS) - 1) / PARTS_PER_FRAME,
    };
}

static void remember(const ear_reading *reading, const ear_bank_cue *cue, double song_frames,
                     bool is_finished) {
    uint64_t parts = (uint64_t)(ear_clamp(song_frames, 0, 0x1p35) * PARTS_PER_FRAME + 0.5) + 1;
    uint32_t serial = (reading->score->serial - !is_finished) & SERIAL_MASK;
    ear_memo_set(&reading->playback->finishes, owner_of(reading), cue->index,
                 parts << SERIAL_BITS | serial);
}

void ear_cues_renumber(const ear_reading *reading, uint32_t old_timeline) {
    ear_memo *finishes = &reading->playback->finishes;
    for (uint32_t place = 0; place < reading->list->count; place++) {
        const ear_bank_cue *cue = &reading->list->cues[place];
        uint64_t bits = ear_memo_get(finishes, owner_under(reading, old_timeline), cue->index);
        if (bits != ear_memo_get(finishes, owner_of(reading), cue->index)) {
            ear_memo_set(finishes, owner_of(reading), cue->index, bits);
        }
    }
}

uint32_t ear_cues_from(const ear_cue_list *list, double song_frames) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ear_cue_begins(&list->cues[middle]) < song_frames) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static uint32_t ends_after(const ear_cue_list *list, double song_frames) {
    uint32_t low = 0;
    for (uint32_t high = list->end_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ear_cue_ends(&list->cues[list->ends[middle]]) <= song_frames) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int64_t frames_until(const ear_reading *reading, int64_t lap, double song_frames) {
    const ear_score *score = reading->score;
    return ear_nearest_frame(
               ear_score_time_of(score, song_frames + ear_score_lap_shift(score, lap))) -
           reading->play->time;
}

static void tell(const ear_reading *reading, ear_notice_type type, const ear_bank_cue *cue,
                 int64_t due_in_frames) {
    if (reading->score->cursor.is_hushed) {
        return;
    }
    ear_notice_record notice = ear_notice_about(&reading->play->command, type, EAR_REASON_NONE);
    notice.index = cue->index;
    notice.is_open = cue->length_ticks == EAR_OPEN_CUE;
    notice.key = cue->key;
    notice.data = cue->data;
    notice.due_frame = reading->playback->frame + due_in_frames;
    notice.length_frames = ear_nearest_frame(
        (ear_ticks)((double)ear_max(cue->length_ticks, 0) / reading->score->speed));
    ear_playback_tell(reading->playback, notice);
}

void ear_cue_tell_soon(const ear_reading *reading, uint32_t place) {
    const ear_bank_cue *cue = &reading->list->cues[place];
    tell(reading, EAR_NOTICE_CUE_SOON, cue,
         frames_until(reading, reading->score->cursor.soon_lap, ear_cue_begins(cue)));
}

void ear_cue_tell_end(const ear_reading *reading, uint32_t place) {
    tell(reading, EAR_NOTICE_CUE_END, &reading->list->cues[place], 0);
}

static void expect_end(const ear_reading *reading, uint32_t place) {
    const ear_bank_cue *cue = &reading->list->cues[place];
    ear_score_cursor *cursor = &reading->score->cursor;
    finish_memory memory =
        cue->length_ticks == EAR_OPEN_CUE ? recall(reading, cue) : (finish_memory){0};
    if (!memory.is_known) {
        return;
    }
    if (memory.is_finished) {
        remember(reading, cue, memory.song_frames, false);
    }
    if (cursor->replays && cursor->replayed_count < EAR_MOST_REPLAYED_ENDS) {
        cursor->replayed[cursor->replayed_count++] = (ear_replayed_end){place, memory.song_frames};
    }
}

void ear_cue_begin(const ear_reading *reading, uint32_t place) {
    const ear_bank_cue *cue = &reading->list->cues[place];
    int64_t due_in_frames = frames_until(reading, reading->score->cursor.lap, ear_cue_begins(cue));
    tell(reading, EAR_NOTICE_CUE, cue, ear_min(due_in_frames, 0));
    expect_end(reading, place);
}

static bool is_active(const ear_reading *reading, const ear_score_cursor *cursor, uint32_t place) {
    const ear_bank_cue *cue = &reading->list->cues[place];
    if (!cursor->has_landed || place >= cursor->next_cue || cue->length_ticks == 0) {
        return false;
    }
    if (cue->length_ticks != EAR_OPEN_CUE) {
        return ear_cue_ends(cue) > cursor->ended_through;
    }
    return !recall(reading, cue).is_finished;
}

static bool covers(const ear_reading *reading, const ear_score_cursor *cursor, uint32_t place) {
    const ear_bank_cue *cue = &reading->list->cues[place];
    if (cue->length_ticks != EAR_OPEN_CUE || place >= cursor->next_cue) {
        return is_active(reading, cursor, place);
    }
    finish_memory memory = recall(reading, cue);
    return !memory.is_known || memory.song_frames > cursor->ended_through;
}

/* No cue before this one can reach the cursor. */
static uint32_t first_reaching(const ear_cue_list *list, const ear_score_cursor *cursor) {
    uint32_t place = cursor->next_cue;
    while (place > 0 &&
           ear_frames_of_ticks(list->cues[place - 1].reach_ticks) > cursor->ended_through) {
        place--;
    }
    return place;
}

void ear_cue_finish(const ear_reading *reading, uint32_t place) {
    ear_score *score = reading->score;
    ear_score_cursor *cursor = &score->cursor;
    for (uint32_t i = 0; i < cursor->replayed_count; i++) {
        if (cursor->replayed[i].place == place) {
            cursor->replayed[i] = cursor->replayed[--cursor->replayed_count];
        }
    }
    if (is_active(reading, cursor, place)) {
        double song_frames = ear_score_song_at(score, ear_ticks_of_frames(reading->play->time));
        remember(reading, &reading->list->cues[place],
                 song_frames - ear_score_lap_shift(score, cursor->lap), true);
        ear_cue_tell_end(reading, place);
    }
}

void ear_cues_move_to(const ear_reading *reading, int64_t lap, double song_frames,
                      uint32_t first_new) {
    const ear_cue_list *list = reading->list;
    ear_score_cursor *cursor = &reading->score->cursor;
    ear_score_cursor old = *cursor;
    cursor->has_landed = true;
    cursor->lap = lap;
    cursor->next_cue = ear_cues_from(list, song_frames);
    cursor->ended_through = song_frames + reading->score->speed;
    cursor->next_end = ends_after(list, cursor->ended_through);
    cursor->replayed_count = 0;
    /* A cue that begins here, and is over within the frame, still has both of its notices. */
    while (cursor->next_end > 0 && list->ends[cursor->next_end - 1] >= cursor->next_cue) {
        cursor->next_end--;
    }
    for (uint32_t place = first_reaching(list, &old); place < old.next_cue; place++) {
        if (list->cues[place].index < first_new && is_active(reading, &old, place) &&
            !covers(reading, cursor, place)) {
            ear_cue_tell_end(reading, place);
        }
    }
    for (uint32_t place = first_reaching(list, cursor); place < cursor->next_cue; place++) {
        const ear_bank_cue *cue = &list->cues[place];
        if (!covers(reading, cursor, place)) {
            if (cue->length_ticks == EAR_OPEN_CUE && !recall(reading, cue).is_finished) {
                remember(reading, cue, recall(reading, cue).song_frames, true);
            }
        } else if (cue->index < first_new && is_active(reading, &old, place)) {
            expect_end(reading, place);
        } else {
            ear_cue_begin(reading, place);
        }
    }
}

void ear_cues_end_all(const ear_reading *reading) {
    ear_score_cursor *cursor = &reading->score->cursor;
    for (uint32_t place = first_reaching(reading->list, cursor); place < cursor->next_cue;
         place++) {
        if (is_active(reading, cursor, place)) {
            ear_cue_tell_end(reading, place);
        }
    }
}
