/* One table makes every command a method of the engine, and of plays and objects where it fits. */
#include "fields.h"
#include "outputs.h"

#include <string.h>

typedef struct method {
    const char *name;
    ear_command_type type;
    const char *arguments[3]; /* the options follow them */
    const char *options[12];
    const char *misuse; /* what it means if the engine still finds the first argument wrong */
} method;

#define OPTIONS(...) .options = {__VA_ARGS__}

static const method METHODS[] = {
    {"play",
     EAR_COMMAND_PLAY,
     {"event"},
     OPTIONS("on", "as", "volume_db", "pitch_st", "fade_s", "shape", "from_s", "sync", "loop",
             "distance", "frame")},
    {"music", EAR_COMMAND_MUSIC, {"event"}, OPTIONS("fade_s", "shape", "layer", "frame")},
    {"stop", EAR_COMMAND_STOP, {"target"}, OPTIONS("fade_s", "shape", "frame")},
    {"pause", EAR_COMMAND_PAUSE, {"target"}, OPTIONS("frame")},
    {"resume", EAR_COMMAND_RESUME, {"target"}, OPTIONS("frame")},
    {"release", EAR_COMMAND_RELEASE, {"target"}, OPTIONS("sync", "frame")},
    {"seek", EAR_COMMAND_SEEK, {"target", "time_s"}, OPTIONS("frame")},
    {"finish", EAR_COMMAND_FINISH, {"target", "index"}, OPTIONS("frame")},
    {"tune", EAR_COMMAND_TUNE, {"target"}, OPTIONS("volume_db", "pitch_st", "frame")},
    {"set",
     EAR_COMMAND_SET,
     {"name", "setting"},
     OPTIONS("on", "frame"),
     "a parameter takes a number, and 'language' takes no object"},
    {"unset", EAR_COMMAND_UNSET, {"name"}, OPTIONS("on", "frame"), "'language' takes no object"},
    {"signal", EAR_COMMAND_SIGNAL, {"bytes"}, OPTIONS("on", "frame")},
    {"load", EAR_COMMAND_LOAD, {"reference"}, OPTIONS("frame"), "a language is set, not loaded"},
    {"unload",
     EAR_COMMAND_UNLOAD,
     {"reference"},
     OPTIONS("frame"),
     "a language is set, not loaded"},
    {"move", EAR_COMMAND_MOVE, {"on", "position"}, OPTIONS("forward", "velocity", "frame")},
    {"occlude", EAR_COMMAND_OCCLUDE, {"on", "amount"}, OPTIONS("frame")},
    {"remove", EAR_COMMAND_REMOVE, {"on"}, OPTIONS("frame"), "the global object cannot be removed"},
    {"set_listener",
     EAR_COMMAND_LISTENER,
     {"position"},
     OPTIONS("forward", "up", "velocity", "frame")},
    {"set_volume", EAR_COMMAND_VOLUME, {"bus", "slider"}, OPTIONS("frame")},
    {"set_snapshot", EAR_COMMAND_SNAPSHOT, {"name", "state"}, OPTIONS("fade_s", "shape", "frame")},
    {"set_mono", EAR_COMMAND_MONO, {"state"}, OPTIONS("frame")},
    {"calibrate", EAR_COMMAND_CALIBRATE, {"index", "offset_s"}, OPTIONS(NULL)},
    {"report", EAR_COMMAND_REPORT, {NULL}, OPTIONS("frame")},
    {"request_save", EAR_COMMAND_SAVE, {"index"}, OPTIONS("frame")},
    {"restore", EAR_COMMAND_RESTORE, {"bytes"}, OPTIONS("frame")},
};

_Static_assert(sizeof METHODS / sizeof *METHODS == EAR_COMMAND_TYPE_COUNT,
               "a command has no method");

static bool is_first(const char *const *words, const char *word) {
    return words[0] && strcmp(words[0], word) == 0;
}

static bool takes_first(const method *command, const char *type) {
    return is_first(command->arguments, "target") ||
           (strcmp(type, EAR_LUA_OBJECT) == 0 && is_first(command->arguments, "on"));
}

static bool takes_as_option(const method *command, const char *type) {
    return strcmp(type, EAR_LUA_OBJECT) == 0 && is_first(command->options, "on");
}

/* What a failure is about: the names among the arguments. */
static const char *push_subject(lua_State *lua, const ear_command_data *command) {
    if (command->type == EAR_COMMAND_RESTORE || lua_type(lua, 2) != LUA_TSTRING) {
        return NULL;
    }
    return command->type == EAR_COMMAND_SET && !command->has_number
               ? lua_pushfstring(lua, "%s=%s", lua_tostring(lua, 2), lua_tostring(lua, 3))
               : lua_tostring(lua, 2);
}

static int send(lua_State *lua) {
    const method *called = &METHODS[lua_tointeger(lua, lua_upvalueindex(1))];
    const char *type = lua_tostring(lua, lua_upvalueindex(2));
    ear_lua_self self = ear_lua_method(lua, type);
    ear_command_data command = ear_default_command(called->type);
    command.object = self.object;

    int first = strcmp(type, EAR_LUA_ENGINE) != 0 && takes_first(called, type) ? 1 : 2;
    int argument = first;
    for (const char *const *field = called->arguments; *field; field++) {
        ear_lua_read_field(self, *field, ear_lua_argument(lua, argument++), &command);
    }
    const char *const *options = called->options + (takes_as_option(called, type) ? 1 : 0);
    ear_lua_read_options(self, options, ear_lua_argument(lua, argument), &command);

    ear_instance play;
    ear_result result = ear_send(ear_lua_live(self), &command, &play);
    if (result == EAR_ERROR_ARGUMENT) {
        return luaL_argerror(lua, first, called->misuse ? called->misuse : ear_result_text(result));
    }
    if (play.bits != 0) {
        ear_lua_push_play(lua, self.index, play);
        return 1;
    }
    return ear_lua_answer(lua, result, result != EAR_OK ? push_subject(lua, &command) : NULL);
}

void ear_lua_add_commands(lua_State *lua, const char *type) {
    for (int i = 0; i < EAR_COMMAND_TYPE_COUNT; i++) {
        if (strcmp(type, EAR_LUA_ENGINE) == 0 || takes_first(&METHODS[i], type) ||
            takes_as_option(&METHODS[i], type)) {
            lua_pushinteger(lua, i);
            lua_pushstring(lua, type);
            lua_pushcclosure(lua, send, 2);
            lua_setfield(lua, -2, METHODS[i].name);
        }
    }
}
