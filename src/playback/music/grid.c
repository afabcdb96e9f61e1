#include "playback/music/grid.h"

#include "playback/state.h"
#include "playback/tree/runs.h"

#include <math.h>

/* A time that rounds to a frame is not before that frame. */
#define ROUNDING_TICKS (EAR_TICKS_PER_FRAME * 51 / 100)

static bool is_within(const ear_run *run, const ear_run *ancestor) {
    while (run && run != ancestor) {
        run = run->parent;
    }
    return run == ancestor;
}

static bool is_nearer(const ear_run *run, const ear_run *best, ear_ticks at) {
    bool has_come = run->turn <= at;
    if (has_come != (best->turn <= at)) {
        return has_come;
    }
    if (has_come && (run->end > at) != (best->end > at)) {
        return run->end > at;
    }
    return has_come ? run->turn > best->turn : run->turn < best->turn;
}

const ear_score *ear_grid_score_at(const ear_playback *playback, const ear_play_state *play,
                                   const ear_run *within, bool has_cues, ear_ticks at) {
    const ear_score *best = NULL;
    EAR_FOR_EACH_SCORE(index, playback, play) {
        const ear_score *score = &playback->scores[index];
        bool qualifies = has_cues ? score->timeline != EAR_NONE &&
                                        playback->bank->timelines[score->timeline].path != EAR_NONE
                                  : ear_score_keeps_beat(playback->bank, score);
        if (qualifies && !score->run->is_scout &&
            ear_run_leave_at(score->run) > at + ROUNDING_TICKS && is_within(score->run, within) &&
            (!best || is_nearer(score->run, best->run, at + ROUNDING_TICKS))) {
            best = score;
        }
    }
    return best;
}

static double next_line(ear_tempo_map map, ear_sync sync, double song_frames) {
    int64_t beat = ear_max((int64_t)ceil(ear_beat_at_time(map, song_frames)), 0);
    return ear_time_of_beat(map,
                            (double)(sync == EAR_SYNC_BAR ? ear_next_downbeat(map, beat) : beat));
}

ear_ticks ear_grid_next(const ear_bank *bank, const ear_score *score, ear_sync sync,
                        ear_ticks earliest) {
    ear_tempo_map map = ear_tempo_map_of(bank, score->timeline);
    ear_ticks from = earliest - ROUNDING_TICKS;
    double song_frames = ear_score_song_at(score, from);
    int64_t lap = ear_score_lap_at(score, song_frames);
    double line = next_line(map, sync, song_frames - ear_score_lap_shift(score, lap));
    if (lap < score->last_lap && line > score->loop_end_frames - EAR_SEAM_SLACK_FRAMES) {
        lap++;
        line = next_line(map, sync, score->loop_start_frames - EAR_SEAM_SLACK_FRAMES);
        line = ear_clamp(line, score->loop_start_frames, score->loop_end_frames);
    }
    ear_ticks at = ear_score_time_of(score, line + ear_score_lap_shift(score, lap));
    ear_ticks end = score->run->end;
    bool ends_first = end >= from && end - at < ear_ticks_of_frames((int64_t)EAR_SEAM_SLACK_FRAMES);
    return ends_first ? end : at;
}

ear_ticks ear_grid_last_step(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run, ear_sync sync) {
    ear_ticks at = run->end - EAR_TICKS_PER_FRAME;
    const ear_score *score =
        run->end < EAR_NEVER ? ear_grid_score_at(playback, play, run, false, at) : NULL;
    if (!score) {
        return 0;
    }
    const ear_bank_tempo *tempo = ear_tempo_at_time(
        ear_tempo_map_of(playback->bank, score->timeline), ear_score_song_at(score, at));
    double frames = tempo->beat_frames * (sync == EAR_SYNC_BAR ? tempo->beats_per_bar : 1);
    return (ear_ticks)(frames / score->speed * (double)EAR_TICKS_PER_FRAME);
}

static ear_play_state *newest_music(ear_playback *playback, const ear_play_state *asker) {
    ear_play_state *newest = NULL;
    EAR_FOR_EACH_IN_SET(index, &playback->music_plays) {
        ear_play_state *play = &playback->plays[index];
        if (play != asker && !play->is_synced && !play->is_paused && !ear_play_is_stopping(play) &&
            (!newest || play->number > newest->number) &&
            ear_grid_score_at(playback, play, NULL, false, ear_ticks_of_frames(play->time))) {
            newest = play;
        }
    }
    return newest;
}

void ear_grid_align(ear_playback *playback, ear_play_state *play) {
    ear_play_state *music = newest_music(playback, play);
    /* With `from`, or a count-in, it is that point which lands on the grid. */
    int64_t ahead_frames = play->command.time_ticks == 0 ? play->lead_in_frames : 0;
    int64_t landing_time = play->first_time + ahead_frames;
    int64_t wait_frames = ahead_frames;
    play->is_synced = music != NULL;
    if (music && music->is_stalled) {
        wait_frames += EAR_STEP_FRAMES;
    } else if (music) {
        int64_t time = ear_play_time(playback, music);
        ear_ticks earliest = ear_ticks_of_frames(time + ahead_frames);
        const ear_score *score = ear_grid_score_at(playback, music, NULL, false, earliest);
        if (score) {
            ear_ticks at =
                ear_grid_next(playback->bank, score, (ear_sync)play->command.sync, earliest);
            wait_frames = ear_max(ear_nearest_frame(at) - time, ahead_frames);
        }
    }
    /* One that starts in mid-sound cannot count up to that, so its clock stands still. */
    play->grid_frame = playback->frame + wait_frames - ahead_frames;
    play->time = play->first_time > 0 ? play->first_time : landing_time - wait_frames;
}
