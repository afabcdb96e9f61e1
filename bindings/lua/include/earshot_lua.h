/* Earshot for a game that embeds Lua 5.4. Link earshot_lua, then Earshot, then Lua.
 *
 * Call these on the thread that runs the lua_State. Those that push may raise a Lua error when
 * memory runs out, and all raise one if the value at an index is of the wrong type. */
#ifndef EARSHOT_LUA_H
#define EARSHOT_LUA_H

#include <earshot/earshot.h>

struct lua_State;

/* Pushes the module, as for luaL_requiref. */
EAR_API int luaopen_earshot(struct lua_State *lua);

/* Pushes a new Lua value for an engine that stays the game's own. Push it once and keep the value.
 * Call ear_lua_close or lua_close before ear_destroy. */
EAR_API void ear_lua_push_engine(struct lua_State *lua, ear_engine *engine);

/* The engine behind a value, until it is closed. Raises an error after that. */
EAR_API ear_engine *ear_lua_check_engine(struct lua_State *lua, int index);

/* As engine:close(), which destroys only an engine that Lua opened. Raises an error if a cue script
 * of this engine is running. */
EAR_API void ear_lua_close(struct lua_State *lua, int engine_index);

/* Handles, to and from Lua. A play of 0 is pushed as nil. */
EAR_API void ear_lua_push_play(struct lua_State *lua, int engine_index, ear_instance play);
EAR_API void ear_lua_push_object(struct lua_State *lua, int engine_index, ear_object object);
EAR_API ear_instance ear_lua_check_play(struct lua_State *lua, int index);
EAR_API ear_object ear_lua_check_object(struct lua_State *lua, int index);

/* For a game that polls in C, in place of engine:update(): runs the cue scripts for one frame, on
 * what ear_poll_heard has given since the last call. Returns false, having done only a part, if
 * Lua's memory ran out or a script is running already. */
EAR_API bool ear_lua_run_scripts(struct lua_State *lua, int engine_index, const ear_notice *notices,
                                 size_t count);

#endif
