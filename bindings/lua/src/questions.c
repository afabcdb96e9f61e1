/* Reading back: values, the mix, memory and devices. */
#include "inputs.h"
#include "outputs.h"

static const char *const HOLDER_WORDS[] = {"event", "group", "value", "set", "preload", "playing"};

static ear_id name_argument(lua_State *lua) {
    return ear_lua_to_id(ear_lua_argument(lua, 2));
}

static int get_switch_on(ear_lua_self self) {
    ear_id name = name_argument(self.lua);
    lua_pushstring(self.lua, ear_get_switch_name(ear_lua_live(self), self.object, name));
    return 1;
}

static int get_parameter_on(ear_lua_self self) {
    ear_id name = name_argument(self.lua);
    lua_pushnumber(self.lua, ear_get_parameter(ear_lua_live(self), self.object, name));
    return 1;
}

static int get_switch(lua_State *lua) {
    return get_switch_on(ear_lua_method(lua, EAR_LUA_ENGINE));
}

static int get_parameter(lua_State *lua) {
    return get_parameter_on(ear_lua_method(lua, EAR_LUA_ENGINE));
}

static int get_object_switch(lua_State *lua) {
    return get_switch_on(ear_lua_method(lua, EAR_LUA_OBJECT));
}

static int get_object_parameter(lua_State *lua) {
    return get_parameter_on(ear_lua_method(lua, EAR_LUA_OBJECT));
}

static int ask_of_name(lua_State *lua, bool (*question)(ear_engine *engine, ear_id name)) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_id name = name_argument(lua);
    lua_pushboolean(lua, question(ear_lua_live(self), name));
    return 1;
}

static int get_snapshot(lua_State *lua) {
    return ask_of_name(lua, ear_get_snapshot);
}

static int has_event(lua_State *lua) {
    return ask_of_name(lua, ear_has_event);
}

static int is_ready(lua_State *lua) {
    return ask_of_name(lua, ear_is_ready);
}

static int get_mono(lua_State *lua) {
    lua_pushboolean(lua, ear_get_mono(ear_lua_check_engine(lua, 1)));
    return 1;
}

static int get_volume(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_id bus = name_argument(lua);
    lua_pushnumber(lua, ear_get_volume(ear_lua_live(self), bus));
    return 1;
}

static void put_sides(lua_State *lua, const char *field, const float sides[2]) {
    lua_createtable(lua, 0, 2);
    ear_lua_put_number(lua, "left", sides[0]);
    ear_lua_put_number(lua, "right", sides[1]);
    lua_setfield(lua, -2, field);
}

static int get_meter(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_id bus = name_argument(lua);
    ear_meter meter = ear_get_meter(ear_lua_live(self), bus);
    lua_createtable(lua, 0, 2);
    put_sides(lua, "peak", meter.peak);
    put_sides(lua, "rms", meter.rms);
    return 1;
}

static int get_stats(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_stats stats = ear_get_stats(ear_lua_live(self));
    lua_newtable(lua);
    ear_lua_put_integer(lua, "frame", stats.frame);
    ear_lua_put_integer(lua, "instances", stats.instances);
    ear_lua_put_integer(lua, "paused", stats.paused);
    ear_lua_put_integer(lua, "looping", stats.looping);
    ear_lua_put_integer(lua, "real_voices", stats.real_voices);
    ear_lua_put_integer(lua, "virtual_voices", stats.virtual_voices);
    ear_lua_put_integer(lua, "loads_pending", stats.loads_pending);
    ear_lua_put_integer(lua, "media_bytes", (lua_Integer)stats.media_bytes);
    ear_lua_put_integer(lua, "dropped_notices",
                        (lua_Integer)stats.dropped_notices + self.box->dropped_notices);
    ear_lua_put_word(lua, "simd", ear_lua_simd_words[stats.simd]);
    ear_lua_put_boolean(lua, "sounding", stats.sounding);
    ear_lua_put_boolean(lua, "has_device", stats.has_device);
    ear_lua_put_boolean(lua, "capture_has_failed", stats.capture_has_failed);
    return 1;
}

/* A list may grow between the call that counts it and the call that fills it. */
static int event_files(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_id event = name_argument(lua);
    size_t capacity = ear_event_files(ear_lua_live(self), event, NULL, 0);
    ear_file_info *files = ear_lua_scratch(lua, capacity * sizeof *files);
    size_t count = ear_event_files(ear_lua_live(self), event, files, capacity);
    lua_newtable(lua);
    for (size_t i = 0; i < count && i < capacity; i++) {
        lua_createtable(lua, 0, 4);
        ear_lua_put_text(self, "path", files[i].path);
        ear_lua_put_integer(lua, "bytes", (lua_Integer)files[i].bytes);
        ear_lua_put_boolean(lua, "streams", files[i].streams);
        ear_lua_put_boolean(lua, "resident", files[i].resident);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int file_holders(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    const char *path = ear_lua_to_text(ear_lua_argument(lua, 2));
    size_t capacity = ear_file_holders(ear_lua_live(self), path, NULL, 0);
    ear_holder *holders = ear_lua_scratch(lua, capacity * sizeof *holders);
    size_t count = ear_file_holders(ear_lua_live(self), path, holders, capacity);
    lua_newtable(lua);
    for (size_t i = 0; i < count && i < capacity; i++) {
        lua_createtable(lua, 0, 3);
        ear_lua_put_word(lua, "type", HOLDER_WORDS[holders[i].type]);
        ear_lua_put_integer(lua, "count", holders[i].count);
        ear_lua_put_text(self, "what", holders[i].what);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static void push_device(lua_State *lua, const ear_device_info *device) {
    lua_createtable(lua, 0, 3);
    ear_lua_put_word(lua, "id", device->id);
    ear_lua_put_word(lua, "name", device->name);
    ear_lua_put_boolean(lua, "is_default", device->is_default);
}

int ear_lua_devices(lua_State *lua) {
    size_t capacity = ear_list_devices(NULL, 0);
    ear_device_info *devices = ear_lua_scratch(lua, capacity * sizeof *devices);
    size_t count = ear_list_devices(devices, capacity);
    lua_newtable(lua);
    for (size_t i = 0; i < count && i < capacity; i++) {
        push_device(lua, &devices[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int get_device(lua_State *lua) {
    ear_device_info device;
    if (ear_get_device(ear_lua_check_engine(lua, 1), &device)) {
        push_device(lua, &device);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

const luaL_Reg ear_lua_engine_questions[] = {
    {"get_switch", get_switch},
    {"get_parameter", get_parameter},
    {"get_snapshot", get_snapshot},
    {"get_mono", get_mono},
    {"get_volume", get_volume},
    {"get_meter", get_meter},
    {"get_stats", get_stats},
    {"get_device", get_device},
    {"has_event", has_event},
    {"is_ready", is_ready},
    {"event_files", event_files},
    {"file_holders", file_holders},
    {NULL, NULL},
};

const luaL_Reg ear_lua_object_questions[] = {
    {"get_switch", get_object_switch},
    {"get_parameter", get_object_parameter},
    {NULL, NULL},
};
