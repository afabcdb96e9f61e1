/* The life of a voice: its start, the changes that split its step, and the ways it ends. */
#include "mixer/state.h"

static const ear_sinc_filter *filter_for(const ear_mixer *mixer, const ear_cursor *cursor) {
    return ear_resampler_filter(mixer->resampler, cursor->step,
                                mixer->bank->files[cursor->clip->file].rate_hz);
}

int64_t ear_mixer_ring_in_frames(const ear_mixer *mixer, const ear_cursor *cursor) {
    return ear_fixed(ear_sinc_reach(filter_for(mixer, cursor))) / cursor->step + 1;
}

ear_voice *ear_voice_start(ear_mixer *mixer, const ear_voice_setup *setup) {
    uint32_t index = ear_pool_take(&mixer->voice_pool);
    if (index == EAR_NONE) {
        return NULL;
    }
    ear_list_append(&mixer->active, mixer->active_links, index);
    ear_voice *voice = &mixer->voices[index];
    *voice = (ear_voice){
        .frame = setup->first_frame,
        .bus = setup->bus,
        .file_gain = 1,
        .level = ear_level_ramp(1),
        .edge = {setup->ramp_in_frame, setup->ramp_in_frame + EAR_RAMP_FRAMES, 0, 1},
        .last_frame = EAR_NEVER,
    };
    if (setup->source) {
        ear_shaping *shaping = ear_voice_shape(mixer, voice);
        shaping->source = setup->source;
        shaping->call = setup->call;
        voice->is_stereo = setup->source->is_stereo;
    } else {
        const ear_bank_file *file = &mixer->bank->files[setup->cursor.clip->file];
        voice->cursor = setup->cursor;
        voice->filter = setup->resamples ? filter_for(mixer, &setup->cursor) : NULL;
        voice->is_stereo = file->channels == 2;
        voice->file_gain = file->gain;
    }
    ear_voice_set_tone(mixer, voice, setup->first_frame, setup->tone);
    return voice;
}

void ear_voice_set_level(ear_mixer *mixer, ear_voice *voice, int64_t frame, ear_ramp level) {
    /* A straight piece of a curve that is cut short has strayed from it: go on from there. */
    if (level.start_frame == frame && frame >= voice->level.start_frame &&
        frame < voice->level.end_frame) {
        level.from = ear_ramp_at(&voice->level, frame);
    }
    bool is_steady = frame >= voice->level.end_frame && level.from == level.to;
    if (!is_steady || level.to != voice->level.to) {
        ear_voice_mix(mixer, voice, frame);
        voice->level = level;
    }
}

void ear_voice_ramp_to_end(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t frames) {
    ear_voice_mix(mixer, voice, frame);
    int64_t end_frame = voice->frame + ear_nearest_frame(ear_cursor_ticks_left(&voice->cursor));
    int64_t start_frame = ear_max(end_frame - frames, frame);
    voice->level = (ear_ramp){start_frame, end_frame, ear_ramp_at(&voice->level, frame), 0};
}

void ear_voice_end_laps(ear_mixer *mixer, ear_voice *voice, int64_t frame) {
    ear_voice_mix(mixer, voice, frame);
    voice->cursor.laps = 0;
}

void ear_voice_set_step(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t step) {
    if (voice->cursor.clip && (step != voice->cursor.step || !voice->filter)) {
        ear_voice_mix(mixer, voice, frame);
        voice->cursor.step = step;
        voice->filter = filter_for(mixer, &voice->cursor);
    }
}

bool ear_voice_has_run_dry(const ear_voice *voice) {
    return voice->is_dry;
}

static void free_voice(ear_mixer *mixer, const ear_voice *voice) {
    uint32_t index = ear_voice_index(mixer, voice);
    ear_list_remove(&mixer->active, mixer->active_links, index);
    ear_pool_return(&mixer->voice_pool, index);
}

/* A low-pass that was cut short would click. Tails give way when voices are running out. */
static bool keeps_tail(const ear_mixer *mixer, const ear_voice *voice) {
    return voice->is_shaped && ear_tone_filters_ring(&ear_voice_shaping(mixer, voice)->filters) &&
           ear_ramp_at(&voice->level, voice->frame) * ear_ramp_at(&voice->edge, voice->frame) > 0 &&
           mixer->voice_pool.capacity - ear_pool_used(&mixer->voice_pool) >
               mixer->bank->settings->voices;
}

/* Returns whether the voice lives on as a tail, which is cut anew in each step until it has died.
 */
static bool end_input(ear_mixer *mixer, ear_voice *voice, int64_t frame) {
    ear_voice_mix(mixer, voice, frame);
    if (voice->last_frame != EAR_NEVER && voice->cursor.clip) {
        ear_read_ahead_release(&mixer->held_pages[ear_voice_index(mixer, voice)], mixer->pins);
        ear_pins_drop(mixer->pins, voice->cursor.clip->file);
    }
    if (!keeps_tail(mixer, voice)) {
        free_voice(mixer, voice);
        return false;
    }
    voice->cursor.clip = NULL;
    voice->is_dry = true;
    voice->last_frame = voice->frame;
    return true;
}

void ear_voice_cut(ear_mixer *mixer, ear_voice *voice, int64_t frame) {
    end_input(mixer, voice, frame);
}

static void go_on_alone(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t frames) {
    ear_voice_mix(mixer, voice, frame);
    voice->last_frame = frame + frames;
    if (!voice->cursor.clip) {
        return;
    }
    uint32_t file = voice->cursor.clip->file;
    ear_pins_add(mixer->pins, file);
    if (mixer->bank->files[file].flags & EAR_FILE_STREAMS) {
        ear_read_ahead_hold(&mixer->held_pages[ear_voice_index(mixer, voice)], mixer->pins,
                            &voice->cursor, frames);
    }
}

int64_t ear_voice_ring_out(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t most_frames) {
    if (!voice->filter || most_frames <= 0) {
        ear_voice_cut(mixer, voice, frame);
        return 0;
    }
    int64_t frames = ear_min(ear_mixer_ring_in_frames(mixer, &voice->cursor) + 1, most_frames);
    go_on_alone(mixer, voice, frame, frames);
    return frames;
}

void ear_voice_ramp_out(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t frames) {
    go_on_alone(mixer, voice, frame, frames);
    ear_ramp_towards(&voice->edge, 0, frame, frames);
}

void ear_voices_finish_step(ear_mixer *mixer) {
    int64_t end_frame = mixer->step_frame + EAR_STEP_FRAMES;
    bool is_any_shaped = false;
    EAR_FOR_EACH(index, &mixer->active, mixer->active_links) {
        ear_voice *voice = &mixer->voices[index];
        if (voice->last_frame <= end_frame && !end_input(mixer, voice, voice->last_frame)) {
            continue;
        }
        ear_voice_mix_rest(mixer, voice);
        is_any_shaped |= voice->is_shaped;
        if (voice->is_gliding) {
            bool moves = ear_glide_next_step(&voice->gains[0]);
            voice->is_gliding = ear_glide_next_step(&voice->gains[1]) || moves;
        }
    }
    if (!is_any_shaped) {
        return;
    }
    ear_batch_finish(mixer);
    EAR_FOR_EACH(index, &mixer->active, mixer->active_links) {
        if (mixer->voices[index].is_shaped) {
            ear_shaping_next_step(mixer, &mixer->voices[index]);
        }
    }
}
