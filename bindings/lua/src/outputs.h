/* Giving results to Lua. */
#ifndef EAR_LUA_OUTPUTS_H
#define EAR_LUA_OUTPUTS_H

#include "binding.h"

/* These set a field of the table on top of the stack. NULL leaves it out. */
void ear_lua_put_boolean(lua_State *lua, const char *field, bool value);
void ear_lua_put_integer(lua_State *lua, const char *field, lua_Integer value);
void ear_lua_put_number(lua_State *lua, const char *field, double value);
void ear_lua_put_word(lua_State *lua, const char *field, const char *word);
/* For a string that belongs to the engine. */
void ear_lua_put_text(ear_lua_self self, const char *field, const char *text);

/* These push a method's results, and return their count: nil, a message and a word for a failure,
 * and otherwise true. `subject` may be NULL. */
int ear_lua_fail(lua_State *lua, ear_result result, const char *message);
int ear_lua_answer(lua_State *lua, ear_result result, const char *subject);

/* Pushes memory that the collector frees. */
void *ear_lua_scratch(lua_State *lua, size_t bytes);

#endif
