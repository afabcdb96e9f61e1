#include "mixer/state.h"

/* A mono file keeps its power over two speakers. */
#define MONO_GAIN 0.70710678F

ear_mixer *ear_mixer_create(ear_arena *arena, ear_pins *pins, ear_simd simd) {
    ear_mixer *mixer = EAR_NEW(arena, ear_mixer, 1);
    if (!mixer) {
        return NULL;
    }
    mixer->bank = pins->exchange->bank;
    mixer->pins = pins;
    mixer->resampler = ear_resampler_create(arena, simd);
    ear_buses_init(&mixer->buses, arena, mixer->bank);

    /* Each voice may have a ramp-out behind it, and the next item of a sequence ahead of it. */
    uint32_t capacity = mixer->bank->settings->voices * 3 + 64;
    mixer->voices = EAR_NEW(arena, ear_voice, capacity);
    mixer->held_pages = EAR_NEW(arena, ear_read_ahead, capacity);
    mixer->active_links = EAR_NEW(arena, ear_link, capacity);
    ear_pool_init(&mixer->voice_pool, arena, capacity);
    return arena->failed ? NULL : mixer;
}

ear_simd ear_mixer_simd(const ear_mixer *mixer) {
    return ear_resampler_simd(mixer->resampler);
}

bool ear_mixer_is_sounding(const ear_mixer *mixer) {
    return mixer->active.count > 0;
}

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
    const ear_bank_file *file = &mixer->bank->files[setup->cursor.clip->file];
    mixer->voices[index] = (ear_voice){
        .frame = setup->first_frame,
        .cursor = setup->cursor,
        .filter = setup->resamples ? filter_for(mixer, &setup->cursor) : NULL,
        .bus = setup->bus,
        .is_stereo = file->channels == 2,
        .gain = setup->gain * (file->gain / 32768) * (file->channels == 2 ? 1 : MONO_GAIN),
        .level = ear_level_ramp(1),
        .edge = {setup->ramp_in_frame, setup->ramp_in_frame + EAR_RAMP_FRAMES, 0, 1},
        .last_frame = EAR_NEVER,
    };
    return &mixer->voices[index];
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

static uint32_t index_of(const ear_mixer *mixer, const ear_voice *voice) {
    return (uint32_t)(voice - mixer->voices);
}

void ear_voice_cut(ear_mixer *mixer, ear_voice *voice, int64_t frame) {
    uint32_t index = index_of(mixer, voice);
    ear_voice_mix(mixer, voice, frame);
    if (voice->last_frame != EAR_NEVER) {
        ear_read_ahead_release(&mixer->held_pages[index], mixer->pins);
        ear_pins_drop(mixer->pins, voice->cursor.clip->file);
    }
    ear_list_remove(&mixer->active, mixer->active_links, index);
    ear_pool_return(&mixer->voice_pool, index);
}

static void go_on_alone(ear_mixer *mixer, ear_voice *voice, int64_t frame, int64_t frames) {
    uint32_t file = voice->cursor.clip->file;
    ear_voice_mix(mixer, voice, frame);
    voice->last_frame = frame + frames;
    ear_pins_add(mixer->pins, file);
    if (mixer->bank->files[file].flags & EAR_FILE_STREAMS) {
        ear_read_ahead_hold(&mixer->held_pages[index_of(mixer, voice)], mixer->pins, &voice->cursor,
                            frames);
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

void ear_voice_ramp_out(ear_mixer *mixer, ear_voice *voice, int64_t frame) {
    go_on_alone(mixer, voice, frame, EAR_RAMP_FRAMES);
    ear_ramp_towards(&voice->edge, 0, frame, EAR_RAMP_FRAMES);
}

void ear_mixer_finish_step(ear_mixer *mixer, const float *planes[2]) {
    int64_t end_frame = mixer->step_frame + EAR_STEP_FRAMES;
    EAR_FOR_EACH(index, &mixer->active, mixer->active_links) {
        ear_voice *voice = &mixer->voices[index];
        if (voice->last_frame <= end_frame) {
            ear_voice_cut(mixer, voice, voice->last_frame);
        } else {
            ear_voice_mix(mixer, voice, end_frame);
        }
    }
    const ear_stereo_step *mix = ear_buses_mix(&mixer->buses);
    planes[0] = mix->sides[0];
    planes[1] = mix->sides[1];
    mixer->step_frame = end_frame;
}
