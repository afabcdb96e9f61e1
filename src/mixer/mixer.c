#include "mixer/state.h"

static void find_lacking_effects(ear_mixer *mixer, const ear_config *config) {
    const ear_bank *bank = mixer->bank;
    for (uint32_t i = 0; i < bank->header->effects.count; i++) {
        const ear_bank_effect *effect = &bank->effects[i];
        mixer->lacks_effects[i] = effect->kind == EAR_NONE &&
                                  !ear_find_effect_type(config, ear_bank_text(bank, effect->name));
    }
}

ear_mixer *ear_mixer_create(ear_arena *arena, ear_pins *pins, const ear_config *config) {
    ear_mixer *mixer = EAR_NEW(arena, ear_mixer, 1);
    if (!mixer) {
        return NULL;
    }
    mixer->bank = pins->exchange->bank;
    mixer->pins = pins;
    mixer->resampler = ear_resampler_create(arena, config->simd);
    ear_batch_init(&mixer->batch, arena);
    mixer->lacks_effects = EAR_NEW(arena, bool, mixer->bank->header->effects.count);

    /* Each voice may have a ramp-out behind it, and the next item of a sequence ahead of it. */
    uint32_t capacity = mixer->bank->settings->voices * 3 + 64;
    mixer->voices = EAR_NEW(arena, ear_voice, capacity);
    mixer->shapings = EAR_NEW(arena, ear_shaping, capacity);
    mixer->held_pages = EAR_NEW(arena, ear_read_ahead, capacity);
    mixer->active_links = EAR_NEW(arena, ear_link, capacity);
    ear_pool_init(&mixer->voice_pool, arena, capacity);
    if (arena->failed) {
        return NULL;
    }
    mixer->simd = ear_resampler_simd(mixer->resampler);
    find_lacking_effects(mixer, config);
    if (!ear_buses_init(&mixer->buses, arena, mixer->bank, config, mixer->simd)) {
        ear_mixer_destroy(mixer);
        return NULL;
    }
    return mixer;
}

void ear_mixer_destroy(ear_mixer *mixer) {
    if (mixer) {
        ear_buses_destroy(&mixer->buses);
    }
}

void ear_mixer_take_over(ear_mixer *mixer, const ear_mixer *old, const uint32_t *buses) {
    mixer->step_frame = old->step_frame;
    ear_ducks_take_over(&mixer->buses.ducks, &old->buses.ducks, buses);
}

void ear_mixer_use_pins(ear_mixer *mixer, ear_pins *pins) {
    mixer->pins = pins;
}

static ear_onset onset_at(const ear_mixer *mixer, int64_t frame) {
    return frame > mixer->step_frame ? EAR_ONSET_NEXT_STEP : EAR_ONSET_THIS_STEP;
}

void ear_mixer_set_bus(ear_mixer *mixer, uint32_t bus, int64_t frame, ear_tone tone) {
    ear_buses_set_tone(&mixer->buses, bus, tone, onset_at(mixer, frame));
}

void ear_mixer_set_mono(ear_mixer *mixer, int64_t frame, bool is_mono) {
    ear_buses_set_mono(&mixer->buses, is_mono, onset_at(mixer, frame));
}

ear_meter ear_mixer_meter(const ear_mixer *mixer, uint32_t bus) {
    return ear_meter_read(&mixer->buses.buses[bus].meter);
}

bool ear_mixer_lacks_effect(const ear_mixer *mixer, uint32_t effect) {
    return mixer->lacks_effects[effect];
}

ear_simd ear_mixer_simd(const ear_mixer *mixer) {
    return mixer->simd;
}

bool ear_mixer_is_sounding(const ear_mixer *mixer) {
    return mixer->active.count > 0 || mixer->buses.rings;
}

void ear_mixer_finish_step(ear_mixer *mixer, const float *planes[2]) {
    ear_voices_finish_step(mixer);
    ear_buses_mix(&mixer->buses, mixer->step_frame, &mixer->output);
    planes[0] = mixer->output.sides[0];
    planes[1] = mixer->output.sides[1];
    mixer->step_frame += EAR_STEP_FRAMES;
}
