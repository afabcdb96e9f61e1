/* The short forms of ear_send. */
#include <earshot/commands.h>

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
