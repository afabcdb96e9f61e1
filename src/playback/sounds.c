#include "playback/sounds.h"

#include "base/random.h"
#include "playback/fades.h"
#include "playback/runs.h"
#include "playback/state.h"
#include "playback/supply.h"

/* A loop too long to time is looked at again this often. */
#define LONG_LOOP_FRAMES (INT64_C(1) << 22)

static uint32_t plays_of(const ear_play_state *play, const ear_run *run) {
    return play->command.loop && !run->parent ? EAR_FOREVER : run->node->plays;
}

static int64_t step_of(const ear_bank_file *file, float pitch_st) {
    double speed = ear_exp2(ear_clamp(pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST) / 12);
    return (int64_t)(speed * file->rate_hz / EAR_CLOCK_HZ * (double)EAR_UNIT_STEP + 0.5);
}

ear_sound *ear_sound_make(ear_playback *playback, ear_play_state *play, ear_run *run) {
    uint32_t index = ear_pool_take(&playback->sound_pool);
    if (index == EAR_NONE) {
        return NULL;
    }
    const ear_bank_clip *clip = &playback->bank->clips[run->node->subject];
    int64_t step = step_of(&playback->bank->files[clip->file], run->pitch_st);
    uint32_t plays = plays_of(play, run);
    ear_list_append(&play->sounds, playback->sound_links, index);
    playback->sounds[index] = (ear_sound){
        .play = play,
        .run = run,
        .cursor = {.clip = clip,
                   .step = step,
                   .laps = plays == EAR_FOREVER ? EAR_ENDLESS_LAPS : plays - 1},
        .fade = ear_fades_of_new_sound(play, run),
        .gain = ear_gain_of_db(run->volume_db),
        .resamples = step != EAR_UNIT_STEP,
        .repeats = plays != 1,
    };
    return &playback->sounds[index];
}

void ear_sound_fall_silent(ear_playback *playback, ear_sound *sound) {
    if (!sound->voice) {
        return;
    }
    if (sound->has_begun && sound->voiced_frame == playback->frame) {
        ear_voice_cut(playback->mixer, sound->voice, playback->frame);
    } else {
        if (ear_fades_has_cut_end(playback, sound)) {
            ear_voice_ramp_to_end(playback->mixer, sound->voice, playback->frame,
                                  EAR_TRIM_RAMP_FRAMES);
        }
        ear_voice_ramp_out(playback->mixer, sound->voice, playback->frame);
        sound->play->silent_frame =
            ear_max(sound->play->silent_frame, playback->frame + EAR_RAMP_FRAMES);
    }
    sound->voice = NULL;
}

static void cut_voice(ear_playback *playback, ear_sound *sound) {
    if (sound->voice) {
        ear_voice_cut(playback->mixer, sound->voice, playback->frame);
        sound->voice = NULL;
    }
}

/* Its tail and the next file's ringing-in sum to the uncut sound, which ends with the last file. */
static void ring_out(ear_playback *playback, ear_sound *sound) {
    ear_play_state *play = sound->play;
    ear_ticks last_end = sound->end;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        last_end = ear_max(last_end, playback->sounds[index].end);
    }
    int64_t last_time = ear_min(ear_nearest_frame(last_end),
                                ear_play_is_stopping(play) ? play->fade.end_frame : EAR_NEVER);
    int64_t frames =
        ear_voice_ring_out(playback->mixer, sound->voice, playback->frame, last_time - play->time);
    play->silent_frame = ear_max(play->silent_frame, playback->frame + frames);
}

void ear_sound_drop(ear_playback *playback, ear_sound *sound, bool ramps_out) {
    if (ramps_out) {
        ear_sound_fall_silent(playback, sound);
    } else if (sound->voice && sound->leads_on && sound->has_begun) {
        ring_out(playback, sound);
    } else {
        cut_voice(playback, sound);
    }
    uint32_t index = ear_sound_index(playback, sound);
    ear_grants_withdraw(playback, sound);
    ear_supply_release(playback, sound);
    ear_list_remove(&sound->play->sounds, playback->sound_links, index);
    ear_pool_return(&playback->sound_pool, index);
}

/* How far the exact start lies after the frame on which it falls due. */
static ear_ticks start_rounding(const ear_sound *sound) {
    return sound->run->start - ear_ticks_of_frames(ear_sound_begin_time(sound));
}

static void place_at_start(ear_playback *playback, ear_sound *sound) {
    const ear_bank_clip *clip = sound->cursor.clip;
    uint32_t from = clip->from_low + ear_random_below(sound->run->seed, EAR_DRAW_FROM,
                                                      clip->from_high - clip->from_low + 1);
    int64_t position = ear_fixed(from);
    if (sound->resamples) {
        position -= start_rounding(sound) * sound->cursor.step / EAR_TICKS_PER_FRAME;
    }
    if (position != sound->cursor.position || sound->cursor_time != ear_sound_begin_time(sound)) {
        cut_voice(playback, sound);
    }
    sound->cursor.position = position;
    sound->cursor_time = ear_sound_begin_time(sound);
    if (from >= clip->loop_end) {
        sound->cursor.laps = 0;
    }
}

/* Returns whether the sound has jumped to the end of its loop. */
static bool leave_loop(ear_playback *playback, ear_sound *sound) {
    ear_cursor *cursor = &sound->cursor;
    int64_t loop_end = ear_fixed(cursor->clip->loop_end);
    bool jumps = sound->play->release == EAR_SYNC_NOW && cursor->position < loop_end;
    if (jumps) {
        if (sound->is_announced) {
            ear_sound_fall_silent(playback, sound);
        } else {
            cut_voice(playback, sound);
        }
        cursor->position = loop_end;
    } else if (cursor->laps > 0 && sound->voice) {
        ear_voice_end_laps(playback->mixer, sound->voice, playback->frame);
    }
    cursor->laps = 0;
    return jumps;
}

ear_seam ear_sound_plan(ear_pass *pass, ear_sound *sound, bool is_joined) {
    if (!sound->has_begun) {
        place_at_start(pass->playback, sound);
        sound->is_joined = is_joined;
        sound->has_begun = sound->cursor_time <= pass->time;
        ear_pass_due(pass, sound->cursor_time);
    }
    /* A sound that a seek has brought back was released before it began. */
    bool is_released = sound->repeats && pass->play->release != EAR_SYNC_DEFAULT;
    bool has_jumped = is_released && !sound->is_pinned && leave_loop(pass->playback, sound);
    if (sound->has_begun) {
        /* The end is timed first, because a cursor does not go far beyond it. */
        ear_ticks left = ear_cursor_ticks_left(&sound->cursor);
        int64_t frames = ear_min(pass->time - sound->cursor_time, ear_nearest_frame(left) + 1);
        ear_cursor_advance(&sound->cursor, frames);
        sound->cursor_time += frames;
    }
    has_jumped = (is_released && leave_loop(pass->playback, sound)) || has_jumped;

    ear_ticks left = ear_cursor_ticks_left(&sound->cursor);
    if (left == EAR_NEVER) {
        bool is_endless = sound->cursor.laps == EAR_ENDLESS_LAPS;
        ear_pass_due(pass, is_endless ? EAR_NEVER : pass->time + LONG_LOOP_FRAMES);
        sound->end = EAR_NEVER;
        return (ear_seam){.at = EAR_NEVER, .may_not_come = is_endless};
    }
    sound->end = ear_ticks_of_frames(sound->cursor_time) + left +
                 (sound->resamples ? 0 : start_rounding(sound));
    return (ear_seam){.at = sound->end, .is_audio = !has_jumped || left > 0};
}
