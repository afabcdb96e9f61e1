#include "playback/mix/fades.h"

#include "playback/state.h"
#include "playback/transitions/following.h"
#include "playback/tree/runs.h"

#include <math.h>

/* The product of some fades at one time, and when it next changes course. */
typedef struct level_sample {
    int64_t time;
    float level;
    int64_t corner;
    bool is_moving;
} level_sample;

static void multiply(level_sample *sample, ear_fade fade) {
    const ear_ramp *ramp = &fade.ramp;
    sample->level *= ear_fade_at(&fade, sample->time);
    sample->corner = ear_min(sample->corner, ear_ramp_corner(ramp, sample->time));
    sample->is_moving =
        sample->is_moving || (sample->time >= ramp->start_frame && sample->time < ramp->end_frame);
}

/* A stop takes over from the level that it finds. */
static void multiply_fade_in(level_sample *sample, const ear_play_state *play, ear_ticks start,
                             ear_ticks length, ear_shape shape) {
    ear_fade fade = {{ear_nearest_frame(start), ear_nearest_frame(start + length), 0, 1}, shape};
    bool is_taken_over = ear_play_is_stopping(play) && fade.ramp.start_frame <= play->stop_time;
    multiply(sample, is_taken_over ? ear_level_fade(ear_fade_at(&fade, play->stop_time)) : fade);
}

static void multiply_run(level_sample *sample, const ear_bank *bank, const ear_play_state *play,
                         const ear_run *run) {
    if (run->node->fade_in.high > 0) {
        ear_ticks pickup = ear_extra_of(bank, run->node)->pickup_ticks;
        multiply_fade_in(sample, play, ear_min(run->start, run->turn - pickup),
                         ear_run_draw_time(run, EAR_DRAW_FADE_IN, run->node->fade_in),
                         ear_run_fade_shape(bank, run, EAR_SHAPE_DEFAULT));
    }
    if (run->entry != EAR_NONE && bank->transitions[run->entry].fade_in_ticks > 0) {
        const ear_bank_transition *rule = &bank->transitions[run->entry];
        multiply_fade_in(sample, play, run->fade_in_at, rule->fade_in_ticks,
                         (ear_shape)rule->shape);
    }
    if (run->exit != EAR_NONE) {
        const ear_bank_transition *rule = &bank->transitions[run->exit];
        int64_t start = ear_nearest_frame(run->leave_at);
        ear_ramp ramp = {start, start + ear_transition_fade_out_frames(rule), 1, 0};
        if (rule->fade_out_ticks > 0) {
            multiply(sample, (ear_fade){ramp, (ear_shape)rule->shape});
        } else if (!ear_transition_rings_out(rule)) {
            multiply(sample, (ear_fade){ramp, EAR_SHAPE_LINEAR});
        }
    }
}

static bool is_trimmed(const ear_playback *playback, const ear_bank_clip *clip) {
    return clip && clip->end < playback->bank->files[clip->file].frames;
}

bool ear_fades_has_cut_end(const ear_playback *playback, const ear_sound *sound) {
    return is_trimmed(playback, sound->cursor.clip) && !sound->leads_on &&
           sound->run->end != EAR_NEVER;
}

int64_t ear_fades_frames_to_near_cut(const ear_playback *playback, const ear_play_state *play) {
    int64_t most = 0;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        if (sound->voice && sound->has_begun && is_trimmed(playback, sound->cursor.clip) &&
            !ear_fades_has_cut_end(playback, sound)) {
            ear_cursor last_lap = sound->cursor;
            ear_cursor_advance(&last_lap, play->time - sound->cursor_time);
            last_lap.laps = 0;
            int64_t frames = ear_nearest_frame(ear_cursor_ticks_left(&last_lap)) + 1;
            most = ear_max(most, frames <= EAR_TRIM_RAMP_FRAMES ? frames : 0);
        }
    }
    return most;
}

/* It lies in the file, and so does not jump when a change of pitch moves the file's end. */
static void multiply_fade_end(level_sample *sample, const ear_bank *bank, const ear_sound *sound) {
    const ear_run *run = sound->run;
    const ear_bank_clip *clip = sound->cursor.clip;
    ear_ticks length = ear_extra_of(bank, run->node)->fade_end_ticks;
    if (length == 0 || !clip || sound->repeats || run->end == EAR_NEVER) {
        return;
    }
    double source_frames =
        fmin(ear_frames_of_ticks(length) * bank->files[clip->file].rate_hz / EAR_CLOCK_HZ,
             (double)clip->end - sound->from_frame);
    double frames = source_frames * (double)EAR_UNIT_STEP / (double)sound->cursor.step;
    int64_t end = ear_nearest_frame(run->end);
    multiply(sample, (ear_fade){{end - (int64_t)(frames + 0.5), end, 1, 0},
                                ear_run_fade_shape(bank, run, EAR_SHAPE_DEFAULT)});
}

