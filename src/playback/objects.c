#include "playback/objects.h"

#include "playback/state.h"

enum {
    SETTINGS_PER_OBJECT = 4,
    SPARE_SETTINGS = 8192
};

void ear_objects_init(ear_objects *objects, ear_arena *arena, uint32_t slots) {
    uint32_t capacity = slots * SETTINGS_PER_OBJECT + SPARE_SETTINGS;
    objects->states = EAR_NEW(arena, ear_object_state, slots);
    objects->settings = EAR_RESERVE(arena, ear_setting, capacity);
    objects->setting_links = EAR_RESERVE(arena, ear_link, capacity);
    ear_pool_init(&objects->setting_pool, arena, capacity);
}

void ear_objects_init_globals(ear_objects *objects, ear_arena *arena, const ear_bank *bank) {
    const ear_bank_header *header = bank->header;
    objects->global_values = EAR_NEW(arena, uint32_t, header->switches.count);
    objects->global_parameters = EAR_NEW(arena, ear_global_parameter, header->parameters.count);
    if (arena->failed) {
        return;
    }
    for (uint32_t i = 0; i < header->switches.count; i++) {
        objects->global_values[i] = EAR_NONE;
    }
    for (uint32_t i = 0; i < header->parameters.count; i++) {
        objects->global_parameters[i].glide = ear_level_ramp(bank->parameters[i].default_value);
    }
}

ear_object_state *ear_objects_find(ear_objects *objects, ear_object object) {
    ear_object_state *state = ear_objects_state(objects, object);
    bool is_alive = object.bits == 0 || ear_generation_of(object.bits) > state->removed_generation;
    return is_alive ? state : NULL;
}

static ear_setting *find_setting(const ear_objects *objects, ear_object object, uint32_t owner,
                                 bool is_parameter) {
    EAR_FOR_EACH(index, &ear_objects_state(objects, object)->settings, objects->setting_links) {
        ear_setting *setting = &objects->settings[index];
        if (setting->owner == owner && setting->is_parameter == is_parameter) {
            return setting;
        }
    }
    return NULL;
}

uint32_t ear_objects_value(const ear_objects *objects, ear_object object, uint32_t owner) {
    const ear_setting *setting = find_setting(objects, object, owner, false);
    return setting ? setting->value : objects->global_values[owner];
}

const ear_ramp *ear_objects_parameter(const ear_objects *objects, ear_object object,
                                      uint32_t parameter, int64_t frame) {
    const ear_setting *setting = find_setting(objects, object, parameter, true);
    bool has_own = setting && (!setting->is_unset || frame < setting->glide.end_frame);
    return has_own ? &setting->glide : &objects->global_parameters[parameter].glide;
}

static bool replace(ear_playback *playback, ear_object object, uint32_t *current, uint32_t value) {
    if (*current == value) {
        return false;
    }
    if (!ear_objects_state(&playback->objects, object)->is_leaving) {
        ear_loads_swap_value(playback, *current, value);
    }
    *current = value;
    return true;
}

/* Returns whether there was one. */
static bool drop_setting(ear_playback *playback, ear_object object, ear_setting *setting) {
    ear_objects *objects = &playback->objects;
    if (!setting) {
        return false;
    }
    if (!setting->is_parameter) {
        replace(playback, object, &setting->value, EAR_NONE);
    }
    uint32_t index = (uint32_t)(setting - objects->settings);
    ear_list_remove(&ear_objects_state(objects, object)->settings, objects->setting_links, index);
    ear_pool_return(&objects->setting_pool, index);
    return true;
}

static ear_setting *add_setting(ear_playback *playback, ear_object object, ear_setting setting) {
    ear_objects *objects = &playback->objects;
    uint32_t index = ear_pool_take(&objects->setting_pool);
    if (index == EAR_NONE) {
        ear_notice_record notice = ear_blank_notice(EAR_NOTICE_ERROR, EAR_REASON_OBJECTS);
        notice.object = object;
        ear_playback_tell(playback, notice);
        return NULL;
    }
    objects->settings[index] = setting;
    ear_list_append(&ear_objects_state(objects, object)->settings, objects->setting_links, index);
    return &objects->settings[index];
}

bool ear_objects_set(ear_playback *playback, ear_object object, uint32_t owner, uint32_t value) {
    ear_objects *objects = &playback->objects;
    if (object.bits == 0) {
        /* Some language is always set, because that is what keeps its files in memory. */
        if (owner == EAR_LANGUAGE_SWITCH && value == EAR_NONE) {
            value = playback->bank->switches[owner].default_value;
        }
        return replace(playback, object, &objects->global_values[owner], value);
    }
    ear_setting *setting = find_setting(objects, object, owner, false);
    if (value == EAR_NONE) {
        return drop_setting(playback, object, setting);
    }
    if (!setting) {
        setting = add_setting(playback, object, (ear_setting){.owner = owner, .value = EAR_NONE});
    }
    return setting && replace(playback, object, &setting->value, value);
}

