#include "playback/music/cues.h"

#include "playback/mix/fades.h"
#include "playback/music/active_cues.h"
#include "playback/music/moments.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

#include <math.h>

/* Offline, the game takes the notices between two passes. */
enum {
    NOTICES_PER_PASS = 512
};

static void find_next_beat(const ear_reading *reading, double song_frames) {
    const ear_bank *bank = reading->playback->bank;
    if (ear_score_keeps_beat(bank, reading->score)) {
        double beat =
            ear_beat_at_time(ear_tempo_map_of(bank, reading->score->timeline), song_frames);
        reading->score->cursor.next_beat = ear_max((int64_t)ceil(beat), 0);
    }
}

static void tell_beat(const ear_reading *reading) {
    ear_tempo_map map = ear_tempo_map_of(reading->playback->bank, reading->score->timeline);
    ear_bar_place place = ear_place_of_beat(map, reading->score->cursor.next_beat++);
    if (reading->has_given_beat) {
        return;
    }
    reading->play->after_beat_frame = reading->playback->frame + 1;
    ear_notice_record notice =
        ear_notice_about(&reading->play->command, EAR_NOTICE_BEAT, EAR_REASON_NONE);
    notice.bar = (uint32_t)place.bar + 1;
    notice.beat = place.beat + 1;
    ear_playback_tell(reading->playback, notice);
}

static void act_on(const ear_reading *reading, ear_moment now) {
    ear_score *score = reading->score;
    ear_score_cursor *cursor = &score->cursor;
    switch (now.kind) {
    case EAR_MOMENT_END:
        cursor->next_end++;
        cursor->ended_through = ear_cue_ends(&reading->list->cues[now.place]);
        ear_cue_tell_end(reading, now.place);
        break;
    case EAR_MOMENT_REPLAYED_END:
        ear_cue_finish(reading, now.place);
        break;
    case EAR_MOMENT_WRAP:
        cursor->replays = false;
        ear_cues_move_to(reading, cursor->lap + 1, score->loop_start_frames - score->speed / 2,
                         EAR_NONE);
        find_next_beat(reading, score->loop_start_frames - EAR_SEAM_SLACK_FRAMES);
        break;
    case EAR_MOMENT_BEAT:
        tell_beat(reading);
        break;
    case EAR_MOMENT_SOON:
        ear_cue_tell_soon(reading, cursor->next_soon++);
        break;
    default:
        ear_cue_begin(reading, cursor->next_cue++);
    }
}

/* Returns the time of what comes next. That is now, if there was too much for one pass. */
static int64_t give_what_is_due(const ear_reading *reading, bool only_cues) {
    for (int given = 0; only_cues || given < NOTICES_PER_PASS; given++) {
        ear_moment next = ear_next_moment(reading, only_cues);
        if (next.song_frames == INFINITY) {
            return EAR_NEVER;
        }
        int64_t time = ear_nearest_frame(ear_score_time_of(reading->score, next.song_frames));
        if (time > reading->play->time) {
            return time;
        }
        act_on(reading, next);
    }
    return reading->play->time;
}

/* The earliest song time that rounds to this frame, or to the score's first if that is to come. */
static double song_from(const ear_reading *reading) {
    const ear_score *score = reading->score;
    int64_t time = ear_max(reading->play->time, ear_nearest_frame(score->run->start));
    return ear_score_song_at(score, ear_ticks_of_frames(time)) - score->speed * 0.501;
}

static void find_place(const ear_reading *reading) {
    ear_score *score = reading->score;
    ear_score_cursor *cursor = &score->cursor;
    double song_frames = song_from(reading);
    int64_t lap = ear_score_lap_at(score, song_frames + score->speed);
    song_frames -= ear_score_lap_shift(score, lap);
    if (!cursor->is_announcing || cursor->has_jumped) {
        cursor->is_announcing = true;
        cursor->soon_lap = lap;
        cursor->next_soon = ear_cues_from(reading->list, song_frames);
    }
    if (score->is_running && (!cursor->has_landed || cursor->has_jumped)) {
        ear_cues_move_to(reading, lap, song_frames, EAR_NONE);
        find_next_beat(reading, song_frames);
    }
    cursor->has_jumped = false;
}

