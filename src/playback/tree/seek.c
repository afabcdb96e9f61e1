#include "playback/tree/seek.h"

#include "playback/mix/fades.h"
#include "playback/music/clocks.h"
#include "playback/music/cues.h"
#include "playback/state.h"
#include "playback/tree/plan.h"
#include "playback/tree/runs.h"

enum {
    MOST_CARRIED_SOUNDS = 64,
    MOST_CARRIED_SCORES = 8
};

/* What the game has been told of the old tree. */
typedef struct carried {
    const ear_bank_node *sounds[MOST_CARRIED_SOUNDS];
    size_t sound_count;
    ear_score scores[MOST_CARRIED_SCORES];
    const ear_bank_node *score_nodes[MOST_CARRIED_SCORES];
    size_t score_count;
} carried;

static void pick_up(ear_playback *playback, const ear_play_state *play, carried *old) {
    old->sound_count = 0;
    old->score_count = 0;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        if (playback->sounds[index].is_announced && old->sound_count < MOST_CARRIED_SOUNDS) {
            old->sounds[old->sound_count++] = playback->sounds[index].run->node;
        }
    }
    EAR_FOR_EACH_SCORE(index, playback, play) {
        ear_score *score = &playback->scores[index];
        if (score->cursor.has_landed && old->score_count < MOST_CARRIED_SCORES) {
            old->score_nodes[old->score_count] = score->run->node;
            old->scores[old->score_count++] = *score;
            score->cursor.has_landed = false;
        }
    }
}

/* A file that was playing does not begin again, and the wait for its pages is no underrun. */
static void put_down_sounds(ear_playback *playback, const ear_play_state *play,
                            const carried *old) {
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound *sound = &playback->sounds[index];
        for (size_t i = 0; i < old->sound_count && sound->has_begun; i++) {
            sound->is_carried_over = sound->is_carried_over || old->sounds[i] == sound->run->node;
        }
        sound->is_announced = sound->is_carried_over;
        sound->told_lack = sound->has_begun ? EAR_REASON_LATE : EAR_REASON_NONE;
    }
}

/* A cue that the seek stays within goes on. */
static void put_down_scores(ear_playback *playback, ear_play_state *play, carried *old) {
    EAR_FOR_EACH_SCORE(index, playback, play) {
        ear_score *score = &playback->scores[index];
        for (size_t i = 0; i < old->score_count && score->is_running; i++) {
            ear_score *before = &old->scores[i];
            if (before->cursor.has_landed && !score->cursor.has_landed &&
                before->timeline == score->timeline && old->score_nodes[i] == score->run->node) {
                score->serial = before->serial;
                score->cursor = before->cursor;
                score->cursor.has_jumped = true;
                before->cursor.has_landed = false;
            }
        }
        score->cursor.replays = score->is_running;
    }
    for (size_t i = 0; i < old->score_count; i++) {
        ear_cues_close(playback, play, &old->scores[i], false);
    }
}

/* Its own fade and its stop go on from where they were. */
static void go_to(ear_playback *playback, ear_play_state *play, ear_ticks position) {
    int64_t old_time = play->time;
    /* A fade in waits for the end of a count-in. */
    int64_t count_in_frames = -ear_min(old_time + play->lead_in_frames, 0);
    ear_clocks_go_to(playback, play, position);
    int64_t jump_frames = play->time - old_time;
    play->fade.ramp.start_frame += jump_frames - count_in_frames;
    play->fade.ramp.end_frame += jump_frames - count_in_frames;
    play->stop_time += ear_play_is_stopping(play) ? jump_frames : 0;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        playback->sounds[index].fade = ear_fades_of_new_sound(play, playback->sounds[index].run);
    }
    play->first_time = play->time;
    play->after_beat_frame = 0;
    play->awaits_grid = false;
    if (play->has_sounded) {
        play->ramp_in_frame = playback->frame;
    }
}

void ear_play_seek(ear_playback *playback, ear_play_state *play,
                   const ear_command_record *command) {
    if (ear_fades_is_cutting_off(play)) {
        return;
    }
    ear_play_time(playback, play);
    if (play->release == EAR_SYNC_DEFAULT && play->release_time != EAR_NEVER) {
        play->release = EAR_SYNC_END;
    }
    carried old;
    pick_up(playback, play, &old);
    ear_run_drop(playback, play, play->root, EAR_FAREWELL_CUT);
    bool is_planted = ear_play_plant(playback, play);
    if (is_planted) {
        go_to(playback, play, command->time_ticks);
        ear_pass pass = ear_pass_begin(playback, play, play->time);
        ear_plan(&pass, play->root, (ear_seam){0});
        put_down_sounds(playback, play, &old);
    }
    put_down_scores(playback, play, &old);
    if (!is_planted) {
        ear_play_end(playback, play, true);
    }
    ear_play_wake(playback, play);
}
