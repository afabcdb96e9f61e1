/* A bank and a lua_State for the tests of the binding. */
#ifndef EAR_TESTS_LUA_FIXTURE_H
#define EAR_TESTS_LUA_FIXTURE_H

#include "support/render.h"

#include <earshot_lua.h>
#include <lauxlib.h>
#include <lualib.h>

#define FIXTURE_CASES EARSHOT_SOURCE_DIR "/tests/lua/cases"

/* Builds the project that the cases play, and returns the bank's path. */
const char *fixture_build(sandbox *box);

/* Gives a new state the standard libraries, `earshot`, and the modules of cases/. */
lua_State *fixture_open(lua_State *lua, sandbox *box, const char *bank_path);

/* These fail the test with the error, if there is one. The first calls as lua_call does. */
void fixture_call(lua_State *lua, int arguments, int results);
void fixture_run(lua_State *lua, const char *code);

#endif