static void follow(ear_pass *pass, ear_reading *reading) {
    ear_score_cursor *cursor = &reading->score->cursor;
    ear_ticks leave_at = ear_run_leave_at(reading->score->run);
    bool is_gone = ear_pass_has_reached(pass, leave_at) || ear_fades_is_cutting_off(pass->play) ||
                   leave_at < reading->score->run->start + EAR_TICKS_PER_FRAME;
    bool is_hushed = is_gone || ear_play_is_stopping(pass->play);
    if (is_hushed && !cursor->is_hushed) {
        ear_cues_end_all(reading);
    } else if (!is_hushed && cursor->is_hushed) {
        *cursor = (ear_score_cursor){0};
    }
    cursor->is_hushed = is_hushed;
    if (is_gone) {
        return;
    }
    reading->last_time = ear_min(ear_nearest_frame(ear_run_last_end(reading->score->run)),
                                 ear_nearest_frame(leave_at) - 1);
    if (!cursor->has_landed || cursor->has_jumped) {
        find_place(reading);
    }
    int64_t next_time = give_what_is_due(reading, false);
    ear_pass_due(pass, next_time);
    if (next_time <= pass->time) {
        ear_play_rouse(pass->playback, pass->play);
    }
}

void ear_cues_follow(ear_pass *pass) {
    /* A change of case on the very frame of a beat must not give that beat again. */
    bool has_given_beat = pass->play->after_beat_frame > pass->playback->frame;
    EAR_FOR_EACH_SCORE(index, pass->playback, pass->play) {
        ear_score *score = &pass->playback->scores[index];
        if (score->timeline != EAR_NONE && !score->run->is_scout) {
            ear_reading reading = ear_reading_of(pass->playback, pass->play, score);
            reading.has_given_beat = has_given_beat;
            follow(pass, &reading);
        }
    }
}

void ear_cues_close(ear_playback *playback, ear_play_state *play, ear_score *score,
                    bool has_played_out) {
    if (!score->cursor.has_landed || score->cursor.is_hushed) {
        return;
    }
    ear_reading reading = ear_reading_of(playback, play, score);
    if (has_played_out && !score->cursor.has_jumped) {
        give_what_is_due(&reading, true);
    }
    ear_cues_end_all(&reading);
}

void ear_cues_finish(ear_playback *playback, ear_play_state *play,
                     const ear_command_record *command) {
    ear_play_time(playback, play);
    EAR_FOR_EACH_SCORE(index, playback, play) {
        ear_score *score = &playback->scores[index];
        if (!score->cursor.has_landed) {
            continue;
        }
        ear_reading reading = ear_reading_of(playback, play, score);
        const ear_bank_cue *cues = reading.list->cues;
        uint32_t place = score->cursor.next_cue;
        while (place > 0 && cues[place - 1].index != command->value) {
            place--;
        }
        if (place > 0 && cues[place - 1].length_ticks == EAR_OPEN_CUE) {
            ear_cue_finish(&reading, place - 1);
        }
    }
}

/* All that is due has been given, so the cursor goes to just after this frame in the new list. */
static void take_new_list(const ear_reading *reading, uint32_t old_count) {
    ear_score *score = reading->score;
    ear_score_cursor *cursor = &score->cursor;
    double song_frames =
        ear_score_song_at(score, ear_ticks_of_frames(reading->play->time)) + score->speed / 2;
    double soon_frames =
        song_frames + ear_lead_frames(reading) - ear_score_lap_shift(score, cursor->soon_lap);
    cursor->next_soon = ear_cues_from(
        reading->list,
        cursor->soon_lap > cursor->lap ? fmax(soon_frames, score->loop_start_frames) : soon_frames);
    if (cursor->has_landed && !cursor->has_jumped) {
        song_frames -= ear_score_lap_shift(score, cursor->lap);
        cursor->next_cue = ear_cues_from(reading->list, song_frames);
        ear_cues_move_to(reading, cursor->lap, song_frames, old_count);
    }
}

void ear_cues_replace(ear_playback *playback, const ear_command_record *command) {
    uint32_t old_count = playback->cue_lists[command->subject].count;
    playback->cue_lists[command->subject] = playback->mailbox->cue_lists[command->value];
    EAR_FOR_EACH_IN_SET(play_index, &playback->all_plays) {
        ear_play_state *play = &playback->plays[play_index];
        EAR_FOR_EACH_SCORE(index, playback, play) {
            ear_score *score = &playback->scores[index];
            if (score->timeline == command->subject && score->cursor.is_announcing) {
                ear_reading reading = ear_reading_of(playback, play, score);
                ear_play_time(playback, play);
                take_new_list(&reading, old_count);
                ear_play_rouse(playback, play);
            }
        }
    }
}
