/* Calling one function of a cue script, and reporting what goes wrong in it. */
#ifndef EAR_LUA_SCRIPT_CALLS_H
#define EAR_LUA_SCRIPT_CALLS_H

#include "binding.h"

/* A script is kept as an array of its functions, at these places plus one. */
typedef enum ear_lua_callback {
    EAR_LUA_SOON,
    EAR_LUA_CREATE,
    EAR_LUA_IS_FINISHED,
    EAR_LUA_DESTROY,
    EAR_LUA_CALLBACK_COUNT
} ear_lua_callback;

extern const char *const ear_lua_callback_names[];

/* The user values of a cue. */
enum {
    EAR_LUA_CUE_SCRIPT = 1,
    EAR_LUA_CUE_TABLE, /* what the script sees, and may change */
    EAR_LUA_CUE_VALUE_COUNT = EAR_LUA_CUE_TABLE
};

typedef struct ear_lua_cue {
    ear_notice notice;
    bool is_alive;   /* `destroy` is still owed */
    bool awaits_end; /* its cue_end is yet to come, and must not be taken for another's */
} ear_lua_cue;

typedef enum ear_lua_outcome {
    EAR_LUA_ABSENT,
    EAR_LUA_FALSE,
    EAR_LUA_TRUE,
    EAR_LUA_FAILED
} ear_lua_outcome;

/* Calls a function of the cue on top of the stack. `why` may be NULL. It never raises. */
ear_lua_outcome ear_lua_call_script(ear_lua_self self, ear_lua_callback callback, const char *why);

#endif
