#include "playback/tree/sounds.h"

#include "base/random.h"
#include "playback/media/supply.h"
#include "playback/mix/fades.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

#include <string.h>

enum {
    /* A loop too long to time is looked at again this often. */
    LONG_LOOP_FRAMES = 1 << 22,
    /* What no one hears follows a glide in coarse steps. */
    UNHEARD_GLIDE_FRAMES = 2048,
};

/* -100 dB, which is under the last bit of a 16-bit file. */
#define FAINTEST_GAIN 1e-5F
/* A sound keeps its voice a little past where it falls silent, so that it does not flutter. */
#define FAR_MARGIN 1.05F

static const ear_source_type *find_source(const ear_playback *playback, const ear_run *run) {
    const char *name = ear_bank_text(playback->bank, run->node->subject);
    for (size_t i = 0; i < playback->config->source_count; i++) {
        if (strcmp(playback->config->sources[i].name, name) == 0) {
            return &playback->config->sources[i];
        }
    }
    return NULL;
}

ear_sound *ear_sound_make(ear_playback *playback, ear_play_state *play, ear_run *run) {
    uint32_t index = ear_pool_take(&playback->sound_pool);
    if (index == EAR_NONE) {
        return NULL;
    }
    ear_list_append(&play->sounds, playback->sound_links, index);
    ear_sound *sound = &playback->sounds[index];
    *sound = (ear_sound){.play = play, .run = run, .fade = ear_fades_of_new_sound(play, run)};
    if (run->node->kind == EAR_NODE_SOURCE) {
        sound->source = find_source(playback, run);
        return sound;
    }
    const ear_bank_clip *clip = &playback->bank->clips[run->node->subject];
    bool is_looped = (play->command.flags & EAR_FLAG_LOOP) && !run->parent;
    uint32_t plays = is_looped ? EAR_FOREVER : run->node->plays;
    sound->cursor.clip = clip;
    sound->cursor.laps = plays == EAR_FOREVER ? EAR_ENDLESS_LAPS : plays - 1;
    sound->repeats = plays != 1;
    sound->from_frame = clip->from_low + ear_random_below(run->seed, EAR_DRAW_FROM,
                                                          clip->from_high - clip->from_low + 1);
    return sound;
}

/* Only so many items are planned ahead. Tiny ones must be silent before they run out. */
static int64_t ramp_out_frames(const ear_sound *sound) {
    int64_t planned_frames = sound->play->planned_time - sound->play->time;
    bool is_in_chain = sound->is_joined || sound->leads_on;
    return is_in_chain && planned_frames > 0 ? ear_min(planned_frames, EAR_RAMP_FRAMES)
                                             : EAR_RAMP_FRAMES;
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
        ear_voice_ramp_out(playback->mixer, sound->voice, playback->frame, ramp_out_frames(sound));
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
    ear_ticks last_end = sound->run->end;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        last_end = ear_max(last_end, playback->sounds[index].run->end);
    }
    int64_t last_time = ear_min(ear_nearest_frame(last_end),
                                ear_play_is_stopping(play) ? play->fade.ramp.end_frame : EAR_NEVER);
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

/* `tone` lacks the sound's own gain. */
static inline void take_tone(ear_playback *playback, ear_sound *sound, ear_tone tone) {
    float far_m = sound->play->command.far_m;
    tone.gain *= sound->is_muted ? 0 : sound->gain;
    bool is_at_edge = sound->is_audible && far_m > 0 && sound->distance_m > far_m / FAR_MARGIN &&
                      sound->distance_m < far_m * FAR_MARGIN;
    sound->is_audible = ear_bus_loudness(playback, sound) > 0 &&
                        (is_at_edge || tone.gain > FAINTEST_GAIN * (sound->is_audible ? 0.25F : 1));
    if (sound->voice && !ear_tones_are_equal(tone, sound->tone)) {
        ear_voice_set_tone(playback->mixer, sound->voice, playback->frame, tone);
    }
    sound->tone = tone;
}

ear_colour ear_sound_colour(ear_playback *playback, ear_sound *sound) {
    ear_colour colour = ear_colour_of(playback, sound->play, sound->run);
    sound->distance_m = colour.distance_m;
    take_tone(playback, sound, colour.tone);
    return colour;
}

void ear_sound_follow_move(ear_playback *playback, ear_sound *sound) {
    if (sound->run->is_shaped || sound->play->command.far_m == 0) {
        ear_sound_colour(playback, sound);
    } else {
        take_tone(playback, sound, ear_space_place(playback, sound));
    }
}

static void tune(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    ear_colour colour = ear_sound_colour(playback, sound);
    if (colour.is_changing && ear_sound_needs_fine_steps(sound)) {
        ear_pass_due_next_step(pass);
    } else if (colour.is_changing) {
        ear_pass_due(pass, pass->time + UNHEARD_GLIDE_FRAMES);
    }
    if (!sound->cursor.clip || (sound->cursor.step != 0 && colour.pitch_st == sound->pitch_st)) {
        return;
    }
    uint32_t rate_hz = playback->bank->files[sound->cursor.clip->file].rate_hz;
    double step = ear_speed_of_pitch(colour.pitch_st) * rate_hz / EAR_CLOCK_HZ;
    sound->pitch_st = colour.pitch_st;
    sound->cursor.step = (int64_t)(step * (double)EAR_UNIT_STEP + 0.5);
    sound->resamples =
        (sound->resamples && sound->has_begun) || sound->cursor.step != EAR_UNIT_STEP;
    if (!sound->has_begun) {
        cut_voice(playback, sound);
    } else if (sound->voice && sound->resamples) {
        ear_voice_set_step(playback->mixer, sound->voice, playback->frame, sound->cursor.step);
    }
}