/* With nothing playing, no one would hear a glide but the next play, which should start in tune. */
static bool glide_to(ear_playback *playback, const ear_command_record *command, ear_ramp *glide,
                     float value) {
    const ear_bank_parameter *parameter = &playback->bank->parameters[command->subject];
    const ear_list *plays = command->object.bits == 0
                                ? &playback->all_plays.list
                                : &ear_objects_state(&playback->objects, command->object)->plays;
    value = (float)ear_clamp(value, parameter->range.low, parameter->range.high);
    if (plays->count == 0 || (command->flags & EAR_FLAG_RESTORED)) {
        *glide = ear_level_ramp(value);
    } else if (value != glide->to) {
        ear_ramp_towards(glide, value, playback->frame, ear_nearest_frame(parameter->glide_ticks));
    } else {
        return false;
    }
    return true;
}

uint64_t ear_objects_follow_switches(ear_playback *playback, bool may_glide) {
    const ear_bank *bank = playback->bank;
    ear_objects *objects = &playback->objects;
    ear_command_record command = ear_blank_command(EAR_COMMAND_SET);
    command.flags = may_glide ? 0 : EAR_FLAG_RESTORED;
    uint64_t changed = 0;
    for (uint32_t i = 0; i < bank->header->parameters.count; i++) {
        const ear_bank_parameter *parameter = &bank->parameters[i];
        if (parameter->when == EAR_NONE) {
            continue;
        }
        uint32_t value = objects->global_values[bank->values[parameter->when].owner];
        float level =
            value == EAR_NONE ? parameter->default_value : (float)(value == parameter->when);
        command.subject = i;
        if (glide_to(playback, &command, &objects->global_parameters[i].glide, level)) {
            changed |= ear_parameter_bit(i);
        }
    }
    return changed;
}

bool ear_objects_set_parameter(ear_playback *playback, const ear_command_record *command) {
    ear_objects *objects = &playback->objects;
    ear_global_parameter *global = &objects->global_parameters[command->subject];
    bool is_set = command->type == EAR_COMMAND_SET;
    if (playback->bank->parameters[command->subject].when != EAR_NONE) {
        return false; /* a restore unsets them all */
    }
    if (command->object.bits == 0) {
        global->is_set = is_set;
        return glide_to(playback, command, &global->glide,
                        is_set ? command->number
                               : playback->bank->parameters[command->subject].default_value);
    }
    ear_ramp glide =
        *ear_objects_parameter(objects, command->object, command->subject, playback->frame);
    bool has_changed =
        glide_to(playback, command, &glide, is_set ? command->number : global->glide.to);
    ear_setting *setting = find_setting(objects, command->object, command->subject, true);
    if (!is_set && playback->frame >= glide.end_frame) {
        return drop_setting(playback, command->object, setting);
    }
    if (!setting && is_set) {
        setting = add_setting(playback, command->object,
                              (ear_setting){.owner = command->subject, .is_parameter = true});
    }
    if (setting) {
        setting->glide = glide;
        setting->is_unset = !is_set;
    }
    return setting && has_changed;
}

/* With no play left, it needs no glides back, and if it was removed its slot is free. */
static void tidy_if_idle(ear_playback *playback, ear_object object) {
    ear_objects *objects = &playback->objects;
    ear_object_state *state = ear_objects_state(objects, object);
    if (state->plays.count > 0 || state->holds > 0) {
        return;
    }
    EAR_FOR_EACH(index, &state->settings, objects->setting_links) {
        if (state->is_leaving || objects->settings[index].is_unset) {
            drop_setting(playback, object, &objects->settings[index]);
        }
    }
    if (state->is_leaving) {
        *state = (ear_object_state){.removed_generation = state->removed_generation};
        ear_notice_record notice = ear_blank_notice(EAR_NOTICE_OBJECT_GONE, EAR_REASON_NONE);
        notice.object = object;
        ear_playback_tell_last(playback, notice);
    }
}

void ear_objects_remove(ear_playback *playback, ear_object object) {
    ear_objects *objects = &playback->objects;
    ear_object_state *state = ear_objects_state(objects, object);
    EAR_FOR_EACH(index, &state->settings, objects->setting_links) {
        if (!objects->settings[index].is_parameter) {
            ear_loads_swap_value(playback, objects->settings[index].value, EAR_NONE);
        }
    }
    state->removed_generation = ear_generation_of(object.bits);
    state->is_leaving = true;
    tidy_if_idle(playback, object);
}

void ear_objects_hold(ear_playback *playback, ear_object object) {
    ear_objects_state(&playback->objects, object)->holds++;
}

void ear_objects_let_go(ear_playback *playback, ear_object object) {
    ear_objects_state(&playback->objects, object)->holds--;
    tidy_if_idle(playback, object);
}

void ear_objects_add_play(ear_playback *playback, ear_object object, uint32_t play) {
    ear_list_append(&ear_objects_state(&playback->objects, object)->plays, playback->object_links,
                    play);
}

void ear_objects_drop_play(ear_playback *playback, ear_object object, uint32_t play) {
    ear_list_remove(&ear_objects_state(&playback->objects, object)->plays, playback->object_links,
                    play);
    tidy_if_idle(playback, object);
}
