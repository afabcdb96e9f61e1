/* What the files of the binding share.
 *
 * Two rules keep it safe. Lua may raise out of any call, so only Lua owns memory here, and no lock
 * is held outside Earshot's own functions. And any allocation may run a finalizer that closes the
 * engine, so ear_lua_live is asked just before each use of the engine or of a string of its own. */
#ifndef EAR_LUA_BINDING_H
#define EAR_LUA_BINDING_H

#include <earshot_lua.h>
#include <lauxlib.h>
#include <lua.h>

#define EAR_LUA_ENGINE "earshot.Engine"
#define EAR_LUA_PLAY "earshot.Play"
#define EAR_LUA_OBJECT "earshot.Object"

/* The user values of an engine. */
enum {
    EAR_LUA_PLAYS = 1,  /* bits to values, weakly, so that one handle is one value */
    EAR_LUA_OBJECTS,    /* likewise */
    EAR_LUA_LABELS,     /* ids to `as` names */
    EAR_LUA_OLD_LABELS, /* those of the generation before */
    EAR_LUA_SCRIPTS,    /* keys to scripts */
    EAR_LUA_CUES,       /* the cues that scripts have begun, in order */
    EAR_LUA_BACKLOG,    /* notices that scripts have seen, and the game has not */
    EAR_LUA_TABLE_COUNT = EAR_LUA_BACKLOG,
    EAR_LUA_ON_ERROR,
    EAR_LUA_BANK, /* keeps the string that the loader reads */
    EAR_LUA_VALUE_COUNT = EAR_LUA_BANK
};

typedef struct ear_lua_engine {
    ear_engine *engine; /* NULL once it is closed */
    bool is_owned;
    bool has_scripts;
    bool is_in_script;
    bool holds_notice; /* polled, and kept until Lua has found the memory for it */
    bool is_notice_in_backlog;
    ear_notice notice;
    lua_Integer backlog_taken;
    lua_Integer backlog_added;
    lua_Integer dropped_notices;
    lua_Integer label_count;
    const char *bank;
    size_t bank_bytes;
} ear_lua_engine;

/* The receiver of a method. */
typedef struct ear_lua_self {
    lua_State *lua;
    ear_lua_engine *box;
    int index; /* of the engine's value on the stack */
    ear_instance play;
    ear_object object;
} ear_lua_self;

/* engine.c. The first two accept a closed engine. */
ear_lua_self ear_lua_engine_at(lua_State *lua, int index);
ear_lua_self ear_lua_new_engine(lua_State *lua);
ear_engine *ear_lua_live(ear_lua_self self);

/* handles.c. Takes an engine, a play or an object, as `type` says, from argument 1. It must be
 * open. The stack is then the arguments, padded with nil, and the engine above them. */
ear_lua_self ear_lua_method(lua_State *lua, const char *type);

/* names.c */
void ear_lua_remember_label(ear_lua_self self, int name_index);
void ear_lua_push_label(ear_lua_self self, ear_id label);

/* notices.c */
void ear_lua_push_notice(ear_lua_self self, const ear_notice *notice);
void ear_lua_trim_backlog(ear_lua_self self);
/* Adds the next notice that has been heard to the backlog. It stays held until the caller lets go.
 */
bool ear_lua_hold_heard(ear_lua_self self);

/* scripts.c */
void ear_lua_destroy_cues(ear_lua_self self);

/* Each adds its part to the module, or to the table of methods, that is on top of the stack. */
void ear_lua_add_commands(lua_State *lua, const char *type);
extern const luaL_Reg ear_lua_engine_metamethods[];
extern const luaL_Reg ear_lua_engine_methods[];
extern const luaL_Reg ear_lua_engine_clock[];
extern const luaL_Reg ear_lua_engine_handles[];
extern const luaL_Reg ear_lua_engine_notices[];
extern const luaL_Reg ear_lua_engine_questions[];
extern const luaL_Reg ear_lua_engine_scripts[];
extern const luaL_Reg ear_lua_play_metamethods[];
extern const luaL_Reg ear_lua_play_clock[];
extern const luaL_Reg ear_lua_object_metamethods[];
extern const luaL_Reg ear_lua_object_questions[];

/* The module's own functions. */
int ear_lua_open(lua_State *lua);
int ear_lua_devices(lua_State *lua);
int ear_lua_estimate_offset(lua_State *lua);

#endif
