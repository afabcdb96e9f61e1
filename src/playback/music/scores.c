#include "playback/music/scores.h"

#include "playback/state.h"
#include "playback/tree/runs.h"
#include "playback/tree/sounds.h"

enum {
    SPARE_SCORES = 512,
    SPARE_FINISHES = 1024
};

void ear_scores_init(ear_playback *playback, ear_arena *arena) {
    const ear_bank *bank = playback->bank;
    uint32_t count = bank->settings->instances / 2 + SPARE_SCORES;
    playback->scores = EAR_RESERVE(arena, ear_score, count);
    playback->score_links = EAR_RESERVE(arena, ear_link, count);
    ear_pool_init(&playback->score_pool, arena, count);

    uint32_t open_cues = 0;
    for (uint32_t i = 0; i < bank->header->cues.count; i++) {
        open_cues += bank->cues[i].length_ticks == EAR_OPEN_CUE;
    }
    ear_memo_init(&playback->finishes, arena, open_cues * 2 + SPARE_FINISHES);
}

ear_cue_list *ear_scores_list_cues(ear_arena *arena, const ear_bank *bank) {
    ear_cue_list *lists = EAR_NEW(arena, ear_cue_list, bank->header->timelines.count);
    for (uint32_t i = 0; lists && i < bank->header->timelines.count; i++) {
        const ear_bank_timeline *timeline = &bank->timelines[i];
        lists[i] =
            (ear_cue_list){&bank->cues[timeline->cues.first], &bank->indices[timeline->ends.first],
                           timeline->cues.count, timeline->ends.count};
    }
    return lists;
}

uint32_t ear_score_timeline_for(const ear_playback *playback, const ear_bank_node *node) {
    const ear_bank *bank = playback->bank;
    uint32_t timeline = ear_extra_of(bank, node)->timeline;
    if (node->flags & EAR_NODE_BY_LANGUAGE) {
        timeline += playback->objects.global_values[EAR_LANGUAGE_SWITCH] -
                    bank->switches[EAR_LANGUAGE_SWITCH].values.first;
    }
    return timeline;
}

ear_score *ear_score_make(ear_playback *playback, ear_play_state *play, ear_run *run) {
    uint32_t index = ear_pool_take(&playback->score_pool);
    if (index == EAR_NONE) {
        return NULL;
    }
    uint32_t timeline = ear_score_timeline_for(playback, run->node);
    ear_list_append(&play->scores, playback->score_links, index);
    playback->scores[index] =
        (ear_score){.run = run, .timeline = timeline, .serial = ++play->scores_made, .speed = 1};
    return &playback->scores[index];
}

void ear_score_drop(ear_playback *playback, ear_play_state *play, ear_score *score) {
    uint32_t index = (uint32_t)(score - playback->scores);
    ear_list_remove(&play->scores, playback->score_links, index);
    ear_pool_return(&playback->score_pool, index);
}

ear_ticks ear_score_pickup_ticks(const ear_playback *playback, ear_play_state *play,
                                 const ear_run *run) {
    if (run->node->kind != EAR_NODE_ITEM) {
        return 0;
    }
    ear_ticks pickup = ear_extra_of(playback->bank, run->node)->pickup_ticks;
    return pickup > 0 ? (ear_ticks)((double)pickup / ear_run_speed(playback, play, run)) : 0;
}

void ear_score_keep_time(ear_pass *pass, ear_score *score) {
    const ear_run *run = score->run;
    ear_colour colour = ear_colour_of(pass->playback, pass->play, run);
    double speed = ear_speed_of_pitch(colour.pitch_st);
    bool is_running = ear_pass_has_reached(pass, run->start);
    if (!is_running || !score->is_running) {
        score->anchor = run->start;
        score->anchor_frames = 0;
    } else if (speed != score->speed) {
        score->anchor_frames = ear_score_song_at(score, ear_ticks_of_frames(pass->time));
        score->anchor = ear_ticks_of_frames(pass->time);
    }
    score->speed = speed;
    score->is_running = is_running;
    ear_pass_due(pass, ear_nearest_frame(run->start));
    if (colour.is_changing) {
        ear_pass_due_next_step(pass);
    }
}

void ear_score_follow_file(const ear_bank *bank, ear_score *score, bool has_jumped) {
    const ear_sound *sound = score->run->sound;
    const ear_cursor *cursor = &sound->cursor;
    const ear_bank_clip *clip = cursor->clip;
    uint32_t rate_hz = bank->files[clip->file].rate_hz;
    double scale = (double)EAR_CLOCK_HZ / rate_hz;
    score->loop_start_frames = (clip->loop_start - clip->start) * scale;
    score->loop_end_frames = (clip->loop_end - clip->start) * scale;
    score->loops_at_end = clip->loop_end == clip->end;
    score->last_lap = cursor->laps == EAR_ENDLESS_LAPS ? EAR_NEVER : cursor->wraps + cursor->laps;
    score->anchor = ear_sound_cursor_ticks(sound);
    score->anchor_frames =
        ear_cursor_song_frames(cursor, rate_hz) + ear_score_lap_shift(score, cursor->wraps);
    score->speed = (double)cursor->step / (double)EAR_UNIT_STEP * scale;
    score->is_running = sound->has_begun;
    score->cursor.has_jumped = score->cursor.has_jumped || has_jumped;
}

ear_ticks ear_score_time_of(const ear_score *score, double song_frames) {
    double ticks =
        (song_frames - score->anchor_frames) / score->speed * (double)EAR_TICKS_PER_FRAME;
    return score->anchor + (ear_ticks)ear_clamp(ticks + 0.5, -0x1p60, 0x1p60);
}

ear_ticks ear_score_end(const ear_bank *bank, const ear_score *score) {
    const ear_run *run = score->run;
    ear_ticks length = ear_extra_of(bank, run->node)->pickup_ticks +
                       ear_run_draw_time(run, EAR_DRAW_LENGTH, run->node->length);
    return ear_score_time_of(score, ear_frames_of_ticks(length));
}

int64_t ear_score_lap_at(const ear_score *score, double song_frames) {
    if (score->last_lap == 0 || song_frames < score->loop_end_frames) {
        return 0;
    }
    double laps = (song_frames - score->loop_start_frames) / ear_score_lap_shift(score, 1);
    return ear_min((int64_t)laps, score->last_lap);
}