/* How far the exact start lies after the frame on which it falls due. */
static ear_ticks start_rounding(const ear_sound *sound) {
    return sound->run->start - ear_ticks_of_frames(ear_sound_begin_time(sound));
}

ear_ticks ear_sound_cursor_ticks(const ear_sound *sound) {
    return ear_ticks_of_frames(sound->cursor_time) + (sound->resamples ? 0 : start_rounding(sound));
}

static void place_at_start(ear_playback *playback, ear_sound *sound) {
    int64_t position = ear_fixed(sound->from_frame);
    if (sound->resamples) {
        position -= start_rounding(sound) * sound->cursor.step / EAR_TICKS_PER_FRAME;
    }
    if (position != sound->cursor.position || sound->cursor_time != ear_sound_begin_time(sound)) {
        cut_voice(playback, sound);
    }
    sound->cursor.position = position;
    sound->cursor_time = ear_sound_begin_time(sound);
    if (sound->cursor.clip && sound->from_frame >= sound->cursor.clip->loop_end) {
        sound->cursor.laps = 0;
    }
}

static void end_laps(ear_playback *playback, ear_sound *sound) {
    if (sound->cursor.laps > 0 && sound->voice) {
        ear_voice_end_laps(playback->mixer, sound->voice, playback->frame);
    }
    sound->cursor.laps = 0;
}

/* Returns whether the sound has jumped to the end of its loop. */
static bool leave_loop(ear_playback *playback, ear_sound *sound) {
    int64_t loop_end = ear_fixed(sound->cursor.clip->loop_end);
    bool jumps = sound->play->release == EAR_SYNC_NOW && sound->cursor.position < loop_end;
    if (jumps) {
        (sound->is_announced ? ear_sound_fall_silent : cut_voice)(playback, sound);
        sound->cursor.position = loop_end;
    }
    end_laps(playback, sound);
    return jumps;
}

/* The end is found first, because a cursor does not go far beyond it. */
static void catch_up(const ear_pass *pass, ear_sound *sound) {
    int64_t frames = pass->time - sound->cursor_time;
    if (frames > 0) {
        frames = ear_min(frames, ear_nearest_frame(ear_cursor_ticks_left(&sound->cursor)) + 1);
        ear_cursor_advance(&sound->cursor, frames);
        sound->cursor_time += frames;
    }
}

static ear_seam plan_source(ear_pass *pass, ear_sound *sound) {
    if (!sound->source) {
        pass->play->missing_source = sound->run->node->subject;
        pass->left_out = sound->has_begun ? EAR_REASON_UNREGISTERED : pass->left_out;
        return (ear_seam){.at = sound->run->start};
    }
    if (sound->run->end != EAR_NEVER) {
        return (ear_seam){.at = sound->run->end};
    }
    sound->cursor_time = ear_max(sound->cursor_time, pass->time);
    if (pass->play->release != EAR_SYNC_DEFAULT ||
        (pass->branch.rings_out && ear_pass_has_reached(pass, pass->branch.leave_at))) {
        ear_sound_fall_silent(pass->playback, sound);
    } else if (!sound->voice || !ear_voice_has_run_dry(sound->voice)) {
        ear_pass_due_next_step(pass);
        return (ear_seam){.at = EAR_NEVER, .may_not_come = true};
    }
    return (ear_seam){.at = ear_ticks_of_frames(sound->cursor_time)};
}

static ear_seam plan_file(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    /* A sound that a seek has brought back was released before it began. */
    bool is_released = sound->repeats && pass->play->release != EAR_SYNC_DEFAULT;
    bool has_jumped = is_released && !sound->is_pinned && leave_loop(playback, sound);
    catch_up(pass, sound);
    has_jumped = (is_released && leave_loop(playback, sound)) || has_jumped;
    if (sound->has_begun) {
        tune(pass, sound);
    }
    if (pass->branch.rings_out) {
        int64_t last_lap_time = ear_nearest_frame(pass->branch.leave_at) - EAR_LAST_LAP_FRAMES;
        ear_pass_due(pass, last_lap_time);
        if (pass->time >= last_lap_time) {
            end_laps(playback, sound);
        }
    }
    if (sound->run->score) {
        ear_score_follow_file(playback->bank, sound->run->score, has_jumped);
    }
    ear_ticks left = ear_cursor_ticks_left(&sound->cursor);
    if (left == EAR_NEVER) {
        bool is_endless = sound->cursor.laps == EAR_ENDLESS_LAPS;
        ear_pass_due(pass, is_endless ? EAR_NEVER : pass->time + LONG_LOOP_FRAMES);
        return (ear_seam){.at = EAR_NEVER, .may_not_come = is_endless};
    }
    return (ear_seam){.at = ear_sound_cursor_ticks(sound) + left,
                      .is_audio = !has_jumped || left > 0};
}

ear_seam ear_sound_plan(ear_pass *pass, ear_sound *sound, bool is_joined) {
    /* A synced play that had to wait goes back to before its start. */
    sound->has_begun =
        sound->has_begun && (sound->is_announced || sound->cursor_time <= pass->time);
    if (!sound->has_begun || !sound->cursor.clip) {
        tune(pass, sound);
    }
    if (!sound->has_begun) {
        place_at_start(pass->playback, sound);
        sound->is_joined = is_joined && sound->cursor.clip;
        sound->has_begun = sound->cursor_time <= pass->time;
        ear_pass_due(pass, sound->cursor_time);
    }
    return sound->cursor.clip ? plan_file(pass, sound) : plan_source(pass, sound);
}