static level_sample level_at(const ear_playback *playback, const ear_sound *sound, int64_t time) {
    level_sample sample = {.time = time, .level = 1, .corner = EAR_NEVER};
    multiply(&sample, sound->fade);
    multiply_run(&sample, playback->bank, sound->play, sound->run);
    for (const ear_run *run = sound->run->parent; run; run = run->parent) {
        multiply_run(&sample, playback->bank, sound->play, run);
    }
    multiply_fade_end(&sample, playback->bank, sound);
    if (ear_fades_has_cut_end(playback, sound)) {
        int64_t end = ear_nearest_frame(sound->run->end);
        int64_t start = ear_max(end - EAR_TRIM_RAMP_FRAMES, ear_sound_begin_time(sound));
        multiply(&sample, (ear_fade){{start, end, 1, 0}, EAR_SHAPE_LINEAR});
    }
    return sample;
}

void ear_fades_apply(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    level_sample now = level_at(playback, sound, pass->time);
    ear_ramp level = ear_level_ramp(now.level);
    ear_pass_due(pass, now.corner);
    if (now.is_moving) {
        /* A shape, or several fades at once, make a curve, which is followed in straight pieces. */
        int64_t frames =
            ear_min(now.corner - pass->time, playback->step_end_frame - playback->frame);
        level = (ear_ramp){playback->frame, playback->frame + frames, now.level,
                           level_at(playback, sound, pass->time + frames).level};
        ear_pass_due(pass, pass->time + frames);
    }
    ear_voice_set_level(playback->mixer, sound->voice, playback->frame, level);
}

static int64_t own_frames(const ear_run *run, bool is_out) {
    unsigned flag = is_out ? EAR_NODE_HAS_FADE_OUT : EAR_NODE_HAS_FADE_IN;
    while (run && !(run->node->flags & flag)) {
        run = run->parent;
    }
    if (!run) {
        return 0;
    }
    return ear_nearest_frame(is_out ? ear_run_draw_time(run, EAR_DRAW_FADE_OUT, run->node->fade_out)
                                    : ear_run_draw_time(run, EAR_DRAW_FADE_IN, run->node->fade_in));
}

static int64_t stop_frames(const ear_run *run, int64_t named_frames) {
    int64_t frames = named_frames != EAR_NO_FADE ? named_frames : own_frames(run, true);
    return frames > 0 ? frames : EAR_RAMP_FRAMES;
}

ear_fade ear_fades_of_new_sound(const ear_play_state *play, const ear_run *run) {
    ear_fade fade = play->fade;
    if (ear_play_is_stopping(play)) {
        fade.ramp.end_frame = ear_min(
            fade.ramp.end_frame, fade.ramp.start_frame + stop_frames(run, play->named_stop_frames));
    }
    return fade;
}

static void head_for(const ear_playback *playback, const ear_run *run, ear_fade *fade,
                     ear_fade to) {
    int64_t frames = to.ramp.end_frame - to.ramp.start_frame;
    ear_shape shape = ear_run_fade_shape(playback->bank, run, to.shape);
    ear_fade_towards(fade, to.ramp.to, to.ramp.start_frame, frames,
                     frames > EAR_RAMP_FRAMES ? shape : EAR_SHAPE_LINEAR);
}

void ear_fades_stop(ear_playback *playback, ear_play_state *play, int64_t frames, ear_shape shape) {
    int64_t time = ear_play_time(playback, play);
    int64_t longest = 0;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        longest = ear_max(longest, sound->is_announced ? stop_frames(sound->run, frames) : 0);
    }
    longest = longest > 0 ? longest : stop_frames(play->root, frames);
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound *sound = &playback->sounds[index];
        int64_t own = ear_min(stop_frames(sound->run, frames), longest);
        head_for(playback, sound->run, &sound->fade, (ear_fade){{time, time + own, 1, 0}, shape});
    }
    head_for(playback, play->root, &play->fade, (ear_fade){{time, time + longest, 1, 0}, shape});
    play->named_stop_frames = frames;
    play->stop_time = ear_min(play->stop_time, time);
}

void ear_fades_bring_back(ear_playback *playback, ear_play_state *play, int64_t frames,
                          ear_shape shape) {
    int64_t time = ear_play_time(playback, play);
    int64_t stop_time = play->stop_time;
    if (frames == EAR_NO_FADE && ear_play_is_stopping(play)) {
        /* It comes back at the pace at which it was going, unless it has a `fade_in`. */
        frames = own_frames(play->root, false);
        frames = frames > 0 ? frames : time - play->fade.ramp.start_frame;
    }
    if (frames <= 0 && !ear_play_is_stopping(play)) {
        return;
    }
    ear_fade up = {{time, time + ear_max(frames, EAR_RAMP_FRAMES), 0, 1}, shape};
    EAR_FOR_EACH_SOUND(index, playback, play) {
        /* The fades in that the stop had held go on, so this one makes up for their jump. */
        ear_sound *sound = &playback->sounds[index];
        play->stop_time = stop_time;
        float level = play->is_paused ? 0 : level_at(playback, sound, time).level;
        play->stop_time = EAR_NEVER;
        sound->fade = ear_level_fade(1);
        float rest = level_at(playback, sound, time).level;
        sound->fade = ear_level_fade(level < rest ? level / rest : 1);
        head_for(playback, sound->run, &sound->fade, up);
    }
    play->stop_time = EAR_NEVER;
    play->fade = play->is_paused ? ear_level_fade(0) : play->fade;
    head_for(playback, play->root, &play->fade, up);
}
