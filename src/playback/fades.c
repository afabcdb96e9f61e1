#include "playback/fades.h"

#include "playback/runs.h"
#include "playback/state.h"

/* The product of some ramps at one time, and when it next changes course. */
typedef struct level_sample {
    int64_t time;
    float level;
    int64_t corner;
    bool is_moving;
} level_sample;

static void multiply(level_sample *sample, const ear_ramp *ramp) {
    sample->level *= ear_ramp_at(ramp, sample->time);
    sample->corner = ear_min(sample->corner, ear_ramp_corner(ramp, sample->time));
    sample->is_moving =
        sample->is_moving || (sample->time >= ramp->start_frame && sample->time < ramp->end_frame);
}

static ear_ramp fade_in_of(const ear_play_state *play, const ear_run *run) {
    ear_ticks length = ear_run_draw_time(run, EAR_DRAW_FADE_IN, run->node->fade_in);
    if (length == 0) {
        return ear_level_ramp(1);
    }
    ear_ramp ramp = {ear_nearest_frame(run->start), ear_nearest_frame(run->start + length), 0, 1};
    /* A stop takes over from the level that it finds. */
    bool is_taken_over = ear_play_is_stopping(play) && ramp.start_frame <= play->stop_time;
    return is_taken_over ? ear_level_ramp(ear_ramp_at(&ramp, play->stop_time)) : ramp;
}

static bool is_trimmed(const ear_playback *playback, const ear_bank_clip *clip) {
    return clip->end < playback->bank->files[clip->file].frames;
}

bool ear_fades_has_cut_end(const ear_playback *playback, const ear_sound *sound) {
    return is_trimmed(playback, sound->cursor.clip) && !sound->leads_on && sound->end != EAR_NEVER;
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

static level_sample level_at(const ear_playback *playback, const ear_sound *sound, int64_t time) {
    level_sample sample = {.time = time, .level = 1, .corner = EAR_NEVER};
    multiply(&sample, &sound->fade);
    if (ear_fades_has_cut_end(playback, sound)) {
        int64_t end = ear_nearest_frame(sound->end);
        int64_t start = ear_max(end - EAR_TRIM_RAMP_FRAMES, ear_sound_begin_time(sound));
        multiply(&sample, &(ear_ramp){start, end, 1, 0});
    }
    for (const ear_run *run = sound->run; run && run->fades_in; run = run->parent) {
        ear_ramp fade_in = fade_in_of(sound->play, run);
        multiply(&sample, &fade_in);
    }
    return sample;
}

void ear_fades_apply(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    level_sample now = level_at(playback, sound, pass->time);
    ear_ramp level = ear_level_ramp(now.level);
    ear_pass_due(pass, now.corner);
    if (now.is_moving) {
        /* Several fades at once make a curve, which is followed in straight pieces. */
        int64_t frames =
            ear_min(now.corner - pass->time, playback->step_end_frame - playback->frame);
        level = (ear_ramp){playback->frame, playback->frame + frames, now.level,
                           level_at(playback, sound, pass->time + frames).level};
        ear_pass_due(pass, pass->time + frames);
    }
    ear_voice_set_level(playback->mixer, sound->voice, playback->frame, level);
}

static int64_t fade_out_frames(const ear_run *run) {
    while (run && !(run->node->flags & EAR_NODE_HAS_FADE_OUT)) {
        run = run->parent;
    }
    return run ? ear_nearest_frame(ear_run_draw_time(run, EAR_DRAW_FADE_OUT, run->node->fade_out))
               : 0;
}

static int64_t stop_frames(const ear_run *run, int64_t named_frames) {
    int64_t frames = named_frames != EAR_NO_FADE ? named_frames : fade_out_frames(run);
    return frames > 0 ? frames : EAR_RAMP_FRAMES;
}

ear_ramp ear_fades_of_new_sound(const ear_play_state *play, const ear_run *run) {
    ear_ramp fade = play->fade;
    if (ear_play_is_stopping(play)) {
        fade.end_frame =
            ear_min(fade.end_frame, fade.start_frame + stop_frames(run, play->named_stop_frames));
    }
    return fade;
}

void ear_fades_stop(ear_playback *playback, ear_play_state *play, int64_t frames) {
    int64_t time = ear_play_time(playback, play);
    int64_t longest = 0;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        longest = ear_max(longest, sound->has_begun ? stop_frames(sound->run, frames) : 0);
    }
    longest = longest > 0 ? longest : stop_frames(play->root, frames);
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound *sound = &playback->sounds[index];
        ear_ramp_towards(&sound->fade, 0, time, ear_min(stop_frames(sound->run, frames), longest));
    }
    ear_ramp_towards(&play->fade, 0, time, longest);
    play->named_stop_frames = frames;
    play->stop_time = ear_min(play->stop_time, time);
}
