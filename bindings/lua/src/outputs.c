#include "outputs.h"

static const char *const RESULT_WORDS[] = {
    [EAR_ERROR_ARGUMENT] = "argument",
    [EAR_ERROR_UNKNOWN] = "unknown",
    [EAR_ERROR_STALE] = "stale",
    [EAR_ERROR_FULL] = "full",
    [EAR_ERROR_MEMORY] = "memory",
    [EAR_ERROR_READ] = "read",
    [EAR_ERROR_NOT_A_BANK] = "not_a_bank",
    [EAR_ERROR_VERSION] = "version",
    [EAR_ERROR_DAMAGED] = "damaged",
    [EAR_ERROR_TIMEOUT] = "timeout",
    [EAR_ERROR_WRITE] = "write",
    [EAR_ERROR_LINK] = "link",
    [EAR_ERROR_UNSUPPORTED] = "unsupported",
};

void ear_lua_put_boolean(lua_State *lua, const char *field, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, field);
}

void ear_lua_put_integer(lua_State *lua, const char *field, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, field);
}

void ear_lua_put_number(lua_State *lua, const char *field, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, field);
}

void ear_lua_put_word(lua_State *lua, const char *field, const char *word) {
    if (word) {
        lua_pushstring(lua, word);
        lua_setfield(lua, -2, field);
    }
}

void ear_lua_put_text(ear_lua_self self, const char *field, const char *text) {
    ear_lua_live(self);
    ear_lua_put_word(self.lua, field, text);
}

int ear_lua_fail(lua_State *lua, ear_result result, const char *message) {
    bool has_word = (size_t)result < sizeof RESULT_WORDS / sizeof *RESULT_WORDS;
    luaL_pushfail(lua);
    lua_pushstring(lua, message);
    lua_pushstring(lua, has_word ? RESULT_WORDS[result] : "error");
    return 3;
}

int ear_lua_answer(lua_State *lua, ear_result result, const char *subject) {
    if (result == EAR_OK) {
        lua_pushboolean(lua, true);
        return 1;
    }
    const char *text = ear_result_text(result);
    return ear_lua_fail(lua, result,
                        subject ? lua_pushfstring(lua, "%s: %s", subject, text) : text);
}

void *ear_lua_scratch(lua_State *lua, size_t bytes) {
    return lua_newuserdatauv(lua, bytes, 0);
}
