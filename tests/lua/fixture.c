#include "lua/fixture.h"

#include <fcntl.h>
#include <unistd.h>

static const char PROJECT[] =
    "languages: [en, de]\n"
    "switches: {surface: {values: [dirt, grass], default: dirt}, shoes: [bare, boots]}\n"
    "parameters: {threat: {range: [0, 1]}}\n"
    "buses: {sfx: {}}\n"
    "snapshots: {menu: {sfx: {volume: -20dB}}}\n"
    "signals: {button.*: tone}\n"
    "events:\n"
    "  tone: {file: half.wav, bus: sfx, id: 7}\n"
    "  hum: {file: half.wav, bus: sfx, loop: true}\n"
    "  near: {file: half.wav, loop: true, distance: [1m, 30m]}\n"
    "  step: {switch: surface, cases: {dirt: half.wav, grass: quarter.wav}}\n"
    "  drone: {file: half.wav, loop: true, volume: {threat: {0: off, 1: 0dB}}}\n"
    "  grass: {do: [set surface=grass, play tone as=inner]}\n"
    "  song: {silence: 4s, tempo: 120, timeline: song.yaml}\n";

static const char TIMELINE[] = "lead: 250ms\n"
                               "cues:\n"
                               "  - {at: 0.5s, key: tap, data: first}\n"
                               "  - {at: 1s, key: hold, length: 1s}\n"
                               "  - {at: 2.5s, key: open, length: open}\n";

const char *fixture_build(sandbox *box) {
    sound_save(box, "half.wav", sound_steady(box, 24000, 0.5F));
    sound_save(box, "quarter.wav", sound_steady(box, 24000, 0.25F));
    sandbox_write(box, "song.yaml", TIMELINE);
    return build_bank(box, PROJECT);
}

/* Calls a function, and returns what it wrote to standard error. */
static int errors_of(lua_State *lua) {
    sandbox *box = lua_touserdata(lua, lua_upvalueindex(1));
    int file = open(sandbox_path(box, "errors"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    int saved = dup(STDERR_FILENO);
    dup2(file, STDERR_FILENO);
    int status = lua_pcall(lua, 0, 0, 0);
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    if (status != LUA_OK) {
        return lua_error(lua);
    }
    lua_pushstring(lua, sandbox_read(box, "errors", NULL));
    return 1;
}

lua_State *fixture_open(lua_State *lua, sandbox *box, const char *bank_path) {
    luaL_openlibs(lua);
    luaL_requiref(lua, "earshot", luaopen_earshot, false);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_newtable(lua);
    lua_pushstring(lua, bank_path);
    lua_setfield(lua, -2, "bank");
    lua_pushlightuserdata(lua, box);
    lua_pushcclosure(lua, errors_of, 1);
    lua_setfield(lua, -2, "errors_of");
    lua_setfield(lua, -2, "fixture");
    lua_getglobal(lua, "package");
    lua_pushliteral(lua, FIXTURE_CASES "/?.lua");
    lua_setfield(lua, -2, "path");
    lua_settop(lua, 0);
    return lua;
}

static int add_traceback(lua_State *lua) {
    luaL_traceback(lua, lua, lua_tostring(lua, 1), 1);
    return 1;
}

void fixture_call(lua_State *lua, int arguments, int results) {
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, add_traceback);
    lua_insert(lua, handler);
    if (lua_pcall(lua, arguments, results, handler) != LUA_OK) {
        fail_msg("%s", lua_tostring(lua, -1));
    }
    lua_remove(lua, handler);
}

void fixture_run(lua_State *lua, const char *code) {
    if (luaL_loadbuffer(lua, code, strlen(code), "=code") != LUA_OK) {
        fail_msg("%s", lua_tostring(lua, -1));
    }
    fixture_call(lua, 0, 0);
}
