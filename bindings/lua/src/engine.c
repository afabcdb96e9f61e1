/* An engine's life, its output, and what passes through it as text or bytes. */
#include "inputs.h"
#include "outputs.h"

#include <float.h>

enum {
    MOST_PULL_FRAMES = 1 << 26,
    USUAL_SAVE_BYTES = 4096,
    MESSAGE_BYTES = 512
};

ear_lua_self ear_lua_engine_at(lua_State *lua, int index) {
    return (ear_lua_self){.lua = lua,
                          .box = luaL_checkudata(lua, index, EAR_LUA_ENGINE),
                          .index = lua_absindex(lua, index)};
}

ear_engine *ear_lua_live(ear_lua_self self) {
    if (!self.box->engine) {
        luaL_error(self.lua, "attempt to use a closed engine");
    }
    return self.box->engine;
}

ear_engine *ear_lua_check_engine(lua_State *lua, int index) {
    return ear_lua_live(ear_lua_engine_at(lua, index));
}

ear_lua_self ear_lua_new_engine(lua_State *lua) {
    ear_lua_engine *box = lua_newuserdatauv(lua, sizeof *box, EAR_LUA_VALUE_COUNT);
    *box = (ear_lua_engine){0};
    for (int value = 1; value <= EAR_LUA_TABLE_COUNT; value++) {
        lua_newtable(lua);
        if (value == EAR_LUA_PLAYS || value == EAR_LUA_OBJECTS) {
            lua_newtable(lua);
            ear_lua_put_word(lua, "__mode", "v");
            lua_setmetatable(lua, -2);
        }
        lua_setiuservalue(lua, -2, value);
    }
    luaL_setmetatable(lua, EAR_LUA_ENGINE);
    return ear_lua_engine_at(lua, -1);
}

static void shut(ear_lua_self self) {
    if (!self.box->engine) {
        return;
    }
    ear_lua_destroy_cues(self);
    if (self.box->is_owned) {
        ear_destroy(self.box->engine);
    }
    self.box->engine = NULL;
    lua_pushnil(self.lua);
    lua_setiuservalue(self.lua, self.index, EAR_LUA_BANK);
}

void ear_lua_close(lua_State *lua, int engine_index) {
    ear_lua_self self = ear_lua_engine_at(lua, engine_index);
    if (self.box->is_in_script) {
        luaL_error(lua, "attempt to close the engine from a cue script");
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    shut(self);
}

static int close_engine(lua_State *lua) {
    ear_lua_close(lua, 1);
    return 0;
}

static int collect(lua_State *lua) {
    shut(ear_lua_engine_at(lua, 1));
    return 0;
}

static int is_open(lua_State *lua) {
    lua_pushboolean(lua, ear_lua_engine_at(lua, 1).box->engine != NULL);
    return 1;
}

/* The game's audio thread may be pulling, and only one thread may. */
static ear_lua_self output_method(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    if (!self.box->is_owned) {
        luaL_error(lua, "the output of this engine belongs to the host");
    }
    return self;
}

static int pull(lua_State *lua) {
    ear_lua_self self = output_method(lua);
    size_t frames = (size_t)ear_lua_to_integer(ear_lua_argument(lua, 2), 0, MOST_PULL_FRAMES);
    size_t bytes = frames * 2 * sizeof(float);
    float *stereo = ear_lua_scratch(lua, bytes);
    if (ear_pull(ear_lua_live(self), stereo, frames) != EAR_OK) {
        return luaL_error(lua, "pull needs the output 'pull' or 'offline'");
    }
    lua_pushlstring(lua, (const char *)stereo, bytes);
    return 1;
}

static int pull_delay_frames(lua_State *lua) {
    lua_pushinteger(lua, ear_pull_delay_frames(ear_lua_check_engine(lua, 1)));
    return 1;
}

static int report_output(lua_State *lua) {
    ear_lua_self self = output_method(lua);
    lua_Integer frames =
        ear_lua_to_integer(ear_lua_argument(lua, 2), LUA_MININTEGER, LUA_MAXINTEGER);
    double timestamp_s = ear_lua_to_number(ear_lua_argument(lua, 3), -DBL_MAX, DBL_MAX);
    if (ear_report_output(ear_lua_live(self), frames, timestamp_s) != EAR_OK) {
        return luaL_error(lua, "report_output needs the output 'pull'");
    }
    return 0;
}

static int choose_device(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_lua_input input = ear_lua_argument(lua, 2);
    const char *id = ear_lua_is_given(input) ? ear_lua_to_text(input) : NULL;
    if (ear_choose_device(ear_lua_live(self), id) != EAR_OK) {
        ear_lua_refuse(input, "too long for an id, or the output is not 'device'");
    }
    return 0;
}

static int reload(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_result result = ear_reload_bank(ear_lua_live(self), NULL);
    if (result == EAR_ERROR_ARGUMENT) {
        return luaL_error(lua, "reload needs an engine that was opened from a path");
    }
    return ear_lua_answer(lua, result, NULL);
}

static int open_link(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_lua_input name = ear_lua_argument(lua, 2);
    ear_link_options options = {.name = ear_lua_is_given(name) ? ear_lua_to_text(name) : NULL};
    return ear_lua_answer(lua, ear_open_link(ear_lua_live(self), &options, NULL), NULL);
}

static int close_link(lua_State *lua) {
    ear_close_link(ear_lua_check_engine(lua, 1));
    return 0;
}

/* The text is often a player's, from a console, so a mistake in it is a result. */
static int command(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    const char *text = ear_lua_to_text(ear_lua_argument(lua, 2));
    ear_result result = ear_command(ear_lua_live(self), text);
    if (result == EAR_OK) {
        return ear_lua_answer(lua, result, NULL);
    }
    char message[MESSAGE_BYTES];
    ear_command_error(ear_lua_live(self), message, sizeof message);
    return ear_lua_fail(lua, result, message);
}

static int save(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_lua_input input = ear_lua_argument(lua, 2);
    ear_save_parts parts = ear_lua_is_given(input)
                               ? (ear_save_parts)ear_lua_to_choice(input, ear_lua_parts_words)
                               : EAR_SAVE_ALL;
    for (size_t capacity = USUAL_SAVE_BYTES, bytes = 0;; capacity = bytes) {
        char *into = ear_lua_scratch(lua, capacity);
        ear_result result = ear_save(ear_lua_live(self), parts, into, capacity, &bytes);
        if (result == EAR_OK) {
            lua_pushlstring(lua, into, bytes);
            return 1;
        }
        if (bytes <= capacity) {
            return ear_lua_answer(lua, result, NULL);
        }
        lua_pop(lua, 1);
    }
}

const luaL_Reg ear_lua_engine_metamethods[] = {
    {"__close", close_engine},
    {"__gc", collect},
    {NULL, NULL},
};

const luaL_Reg ear_lua_engine_methods[] = {
    {"close", close_engine},
    {"is_open", is_open},
    {"pull", pull},
    {"pull_delay_frames", pull_delay_frames},
    {"report_output", report_output},
    {"choose_device", choose_device},
    {"command", command},
    {"save", save},
    {"reload", reload},
    {"open_link", open_link},
    {"close_link", close_link},
    {NULL, NULL},
};
