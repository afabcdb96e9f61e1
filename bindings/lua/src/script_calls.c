#include "script_calls.h"

#include "outputs.h"

#include <stdio.h>

const char *const ear_lua_callback_names[] = {"soon", "create", "is_finished", "destroy", NULL};

typedef struct call {
    const ear_lua_cue *cue;
    ear_lua_callback callback;
    const char *why;
} call;

/* The arguments of the two protected functions. */
enum {
    AT_CALL = 1,
    AT_FUNCTION,
    AT_CUE_TABLE,
    AT_ERROR
};

static int add_traceback(lua_State *lua) {
    luaL_traceback(lua, lua, luaL_tolstring(lua, 1, NULL), 1);
    return 1;
}

static const char *error_text(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "unknown error";
}

/* With no continuation, a yield in the script is an error like any other. */
static int run_script(lua_State *lua) {
    const call *made = lua_touserdata(lua, AT_CALL);
    if (made->why) {
        lua_pushstring(lua, made->why);
    }
    lua_call(lua, made->why ? 2 : 1, 1);
    return 1;
}

static int run_handler(lua_State *lua) {
    const call *made = lua_touserdata(lua, AT_CALL);
    lua_pushvalue(lua, AT_FUNCTION);
    lua_createtable(lua, 0, 4);
    ear_lua_put_word(lua, "message", error_text(lua, AT_ERROR));
    ear_lua_put_word(lua, "callback", ear_lua_callback_names[made->callback]);
    ear_lua_put_word(lua, "key", made->cue->notice.cue.key);
    lua_pushvalue(lua, AT_CUE_TABLE);
    lua_setfield(lua, -2, "cue");
    lua_call(lua, 1, 0);
    return 0;
}

/* The last resort needs no memory. Lua's warnings are off by default, so they would hide it. */
static void print_error(const call *made, const char *where, const char *text) {
    const ear_notice *notice = &made->cue->notice;
    fprintf(stderr, "earshot: error in %s%s of key '%s' (cue %lu of %s): %s\n", where,
            ear_lua_callback_names[made->callback], notice->cue.key,
            (unsigned long)notice->cue.index, notice->event, text);
}

/* Reports the error on top of the stack. add_traceback is just above the cue. */
static void report(ear_lua_self self, int cue_index, call *made) {
    lua_State *lua = self.lua;
    int error_index = lua_gettop(lua);
    lua_pushcfunction(lua, run_handler);
    lua_pushlightuserdata(lua, made);
    if (lua_getiuservalue(lua, self.index, EAR_LUA_ON_ERROR) == LUA_TNIL) {
        print_error(made, "", error_text(lua, error_index));
        return;
    }
    lua_getiuservalue(lua, cue_index, EAR_LUA_CUE_TABLE);
    lua_pushvalue(lua, error_index);
    if (lua_pcall(lua, AT_ERROR, 0, cue_index + 1) != LUA_OK) {
        print_error(made, "", error_text(lua, error_index));
        print_error(made, "the error handler, for ", error_text(lua, -1));
    }
}

ear_lua_outcome ear_lua_call_script(ear_lua_self self, ear_lua_callback callback, const char *why) {
    lua_State *lua = self.lua;
    int cue_index = lua_gettop(lua);
    call made = {lua_touserdata(lua, cue_index), callback, why};
    lua_pushcfunction(lua, add_traceback);
    lua_pushcfunction(lua, run_script);
    lua_pushlightuserdata(lua, &made);
    lua_getiuservalue(lua, cue_index, EAR_LUA_CUE_SCRIPT);
    ear_lua_outcome outcome = EAR_LUA_ABSENT;
    if (lua_rawgeti(lua, -1, callback + 1) != LUA_TNIL) {
        lua_remove(lua, -2);
        lua_getiuservalue(lua, cue_index, EAR_LUA_CUE_TABLE);
        if (lua_pcall(lua, AT_CUE_TABLE, 1, cue_index + 1) == LUA_OK) {
            outcome = lua_toboolean(lua, -1) ? EAR_LUA_TRUE : EAR_LUA_FALSE;
        } else {
            outcome = EAR_LUA_FAILED;
            report(self, cue_index, &made);
        }
    }
    lua_settop(lua, cue_index);
    return outcome;
}
