/* The short forms of ear_send. */
#include <earshot/earshot.h>

static ear_command_data named(ear_command_type type, ear_id name, ear_id value, ear_object object) {
    ear_command_data command = ear_default_command(type);
    command.name = name;
    command.value = value;
    command.object = object;
    return command;
}

static ear_command_data aimed_at(ear_command_type type, ear_instance instance) {
    ear_command_data command = ear_default_command(type);
    command.instance = instance;
    return command;
}

static ear_result send(ear_engine *engine, ear_command_data command) {
    return ear_send(engine, &command, NULL);
}

ear_instance ear_play(ear_engine *engine, ear_id event, ear_object object) {
    ear_command_data command = named(EAR_COMMAND_PLAY, event, EAR_NO_ID, object);
    ear_instance instance;
    ear_send(engine, &command, &instance);
    return instance;
}

ear_result ear_stop(ear_engine *engine, ear_instance instance, double fade_s) {
    ear_command_data command = aimed_at(EAR_COMMAND_STOP, instance);
    command.fade_s = fade_s;
    return send(engine, command);
}

ear_result ear_pause(ear_engine *engine, ear_instance instance) {
    return send(engine, aimed_at(EAR_COMMAND_PAUSE, instance));
}

ear_result ear_resume(ear_engine *engine, ear_instance instance) {
    return send(engine, aimed_at(EAR_COMMAND_RESUME, instance));
}

ear_result ear_release(ear_engine *engine, ear_instance instance, ear_sync sync) {
    ear_command_data command = aimed_at(EAR_COMMAND_RELEASE, instance);
    command.sync = sync;
    return send(engine, command);
}

ear_result ear_seek(ear_engine *engine, ear_instance instance, double time_s) {
    ear_command_data command = aimed_at(EAR_COMMAND_SEEK, instance);
    command.time_s = time_s;
    return send(engine, command);
}

ear_result ear_set_switch(ear_engine *engine, ear_object object, ear_id name, ear_id value) {
    return send(engine, named(EAR_COMMAND_SET, name, value, object));
}

ear_result ear_unset(ear_engine *engine, ear_object object, ear_id name) {
    return send(engine, named(EAR_COMMAND_UNSET, name, EAR_NO_ID, object));
}

ear_result ear_remove_object(ear_engine *engine, ear_object object) {
    return send(engine, named(EAR_COMMAND_REMOVE, EAR_NO_ID, EAR_NO_ID, object));
}

ear_result ear_load(ear_engine *engine, ear_id event_or_group) {
    return ear_load_value(engine, event_or_group, EAR_NO_ID);
}

ear_result ear_unload(ear_engine *engine, ear_id event_or_group) {
    return ear_unload_value(engine, event_or_group, EAR_NO_ID);
}

ear_result ear_load_value(ear_engine *engine, ear_id name, ear_id value) {
    return send(engine, named(EAR_COMMAND_LOAD, name, value, EAR_GLOBAL));
}

ear_result ear_unload_value(ear_engine *engine, ear_id name, ear_id value) {
    return send(engine, named(EAR_COMMAND_UNLOAD, name, value, EAR_GLOBAL));
}

ear_result ear_set_parameter(ear_engine *engine, ear_object object, ear_id name, float value) {
    ear_command_data command = named(EAR_COMMAND_SET, name, EAR_NO_ID, object);
    command.number = value;
    command.has_number = true;
    return send(engine, command);
}

ear_result ear_tune(ear_engine *engine, ear_instance instance, float volume_db, float pitch_st) {
    ear_command_data command = aimed_at(EAR_COMMAND_TUNE, instance);
    command.volume_db = volume_db;
    command.pitch_st = pitch_st;
    return send(engine, command);
}

ear_result ear_signal(ear_engine *engine, const char *name, ear_object object) {
    ear_command_data command = ear_default_command(EAR_COMMAND_SIGNAL);
    command.data = name;
    command.object = object;
    return send(engine, command);
}

ear_result ear_music(ear_engine *engine, ear_id event, double fade_s, bool layer) {
    ear_command_data command = named(EAR_COMMAND_MUSIC, event, EAR_NO_ID, EAR_GLOBAL);
    command.fade_s = fade_s;
    command.layer = layer;
    return send(engine, command);
}

ear_result ear_finish(ear_engine *engine, ear_instance instance, uint32_t cue_index) {
    ear_command_data command = aimed_at(EAR_COMMAND_FINISH, instance);
    command.index = cue_index;
    return send(engine, command);
}

ear_result ear_set_volume(ear_engine *engine, ear_id bus, float slider) {
    ear_command_data command = ear_default_command(EAR_COMMAND_VOLUME);
    command.bus = bus;
    command.number = slider;
    return send(engine, command);
}

ear_result ear_set_snapshot(ear_engine *engine, ear_id snapshot, bool on, double fade_s) {
    ear_command_data command = named(EAR_COMMAND_SNAPSHOT, snapshot, EAR_NO_ID, EAR_GLOBAL);
    command.on = on;
    command.fade_s = fade_s;
    return send(engine, command);
}

ear_result ear_set_mono(ear_engine *engine, bool on) {
    ear_command_data command = ear_default_command(EAR_COMMAND_MONO);
    command.on = on;
    return send(engine, command);
}

ear_result ear_set_listener(ear_engine *engine, ear_vector position, ear_vector forward,
                            ear_vector up) {
    ear_command_data command = ear_default_command(EAR_COMMAND_LISTENER);
    command.position = position;
    command.forward = forward;
    command.up = up;
    return send(engine, command);
}

ear_result ear_occlude(ear_engine *engine, ear_object object, float amount) {
    ear_command_data command = ear_default_command(EAR_COMMAND_OCCLUDE);
    command.object = object;
    command.number = amount;
    return send(engine, command);
}

ear_result ear_restore(ear_engine *engine, const void *save, size_t bytes) {
    ear_command_data command = ear_default_command(EAR_COMMAND_RESTORE);
    command.data = save;
    command.data_bytes = bytes;
    return send(engine, command);
}
