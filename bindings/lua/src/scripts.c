/* The life of a scripted cue, from the notice that begins it to `destroy`. While scripts run the
 * engine cannot close, and nothing else changes the list of cues. */
#include "inputs.h"
#include "script_calls.h"

#include <string.h>

/* A frame's notices from the host. Without them, the binding polls. */
typedef struct given_notices {
    const ear_notice *notices;
    size_t count;
} given_notices;

/* Pushes the cue at this place, from 1, or pushes nothing and returns NULL. */
static ear_lua_cue *push_cue(ear_lua_self self, lua_Integer place) {
    lua_getiuservalue(self.lua, self.index, EAR_LUA_CUES);
    lua_rawgeti(self.lua, -1, place);
    ear_lua_cue *cue = lua_touserdata(self.lua, -1);
    lua_remove(self.lua, -2);
    lua_pop(self.lua, cue ? 0 : 1);
    return cue;
}

/* Visits each cue with its value on top of the stack. */
#define FOR_EACH_CUE(cue, self)                                                                    \
    for (lua_Integer place = 1; ((cue) = push_cue(self, place)) != NULL;                           \
         place++, lua_pop((self).lua, 1))

static void destroy(ear_lua_self self, ear_lua_cue *cue, const char *why) {
    if (cue->is_alive) {
        cue->is_alive = false;
        ear_lua_call_script(self, EAR_LUA_DESTROY, why);
    }
}

static void finish(ear_lua_self self, ear_lua_cue *cue, const char *why) {
    if (cue->notice.cue.is_open) {
        ear_finish(self.box->engine, cue->notice.instance, cue->notice.cue.index);
    }
    destroy(self, cue, why);
}

/* Pushes a new cue if its key has a script, and otherwise returns NULL. */
static ear_lua_cue *push_new_cue(ear_lua_self self, const ear_notice *notice) {
    lua_State *lua = self.lua;
    lua_getiuservalue(lua, self.index, EAR_LUA_SCRIPTS);
    if (lua_getfield(lua, -1, notice->cue.key) == LUA_TNIL) {
        return NULL;
    }
    ear_lua_cue *cue = lua_newuserdatauv(lua, sizeof *cue, EAR_LUA_CUE_VALUE_COUNT);
    *cue = (ear_lua_cue){.notice = *notice};
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, EAR_LUA_CUE_SCRIPT);
    ear_lua_push_notice(self, notice);
    lua_setiuservalue(lua, -2, EAR_LUA_CUE_TABLE);
    return cue;
}

/* All that can run out of memory comes before `create`, so the notice can be tried again. */
static void begin_cue(ear_lua_self self, const ear_notice *notice) {
    lua_State *lua = self.lua;
    ear_lua_cue *cue = push_new_cue(self, notice);
    if (!cue) {
        return;
    }
    lua_getiuservalue(lua, self.index, EAR_LUA_CUES);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
    cue->is_alive = true;
    cue->awaits_end = notice->cue.is_open || notice->cue.length_frames > 0;
    if (ear_lua_call_script(self, EAR_LUA_CREATE, NULL) == EAR_LUA_FAILED) {
        finish(self, cue, "error");
    }
}

/* The layers of one play may have timelines of their own, so an index does not settle it. */
static bool is_same_cue(const ear_notice *one, const ear_notice *other) {
    return one->instance.bits == other->instance.bits && one->cue.index == other->cue.index &&
           one->cue.is_open == other->cue.is_open && strcmp(one->cue.key, other->cue.key) == 0 &&
           strcmp(one->cue.data, other->cue.data) == 0;
}

static void end_cue(ear_lua_self self, const ear_notice *notice) {
    ear_lua_cue *cue = NULL;
    FOR_EACH_CUE(cue, self) {
        if (cue->awaits_end && is_same_cue(&cue->notice, notice)) {
            cue->awaits_end = false;
            destroy(self, cue, "cue_end");
            return;
        }
    }
}

static void end_play(ear_lua_self self, ear_instance play) {
    ear_lua_cue *cue = NULL;
    FOR_EACH_CUE(cue, self) {
        if (cue->notice.instance.bits == play.bits) {
            cue->awaits_end = false;
            destroy(self, cue, "play_end");
        }
    }
}

static void dispatch(ear_lua_self self, const ear_notice *notice) {
    int top = lua_gettop(self.lua);
    if (notice->type == EAR_NOTICE_CUE_SOON && push_new_cue(self, notice)) {
        ear_lua_call_script(self, EAR_LUA_SOON, NULL);
    } else if (notice->type == EAR_NOTICE_CUE) {
        begin_cue(self, notice);
    } else if (notice->type == EAR_NOTICE_CUE_END) {
        end_cue(self, notice);
    } else if (notice->type == EAR_NOTICE_END || notice->type == EAR_NOTICE_REFUSED) {
        end_play(self, notice->instance);
    }
    lua_settop(self.lua, top);
}

