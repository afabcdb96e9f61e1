#include "playback/music/moments.h"

#include "playback/state.h"

#include <math.h>

static void consider(ear_moment *next, ear_moment candidate) {
    if (candidate.song_frames < next->song_frames ||
        (candidate.song_frames == next->song_frames && candidate.kind < next->kind)) {
        *next = candidate;
    }
}

static double lap_end(const ear_score *score, int64_t lap) {
    return lap < score->last_lap ? score->loop_end_frames : INFINITY;
}

/* A cue on a loop's end belongs to the audio that follows, or if there is none to each lap. The
 * file is cut to whole samples, so its end may fall a little short of the cue. */
static bool is_in_lap(const ear_score *score, int64_t lap, double song_frames) {
    return song_frames < lap_end(score, lap) + (score->loops_at_end ? 1 : 0);
}

double ear_lead_frames(const ear_reading *reading) {
    return ear_frames_of_ticks(
        reading->playback->bank->timelines[reading->score->timeline].lead_ticks);
}

/* The cues that are announced may lie a lap or more ahead. */
static void consider_soon(const ear_reading *reading, ear_moment *next) {
    const ear_score *score = reading->score;
    ear_score_cursor *cursor = &reading->score->cursor;
    const ear_cue_list *list = reading->list;
    if (cursor->soon_lap > score->last_lap) {
        cursor->soon_lap = score->last_lap;
        cursor->next_soon = ear_cues_from(list, score->loop_end_frames);
    }
    for (int tries = 0; tries < 2; tries++) {
        double at = cursor->next_soon < list->count ? ear_cue_begins(&list->cues[cursor->next_soon])
                                                    : INFINITY;
        if (is_in_lap(score, cursor->soon_lap, at)) {
            at += ear_score_lap_shift(score, cursor->soon_lap);
            if (ear_nearest_frame(ear_score_time_of(score, at)) <= reading->last_time) {
                consider(next, (ear_moment){EAR_MOMENT_SOON, at - ear_lead_frames(reading),
                                            cursor->next_soon});
            }
            return;
        }
        double next_lap_frames =
            score->loop_start_frames + ear_score_lap_shift(score, cursor->soon_lap + 1);
        if (cursor->soon_lap == score->last_lap ||
            next_lap_frames - ear_lead_frames(reading) >
                score->loop_end_frames + ear_score_lap_shift(score, cursor->lap)) {
            return;
        }
        cursor->soon_lap++;
        cursor->next_soon = ear_cues_from(list, score->loop_start_frames);
    }
}

static void consider_beat(const ear_reading *reading, ear_moment *next) {
    const ear_bank *bank = reading->playback->bank;
    const ear_score *score = reading->score;
    double at =
        ear_time_of_beat(ear_tempo_map_of(bank, score->timeline), (double)score->cursor.next_beat);
    double end = lap_end(score, score->cursor.lap);
    double shift = ear_score_lap_shift(score, score->cursor.lap);
    if (score->run->end < EAR_NEVER && end == INFINITY) {
        end = ear_score_song_at(score, score->run->end) - shift;
    }
    if (at < end - EAR_SEAM_SLACK_FRAMES) {
        consider(next, (ear_moment){EAR_MOMENT_BEAT, at + shift, 0});
    }
}

static void consider_cues(const ear_reading *reading, ear_moment *next) {
    const ear_score *score = reading->score;
    const ear_score_cursor *cursor = &score->cursor;
    const ear_cue_list *list = reading->list;
    double shift = ear_score_lap_shift(score, cursor->lap);
    double wrap_at = lap_end(score, cursor->lap);
    double cue_at =
        cursor->next_cue < list->count ? ear_cue_begins(&list->cues[cursor->next_cue]) : INFINITY;
    if (is_in_lap(score, cursor->lap, cue_at)) {
        consider(next,
                 (ear_moment){EAR_MOMENT_CUE, fmin(cue_at, wrap_at) + shift, cursor->next_cue});
    } else {
        consider(next, (ear_moment){EAR_MOMENT_WRAP, wrap_at + shift, 0});
    }
    if (cursor->next_end < list->end_count) {
        uint32_t place = list->ends[cursor->next_end];
        consider(next,
                 (ear_moment){EAR_MOMENT_END, ear_cue_ends(&list->cues[place]) + shift, place});
    }
    for (uint32_t i = 0; i < cursor->replayed_count; i++) {
        const ear_replayed_end *end = &cursor->replayed[i];
        consider(next, (ear_moment){EAR_MOMENT_REPLAYED_END, end->song_frames + shift, end->place});
    }
}

ear_moment ear_next_moment(const ear_reading *reading, bool only_cues) {
    ear_moment next = {EAR_MOMENT_NONE, INFINITY, 0};
    if (reading->score->cursor.has_landed) {
        consider_cues(reading, &next);
        if (!only_cues && ear_score_keeps_beat(reading->playback->bank, reading->score)) {
            consider_beat(reading, &next);
        }
    }
    if (!only_cues && ear_lead_frames(reading) > 0) {
        consider_soon(reading, &next);
    }
    return next;
}
