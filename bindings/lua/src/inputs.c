#include "inputs.h"

#include <stdlib.h>
#include <string.h>

const char *const ear_lua_offset_words[] = {"audio", "input", "video", NULL};
const char *const ear_lua_parts_words[] = {"", "options", "game", "all", NULL};
const char *const ear_lua_simd_words[] = {"best", "none", "sse2", "avx2", "avx512", "neon", NULL};

_Noreturn void ear_lua_refuse(ear_lua_input input, const char *why) {
    if (input.field) {
        why = lua_pushfstring(input.lua, "field '%s': %s", input.field, why);
    }
    luaL_argerror(input.lua, input.argument, why);
    abort(); /* Lua does not declare that its errors never return */
}

_Noreturn void ear_lua_refuse_type(ear_lua_input input, const char *expected) {
    lua_State *lua = input.lua;
    const char *got = luaL_typename(lua, input.index);
    if (luaL_getmetafield(lua, input.index, "__name") == LUA_TSTRING) {
        got = lua_tostring(lua, -1);
    }
    ear_lua_refuse(input, lua_pushfstring(lua, "%s expected, got %s", expected, got));
}

void ear_lua_expect(ear_lua_input input, int type) {
    if (lua_type(input.lua, input.index) != type) {
        ear_lua_refuse_type(input, lua_typename(input.lua, type));
    }
}

static int find_word(const char *word, const char *const *words) {
    for (int i = 0; *word && words[i]; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static _Noreturn void refuse_word(ear_lua_input input, const char *what, const char *word,
                                  const char *const *words) {
    lua_pushfstring(input.lua, "unknown %s '%s'; expected", what, word);
    for (const char *comma = ""; *words; words++) {
        if (**words) {
            lua_pushfstring(input.lua, "%s '%s'", comma, *words);
            lua_concat(input.lua, 2);
            comma = ",";
        }
    }
    ear_lua_refuse(input, lua_tostring(input.lua, -1));
}

ear_lua_input ear_lua_field(ear_lua_input table, const char *name) {
    luaL_checkstack(table.lua, LUA_MINSTACK, NULL);
    if (ear_lua_is_given(table)) {
        lua_getfield(table.lua, table.index, name);
    } else {
        lua_pushnil(table.lua);
    }
    return (ear_lua_input){table.lua, lua_gettop(table.lua), table.argument, name};
}

void ear_lua_check_fields(ear_lua_input table, const char *const *names) {
    lua_State *lua = table.lua;
    if (!ear_lua_is_given(table)) {
        return;
    }
    ear_lua_expect(table, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, table.index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || find_word(lua_tostring(lua, -2), names) < 0) {
            refuse_word(table, "field", luaL_tolstring(lua, -2, NULL), names);
        }
    }
}

bool ear_lua_to_boolean(ear_lua_input input) {
    ear_lua_expect(input, LUA_TBOOLEAN);
    return lua_toboolean(input.lua, input.index);
}

double ear_lua_to_number(ear_lua_input input, double low, double high) {
    ear_lua_expect(input, LUA_TNUMBER);
    double number = lua_tonumber(input.lua, input.index);
    if (!(number >= low && number <= high)) {
        ear_lua_refuse(input,
                       lua_pushfstring(input.lua, "%f is not from %f to %f", number, low, high));
    }
    return number;
}

lua_Integer ear_lua_to_integer(ear_lua_input input, lua_Integer low, lua_Integer high) {
    ear_lua_expect(input, LUA_TNUMBER);
    int is_whole = 0;
    lua_Integer number = lua_tointegerx(input.lua, input.index, &is_whole);
    if (!is_whole || number < low || number > high) {
        ear_lua_refuse(input,
                       lua_pushfstring(input.lua, "integer from %I to %I expected", low, high));
    }
    return number;
}

const char *ear_lua_to_text(ear_lua_input input) {
    ear_lua_expect(input, LUA_TSTRING);
    size_t length = 0;
    const char *text = lua_tolstring(input.lua, input.index, &length);
    if (strlen(text) != length) {
        ear_lua_refuse(input, "string contains zeros");
    }
    return text;
}

ear_id ear_lua_to_id(ear_lua_input input) {
    if (lua_type(input.lua, input.index) != LUA_TNUMBER) {
        return ear_id_of(ear_lua_to_text(input));
    }
    ear_id id = (ear_id)ear_lua_to_integer(input, LUA_MININTEGER, LUA_MAXINTEGER);
    if (id == EAR_NO_ID) {
        ear_lua_refuse(input, "-1 is no id");
    }
    return id;
}

static float to_coordinate(ear_lua_input vector, const char *name, int place) {
    ear_lua_input part = {vector.lua, lua_gettop(vector.lua) + 1, vector.argument,
                          vector.field ? vector.field : name};
    if (lua_getfield(vector.lua, vector.index, name) == LUA_TNIL) {
        lua_pop(vector.lua, 1);
        lua_geti(vector.lua, vector.index, place);
    }
    float metres = (float)ear_lua_to_number(part, -EAR_MAX_METRES, EAR_MAX_METRES);
    lua_pop(vector.lua, 1);
    return metres;
}

/* A game's own vectors are often userdata. */
ear_vector ear_lua_to_vector(ear_lua_input input) {
    if (!lua_istable(input.lua, input.index) && lua_type(input.lua, input.index) != LUA_TUSERDATA) {
        ear_lua_refuse_type(input, "vector");
    }
    ear_vector vector;
    vector.x = to_coordinate(input, "x", 1);
    vector.y = to_coordinate(input, "y", 2);
    vector.z = to_coordinate(input, "z", 3);
    return vector;
}

int ear_lua_to_choice(ear_lua_input input, const char *const *words) {
    const char *word = ear_lua_to_text(input);
    int place = find_word(word, words);
    if (place < 0) {
        refuse_word(input, "choice", word, words);
    }
    return place;
}