static void ask_if_finished(ear_lua_self self, ear_lua_cue *cue) {
    ear_lua_outcome outcome = ear_lua_call_script(self, EAR_LUA_IS_FINISHED, NULL);
    if (outcome == EAR_LUA_FAILED) {
        finish(self, cue, "error");
    } else if (outcome == EAR_LUA_TRUE || (outcome == EAR_LUA_ABSENT && !cue->awaits_end)) {
        finish(self, cue, "finished");
    }
}

/* It writes only to places that exist, so it needs no memory and cannot stop halfway. */
static void sweep(ear_lua_self self) {
    lua_State *lua = self.lua;
    lua_getiuservalue(lua, self.index, EAR_LUA_CUES);
    lua_Integer kept = 0;
    ear_lua_cue *cue = NULL;
    FOR_EACH_CUE(cue, self) {
        if (cue->is_alive || cue->awaits_end) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, ++kept);
        }
    }
    for (lua_Integer last = (lua_Integer)lua_rawlen(lua, -1); last > kept; last--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, last);
    }
    lua_pop(lua, 1);
}

static int run_frame(lua_State *lua) {
    const given_notices *given = lua_touserdata(lua, 2);
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_lua_trim_backlog(self);
    for (size_t i = 0; given && i < given->count; i++) {
        dispatch(self, &given->notices[i]);
    }
    for (; !given && ear_lua_hold_heard(self); self.box->holds_notice = false) {
        dispatch(self, &self.box->notice);
    }
    ear_lua_cue *cue = NULL;
    FOR_EACH_CUE(cue, self) {
        if (cue->is_alive) {
            ask_if_finished(self, cue);
        }
    }
    sweep(self);
    return 0;
}

/* On failure the error is on top of the stack. */
static bool try_frame(ear_lua_self self, given_notices *given) {
    lua_pushcfunction(self.lua, run_frame);
    lua_pushvalue(self.lua, self.index);
    lua_pushlightuserdata(self.lua, given);
    self.box->is_in_script = true;
    int status = lua_pcall(self.lua, 2, 0, 0);
    self.box->is_in_script = false;
    return status == LUA_OK;
}

bool ear_lua_run_scripts(lua_State *lua, int engine_index, const ear_notice *notices,
                         size_t count) {
    ear_lua_self self = ear_lua_engine_at(lua, engine_index);
    int top = lua_gettop(lua);
    bool has_run = !self.box->is_in_script && lua_checkstack(lua, 3) &&
                   try_frame(self, &(given_notices){notices, count});
    lua_settop(lua, top);
    return has_run;
}

void ear_lua_destroy_cues(ear_lua_self self) {
    self.box->is_in_script = true;
    ear_lua_cue *cue = NULL;
    FOR_EACH_CUE(cue, self) {
        cue->awaits_end = false;
        destroy(self, cue, "closed");
    }
    sweep(self);
    self.box->is_in_script = false;
}

/* Scripts go first, so that their commands are in this frame's batch. */
static int update(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    if (self.box->is_in_script) {
        return luaL_error(lua, "attempt to update the engine from a cue script");
    }
    bool has_run = !self.box->has_scripts || try_frame(self, NULL);
    ear_update(self.box->engine);
    return has_run ? 0 : lua_error(lua);
}

static void push_functions(ear_lua_input script) {
    lua_State *lua = script.lua;
    ear_lua_check_fields(script, ear_lua_callback_names);
    lua_createtable(lua, EAR_LUA_CALLBACK_COUNT, 0);
    for (int callback = 0; callback < EAR_LUA_CALLBACK_COUNT; callback++) {
        ear_lua_input function = ear_lua_field(script, ear_lua_callback_names[callback]);
        if (ear_lua_is_given(function)) {
            ear_lua_expect(function, LUA_TFUNCTION);
        }
        lua_rawseti(lua, -2, callback + 1);
    }
}

static int set_script(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    const char *key = ear_lua_to_text(ear_lua_argument(lua, 2));
    ear_lua_input script = ear_lua_argument(lua, 3);
    lua_getiuservalue(lua, self.index, EAR_LUA_SCRIPTS);
    if (ear_lua_is_given(script)) {
        push_functions(script);
    } else {
        lua_pushnil(lua);
    }
    lua_setfield(lua, -2, key);
    self.box->has_scripts |= ear_lua_is_given(script);
    return 0;
}

static int on_error(lua_State *lua) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    ear_lua_input handler = ear_lua_argument(lua, 2);
    if (ear_lua_is_given(handler)) {
        ear_lua_expect(handler, LUA_TFUNCTION);
    }
    lua_pushvalue(lua, handler.index);
    lua_setiuservalue(lua, self.index, EAR_LUA_ON_ERROR);
    return 0;
}

const luaL_Reg ear_lua_engine_scripts[] = {
    {"update", update},
    {"script", set_script},
    {"on_error", on_error},
    {NULL, NULL},
};
