#include "mixer/effect_chain.h"

#include <string.h>

const ear_effect_type *ear_find_effect_type(const ear_config *config, const char *name) {
    for (size_t i = 0; i < config->effect_count; i++) {
        if (strcmp(config->effects[i].name, name) == 0) {
            return &config->effects[i];
        }
    }
    return NULL;
}

static ear_effect *create_built_in(ear_arena *arena, const ear_bank *bank,
                                   const ear_bank_effect *effect, ear_simd simd) {
    float values[EAR_MAX_EFFECT_SETTINGS] = {0};
    for (uint32_t i = 0; i < ear_effect_info_of(effect->kind)->setting_count; i++) {
        values[i] = bank->effect_settings[effect->settings.first + i].value;
    }
    return ear_effect_create(arena, (ear_effect_kind)effect->kind, values, simd);
}

static void *create_custom(ear_arena *arena, const ear_bank *bank, const ear_bank_effect *effect,
                           const ear_effect_type *type) {
    ear_effect_setting *settings = EAR_NEW(arena, ear_effect_setting, effect->settings.count);
    if (!settings) {
        return NULL;
    }
    for (uint32_t i = 0; i < effect->settings.count; i++) {
        const ear_bank_effect_setting *setting = &bank->effect_settings[effect->settings.first + i];
        settings[i] = (ear_effect_setting){ear_bank_text(bank, setting->name), setting->value};
    }
    return type->create(type->user, settings, effect->settings.count);
}

bool ear_effect_chain_init(ear_effect_chain *chain, ear_arena *arena, const ear_bank *bank,
                           ear_span effects, const ear_config *config, ear_simd simd) {
    *chain = (ear_effect_chain){0};
    if (effects.count > 0) {
        chain->links = EAR_NEW(arena, ear_chain_link, effects.count);
    }
    for (uint32_t i = 0; i < effects.count && !arena->failed; i++) {
        const ear_bank_effect *effect = &bank->effects[effects.first + i];
        ear_chain_link link = {0};
        if (effect->kind != EAR_NONE) {
            link.built_in = create_built_in(arena, bank, effect, simd);
        } else {
            link.type = ear_find_effect_type(config, ear_bank_text(bank, effect->name));
            if (!link.type) {
                continue;
            }
            link.state = create_custom(arena, bank, effect, link.type);
        }
        if (!link.built_in && !link.state) {
            return false;
        }
        chain->links[chain->count++] = link;
    }
    return !arena->failed;
}

void ear_effect_chain_destroy(ear_effect_chain *chain) {
    while (chain->count > 0) {
        const ear_chain_link *link = &chain->links[--chain->count];
        if (link->type && link->type->destroy) {
            link->type->destroy(link->state);
        }
    }
}

static void clean(ear_stereo_step *step) {
    ear_clean(step->sides[0], EAR_STEP_FRAMES);
    ear_clean(step->sides[1], EAR_STEP_FRAMES);
}

static void run_link(ear_chain_link *link, ear_stereo_step *step, int64_t frame) {
    if (link->built_in) {
        if (frame > link->next_frame) {
            ear_effect_rest(link->built_in, frame - link->next_frame);
        }
        link->rings = ear_effect_process(link->built_in, step);
    } else {
        link->rings =
            link->type->process(link->state, step->sides[0], step->sides[1], EAR_STEP_FRAMES);
    }
    link->next_frame = frame + EAR_STEP_FRAMES;
}

bool ear_effect_chain_run(ear_effect_chain *chain, ear_stereo_step *step, bool has_sound,
                          int64_t frame) {
    /* One sample that is not finite would stay in a tail for good. */
    if (has_sound && chain->count > 0) {
        clean(step);
    }
    bool rings = false;
    for (uint32_t i = 0; i < chain->count; i++) {
        ear_chain_link *link = &chain->links[i];
        has_sound |= link->rings;
        if (has_sound) {
            run_link(link, step, frame);
            clean(step);
            rings |= link->rings;
        }
    }
    return rings;
}
