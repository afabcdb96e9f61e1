/* Reading what Lua passes in. Each raises an error that names the argument, and the field in it. */
#ifndef EAR_LUA_INPUTS_H
#define EAR_LUA_INPUTS_H

#include "binding.h"

typedef struct ear_lua_input {
    lua_State *lua;
    int index; /* of the value on the stack */
    int argument;
    const char *field; /* NULL for the argument itself */
} ear_lua_input;

static inline ear_lua_input ear_lua_argument(lua_State *lua, int argument) {
    return (ear_lua_input){lua, argument, argument, NULL};
}

static inline bool ear_lua_is_given(ear_lua_input input) {
    return !lua_isnoneornil(input.lua, input.index);
}

/* Pushes a field of a table, or nil if no table is given. */
ear_lua_input ear_lua_field(ear_lua_input table, const char *name);

/* Accepts nil, or a table that has no field but these. Lists of words end with NULL. */
void ear_lua_check_fields(ear_lua_input table, const char *const *names);

_Noreturn void ear_lua_refuse(ear_lua_input input, const char *why);
_Noreturn void ear_lua_refuse_type(ear_lua_input input, const char *expected);
void ear_lua_expect(ear_lua_input input, int type);

bool ear_lua_to_boolean(ear_lua_input input);
double ear_lua_to_number(ear_lua_input input, double low, double high);
lua_Integer ear_lua_to_integer(ear_lua_input input, lua_Integer low, lua_Integer high);
const char *ear_lua_to_text(ear_lua_input input);
ear_id ear_lua_to_id(ear_lua_input input);
ear_vector ear_lua_to_vector(ear_lua_input input);

/* The place of the word in the list. Those that are "" cannot be chosen. */
int ear_lua_to_choice(ear_lua_input input, const char *const *words);

/* The bits of a play or an object of this engine. */
uint64_t ear_lua_to_handle(ear_lua_self self, ear_lua_input input, const char *type);

/* In the order of their enums. */
extern const char *const ear_lua_offset_words[];
extern const char *const ear_lua_parts_words[];
extern const char *const ear_lua_simd_words[];

#endif
