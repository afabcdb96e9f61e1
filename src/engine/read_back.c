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

static uint32_t find(const ear_engine *engine, ear_scope scope, ear_id name) {
    return engine ? ear_bank_find(&engine->bank, scope, name) : EAR_NONE;
}

/* False if the object is gone. */
static bool look(ear_engine *engine, ear_command_record like, ear_mirrored *mirrored) {
    ear_mutex_lock(engine->mutex);
    ear_engine_collect_echoes(engine);
    bool is_found = is_there(engine, like.object);
    if (is_found) {
        *mirrored = ear_mirror_read(&engine->mirror, &like);
    }
    ear_mutex_unlock(engine->mutex);
    return is_found;
}

ear_id ear_get_switch(ear_engine *engine, ear_object object, ear_id name) {
    ear_command_record like = {
        .type = EAR_COMMAND_SET, .subject = find(engine, EAR_SCOPE_SWITCH, name), .object = object};
    ear_mirrored now;
    if (like.subject == EAR_NONE || !look(engine, like, &now)) {
        return EAR_NO_ID;
    }
    uint32_t value = now.is_set ? now.value : engine->bank.switches[like.subject].default_value;
    return value != EAR_NONE ? ear_id_of(ear_bank_value_name(&engine->bank, value)) : EAR_NO_ID;
}

float ear_get_parameter(ear_engine *engine, ear_object object, ear_id name) {
    ear_command_record like = {.type = EAR_COMMAND_SET,
                               .flags = EAR_FLAG_PARAMETER,
                               .subject = find(engine, EAR_SCOPE_PARAMETER, name),
                               .object = object};
    ear_mirrored now;
    if (like.subject == EAR_NONE || !look(engine, like, &now)) {
        return 0;
    }
    return now.is_set ? now.number : engine->bank.parameters[like.subject].default_value;
}

float ear_get_volume(ear_engine *engine, ear_id bus) {
    ear_command_record like = {.type = EAR_COMMAND_VOLUME, .bus = find(engine, EAR_SCOPE_BUS, bus)};
    ear_mirrored now;
    if (like.bus == EAR_NONE || !look(engine, like, &now)) {
        return 0;
    }
    return now.is_set ? now.number : 1;
}

bool ear_get_snapshot(ear_engine *engine, ear_id snapshot) {
    ear_command_record like = {.type = EAR_COMMAND_SNAPSHOT,
                               .subject = find(engine, EAR_SCOPE_SNAPSHOT, snapshot)};
    ear_mirrored now;
    return like.subject != EAR_NONE && look(engine, like, &now) && now.is_set;
}

bool ear_get_mono(ear_engine *engine) {
    ear_mirrored now;
    return engine && look(engine, ear_blank_command(EAR_COMMAND_MONO), &now) && now.is_set;
}

ear_meter ear_get_meter(ear_engine *engine, ear_id bus) {
    uint32_t index = find(engine, EAR_SCOPE_BUS, bus);
    return index != EAR_NONE ? ear_playback_meter(engine->playback, index) : (ear_meter){0};
}
