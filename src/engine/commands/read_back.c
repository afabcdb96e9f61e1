/* What the game has set, as it reads it back. */
#include "engine/state.h"

static bool is_there(const ear_engine *engine, ear_object object) {
    return object.bits == 0 || ear_handles_is_alive(&engine->objects, object.bits);
}

void ear_engine_collect_echoes(ear_engine *engine) {
    ear_ring *ring = &engine->mailbox.echoes;
    for (uint32_t left = ear_ring_ready(ring); left > 0; left--) {
        ear_echo echo;
        ear_ring_take(ring, &echo);
        if (echo.command.type == EAR_RECORD_CUES) {
            ear_cues_echoed(engine, &echo.command);
        } else if (is_there(engine, echo.command.object) &&
                   ear_mirror_reserve(&engine->mirror, &echo.command, &engine->config.allocator)) {
            ear_mirror_note_echo(&engine->mirror, &echo);
        }
    }
}

/* What is set, or else its default. Nothing is set if the name or the object is gone. */
typedef struct reading {
    const char *value;
    float number;
    bool is_on;
} reading;

static reading look(ear_engine *engine, ear_command_record like) {
    const ear_bank *bank = &engine->bank;
    ear_engine_collect_echoes(engine);
    ear_mirrored now = ear_mirror_read(&engine->mirror, &like);
    reading found = {.number = now.is_set ? now.number : 1, .is_on = now.is_set};
    if (like.type == EAR_COMMAND_SET && (like.flags & EAR_FLAG_PARAMETER)) {
        found.number = now.is_set ? now.number : bank->parameters[like.subject].default_value;
    } else if (like.type == EAR_COMMAND_SET) {
        uint32_t value = now.is_set ? now.value : bank->switches[like.subject].default_value;
        found.value = value != EAR_NONE ? ear_bank_value_name(bank, value) : NULL;
    }
    return found;
}

static reading read_named(ear_engine *engine, ear_command_type type, ear_scope scope, ear_id name,
                          ear_object object) {
    reading found = {0};
    if (!engine) {
        return found;
    }
    ear_mutex_lock(engine->mutex);
    uint32_t index = ear_bank_find(&engine->bank, scope, name);
    ear_command_record like = {.type = (uint8_t)type,
                               .flags = scope == EAR_SCOPE_PARAMETER ? EAR_FLAG_PARAMETER : 0,
                               .subject = index,
                               .bus = index,
                               .object = object};
    if ((index != EAR_NONE || type == EAR_COMMAND_MONO) && is_there(engine, object)) {
        found = look(engine, like);
    }
    ear_mutex_unlock(engine->mutex);
    return found;
}

const char *ear_get_switch_name(ear_engine *engine, ear_object object, ear_id name) {
    return read_named(engine, EAR_COMMAND_SET, EAR_SCOPE_SWITCH, name, object).value;
}

ear_id ear_get_switch(ear_engine *engine, ear_object object, ear_id name) {
    const char *value = ear_get_switch_name(engine, object, name);
    return value ? ear_id_of(value) : EAR_NO_ID;
}

float ear_get_parameter(ear_engine *engine, ear_object object, ear_id name) {
    return read_named(engine, EAR_COMMAND_SET, EAR_SCOPE_PARAMETER, name, object).number;
}

float ear_get_volume(ear_engine *engine, ear_id bus) {
    return read_named(engine, EAR_COMMAND_VOLUME, EAR_SCOPE_BUS, bus, EAR_GLOBAL).number;
}

bool ear_get_snapshot(ear_engine *engine, ear_id snapshot) {
    return read_named(engine, EAR_COMMAND_SNAPSHOT, EAR_SCOPE_SNAPSHOT, snapshot, EAR_GLOBAL).is_on;
}

bool ear_get_mono(ear_engine *engine) {
    return read_named(engine, EAR_COMMAND_MONO, EAR_SCOPE_BUS, EAR_NO_ID, EAR_GLOBAL).is_on;
}

ear_meter ear_get_meter(ear_engine *engine, ear_id bus) {
    if (!engine) {
        return (ear_meter){0};
    }
    ear_mutex_lock(engine->mutex);
    uint32_t index = ear_bank_find(&engine->bank, EAR_SCOPE_BUS, bus);
    ear_meter meter =
        index != EAR_NONE ? ear_playback_meter(engine->playback, index) : (ear_meter){0};
    ear_mutex_unlock(engine->mutex);
    return meter;
}
