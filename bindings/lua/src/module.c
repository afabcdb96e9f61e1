/* The module's table, and its three types. */
#include "inputs.h"
#include "outputs.h"

static const luaL_Reg *const ENGINE_METHODS[] = {ear_lua_engine_methods,
                                                 ear_lua_engine_clock,
                                                 ear_lua_engine_handles,
                                                 ear_lua_engine_notices,
                                                 ear_lua_engine_questions,
                                                 ear_lua_engine_scripts,
                                                 NULL};
static const luaL_Reg *const PLAY_METHODS[] = {ear_lua_play_clock, NULL};
static const luaL_Reg *const OBJECT_METHODS[] = {ear_lua_object_questions, NULL};

/* A type is registered last, so that running out of memory leaves none half made. */
static void define_type(lua_State *lua, const char *type, const luaL_Reg *metamethods,
                        const luaL_Reg *const *methods) {
    bool is_defined = luaL_getmetatable(lua, type) != LUA_TNIL;
    lua_pop(lua, 1);
    if (is_defined) {
        return;
    }
    lua_newtable(lua);
    luaL_setfuncs(lua, metamethods, 0);
    ear_lua_put_word(lua, "__name", type);
    ear_lua_put_word(lua, "__metatable", type);
    lua_newtable(lua);
    for (; *methods; methods++) {
        luaL_setfuncs(lua, *methods, 0);
    }
    ear_lua_add_commands(lua, type);
    lua_setfield(lua, -2, "__index");
    lua_setfield(lua, LUA_REGISTRYINDEX, type);
}

static void define_types(lua_State *lua) {
    luaL_checkversion(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    define_type(lua, EAR_LUA_ENGINE, ear_lua_engine_metamethods, ENGINE_METHODS);
    define_type(lua, EAR_LUA_PLAY, ear_lua_play_metamethods, PLAY_METHODS);
    define_type(lua, EAR_LUA_OBJECT, ear_lua_object_metamethods, OBJECT_METHODS);
}

void ear_lua_push_engine(lua_State *lua, ear_engine *engine) {
    define_types(lua);
    ear_lua_new_engine(lua).box->engine = engine;
}

static int id(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)ear_lua_to_id(ear_lua_argument(lua, 1)));
    return 1;
}

static const luaL_Reg FUNCTIONS[] = {
    {"open", ear_lua_open},
    {"devices", ear_lua_devices},
    {"estimate_offset", ear_lua_estimate_offset},
    {"id", id},
    {NULL, NULL},
};

int luaopen_earshot(lua_State *lua) {
    define_types(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, FUNCTIONS, 0);
    ear_lua_put_word(lua, "version", EAR_VERSION);
    ear_lua_put_integer(lua, "clock_hz", EAR_CLOCK_HZ);
    ear_lua_put_number(lua, "off_db", EAR_OFF_DB);
    return 1;
}
