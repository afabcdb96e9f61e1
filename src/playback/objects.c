#include "playback/objects.h"

#include "playback/state.h"

enum {
    SETTINGS_PER_OBJECT = 8,
    SPARE_SETTINGS = 4096
};

void ear_objects_init(ear_playback *playback, ear_arena *arena) {
    ear_objects *objects = &playback->objects;
    uint32_t switch_count = playback->bank->header->switches.count;
    uint32_t capacity = playback->mailbox->object_slots * SETTINGS_PER_OBJECT + SPARE_SETTINGS;
    objects->states = EAR_NEW(arena, ear_object_state, playback->mailbox->object_slots);
    objects->global_values = EAR_NEW(arena, uint32_t, switch_count);
    objects->settings = EAR_NEW(arena, ear_setting, capacity);
    objects->setting_links = EAR_NEW(arena, ear_link, capacity);
    ear_pool_init(&objects->setting_pool, arena, capacity);
    if (arena->failed) {
        return;
    }
    for (uint32_t i = 0; i < switch_count; i++) {
        objects->global_values[i] = EAR_NONE;
    }
    ear_objects_set(playback, EAR_GLOBAL, EAR_LANGUAGE_SWITCH, EAR_NONE);
}

static ear_object_state *state_of(const ear_objects *objects, ear_object object) {
    return &objects->states[ear_slot_of(object.bits)];
}

ear_object_state *ear_objects_find(ear_objects *objects, ear_object object) {
    ear_object_state *state = state_of(objects, object);
    bool is_alive = object.bits == 0 || ear_generation_of(object.bits) > state->removed_generation;
    return is_alive ? state : NULL;
}

static uint32_t find_setting(const ear_objects *objects, ear_object object, uint32_t owner) {
    EAR_FOR_EACH(index, &state_of(objects, object)->settings, objects->setting_links) {
        if (objects->settings[index].owner == owner) {
            return index;
        }
    }
    return EAR_NONE;
}

uint32_t ear_objects_value(const ear_objects *objects, ear_object object, uint32_t owner) {
    uint32_t index = find_setting(objects, object, owner);
    return index != EAR_NONE ? objects->settings[index].value : objects->global_values[owner];
}

static bool replace(ear_playback *playback, uint32_t *current, uint32_t value) {
    if (*current == value) {
        return false;
    }
    ear_loads_swap_value(playback, *current, value);
    *current = value;
    return true;
}

static void drop_setting(ear_playback *playback, ear_object_state *state, uint32_t index) {
    ear_objects *objects = &playback->objects;
    replace(playback, &objects->settings[index].value, EAR_NONE);
    ear_list_remove(&state->settings, objects->setting_links, index);
    ear_pool_return(&objects->setting_pool, index);
}

static uint32_t add_setting(ear_playback *playback, ear_object object, uint32_t owner) {
    ear_objects *objects = &playback->objects;
    uint32_t index = ear_pool_take(&objects->setting_pool);
    if (index == EAR_NONE) {
        ear_notice_record notice = ear_blank_notice(EAR_NOTICE_ERROR, EAR_REASON_OBJECTS);
        notice.object = object;
        ear_playback_tell(playback, notice);
        return EAR_NONE;
    }
    objects->settings[index] = (ear_setting){owner, EAR_NONE};
    ear_list_append(&state_of(objects, object)->settings, objects->setting_links, index);
    return index;
}

bool ear_objects_set(ear_playback *playback, ear_object object, uint32_t owner, uint32_t value) {
    ear_objects *objects = &playback->objects;
    if (object.bits == 0) {
        /* Some language is always set, because that is what keeps its files in memory. */
        if (owner == EAR_LANGUAGE_SWITCH && value == EAR_NONE) {
            value = playback->bank->switches[owner].default_value;
        }
        return replace(playback, &objects->global_values[owner], value);
    }
    uint32_t index = find_setting(objects, object, owner);
    if (value == EAR_NONE) {
        if (index != EAR_NONE) {
            drop_setting(playback, state_of(objects, object), index);
        }
        return index != EAR_NONE;
    }
    if (index == EAR_NONE) {
        index = add_setting(playback, object, owner);
    }
    return index != EAR_NONE && replace(playback, &objects->settings[index].value, value);
}

static void leave_if_idle(ear_playback *playback, ear_object object) {
    ear_object_state *state = state_of(&playback->objects, object);
    if (state->is_leaving && state->plays.count == 0) {
        state->is_leaving = false;
        ear_notice_record notice = ear_blank_notice(EAR_NOTICE_OBJECT_GONE, EAR_REASON_NONE);
        notice.object = object;
        ear_playback_tell_last(playback, notice);
    }
}

void ear_objects_remove(ear_playback *playback, ear_object object) {
    ear_object_state *state = state_of(&playback->objects, object);
    EAR_FOR_EACH(index, &state->settings, playback->objects.setting_links) {
        drop_setting(playback, state, index);
    }
    state->removed_generation = ear_generation_of(object.bits);
    state->is_leaving = true;
    leave_if_idle(playback, object);
}

void ear_objects_add_play(ear_playback *playback, ear_object object, uint32_t play) {
    ear_list_append(&state_of(&playback->objects, object)->plays, playback->object_links, play);
}

void ear_objects_drop_play(ear_playback *playback, ear_object object, uint32_t play) {
    ear_list_remove(&state_of(&playback->objects, object)->plays, playback->object_links, play);
    leave_if_idle(playback, object);
}
