/* Plays and objects: a handle's bits, with its engine as the one user value. */
#include "inputs.h"
#include "outputs.h"

#include <string.h>

enum {
    MOST_ARGUMENTS = 5
};

static void push_handle(lua_State *lua, int engine_index, int cache, const char *type,
                        uint64_t bits) {
    ear_lua_self self = ear_lua_engine_at(lua, engine_index);
    luaL_checkstack(lua, 4, NULL);
    lua_getiuservalue(lua, self.index, cache);
    if (lua_rawgeti(lua, -1, (lua_Integer)bits) == LUA_TNIL) {
        lua_pop(lua, 1);
        *(uint64_t *)lua_newuserdatauv(lua, sizeof bits, 1) = bits;
        luaL_setmetatable(lua, type);
        lua_pushvalue(lua, self.index);
        lua_setiuservalue(lua, -2, 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)bits);
    }
    lua_remove(lua, -2);
}

void ear_lua_push_play(lua_State *lua, int engine_index, ear_instance play) {
    if (play.bits == 0) {
        lua_pushnil(lua);
    } else {
        push_handle(lua, engine_index, EAR_LUA_PLAYS, EAR_LUA_PLAY, play.bits);
    }
}

void ear_lua_push_object(lua_State *lua, int engine_index, ear_object object) {
    push_handle(lua, engine_index, EAR_LUA_OBJECTS, EAR_LUA_OBJECT, object.bits);
}

ear_instance ear_lua_check_play(lua_State *lua, int index) {
    return (ear_instance){*(const uint64_t *)luaL_checkudata(lua, index, EAR_LUA_PLAY)};
}

ear_object ear_lua_check_object(lua_State *lua, int index) {
    return (ear_object){*(const uint64_t *)luaL_checkudata(lua, index, EAR_LUA_OBJECT)};
}

static const void *owner_of(lua_State *lua, int index) {
    lua_getiuservalue(lua, index, 1);
    const void *owner = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return owner;
}

uint64_t ear_lua_to_handle(ear_lua_self self, ear_lua_input input, const char *type) {
    const uint64_t *bits = luaL_testudata(self.lua, input.index, type);
    if (!bits) {
        ear_lua_refuse_type(input, type);
    }
    if (owner_of(self.lua, input.index) != self.box) {
        ear_lua_refuse(input, "it belongs to another engine");
    }
    return *bits;
}

ear_lua_self ear_lua_method(lua_State *lua, const char *type) {
    const uint64_t *bits = luaL_checkudata(lua, 1, type);
    lua_settop(lua, MOST_ARGUMENTS);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (strcmp(type, EAR_LUA_ENGINE) == 0) {
        lua_pushvalue(lua, 1);
    } else {
        lua_getiuservalue(lua, 1, 1);
    }
    ear_lua_self self = ear_lua_engine_at(lua, -1);
    self.play.bits = strcmp(type, EAR_LUA_PLAY) == 0 ? *bits : 0;
    self.object.bits = strcmp(type, EAR_LUA_OBJECT) == 0 ? *bits : 0;
    ear_lua_live(self);
    return self;
}

/* The weak tables forget a value that only a finalizer can reach, so there a handle may have two.
 */
static int compare(lua_State *lua, const char *type) {
    const uint64_t *one = luaL_testudata(lua, 1, type);
    const uint64_t *other = luaL_testudata(lua, 2, type);
    lua_pushboolean(lua, one && other && *one == *other && owner_of(lua, 1) == owner_of(lua, 2));
    return 1;
}

static int compare_plays(lua_State *lua) {
    return compare(lua, EAR_LUA_PLAY);
}

static int compare_objects(lua_State *lua) {
    return compare(lua, EAR_LUA_OBJECT);
}

/* Leaving a scope raises nothing, whatever has gone already. */
static ear_engine *engine_if_open(lua_State *lua) {
    lua_getiuservalue(lua, 1, 1);
    return ear_lua_engine_at(lua, -1).box->engine;
}

static int close_play(lua_State *lua) {
    ear_instance play = ear_lua_check_play(lua, 1);
    ear_stop(engine_if_open(lua), play, EAR_DEFAULT_FADE);
    return 0;
}

static int close_object(lua_State *lua) {
    ear_object object = ear_lua_check_object(lua, 1);
    ear_remove_object(engine_if_open(lua), object);
    return 0;
}

static int push_new_object(lua_State *lua) {
    ear_lua_push_object(lua, 1, *(const ear_object *)lua_touserdata(lua, 2));
    return 1;
}

/* If Lua has no memory for a nameless object, nobody else could ever remove it. */
static int adopt(ear_lua_self self, ear_object object) {
    lua_pushcfunction(self.lua, push_new_object);
    lua_pushvalue(self.lua, self.index);
    lua_pushlightuserdata(self.lua, &object);
    if (lua_pcall(self.lua, 2, 1, 0) != LUA_OK) {
        ear_remove_object(self.box->engine, object);
        return lua_error(self.lua);
    }
    return 1;
}

static int make_object(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_lua_input input = ear_lua_argument(lua, 2);
    const char *name = ear_lua_is_given(input) ? ear_lua_to_text(input) : NULL;
    ear_engine *engine = ear_lua_live(self);
    ear_object object = name ? ear_named_object(engine, name) : ear_create_object(engine);
    /* Every failure gives the same stale handle, that for a NULL engine too. */
    if (object.bits == ear_create_object(NULL).bits) {
        return ear_lua_answer(lua, EAR_ERROR_FULL, "objects");
    }
    if (!name) {
        return adopt(self, object);
    }
    ear_lua_push_object(lua, self.index, object);
    return 1;
}

static int global_object(lua_State *lua) {
    ear_lua_push_object(lua, ear_lua_method(lua, EAR_LUA_ENGINE).index, EAR_GLOBAL);
    return 1;
}

const luaL_Reg ear_lua_play_metamethods[] = {
    {"__eq", compare_plays},
    {"__close", close_play},
    {NULL, NULL},
};

const luaL_Reg ear_lua_object_metamethods[] = {
    {"__eq", compare_objects},
    {"__close", close_object},
    {NULL, NULL},
};

const luaL_Reg ear_lua_engine_handles[] = {
    {"object", make_object},
    {"global", global_object},
    {NULL, NULL},
};
