/* Notices as tables, and the iterators that give them. */
#include "outputs.h"

/* How many notices a game that does not read them carries from one frame to the next. */
enum {
    MOST_LEFT_OVER = 4096
};

static double seconds_of(int64_t frames) {
    return (double)frames / EAR_CLOCK_HZ;
}

static void put_cue(ear_lua_self self, const ear_notice *notice) {
    const ear_cue *cue = &notice->cue;
    ear_lua_put_text(self, "key", cue->key);
    ear_lua_put_text(self, "data", cue->data);
    ear_lua_put_integer(self.lua, "index", cue->index);
    ear_lua_put_boolean(self.lua, "is_open", cue->is_open);
    ear_lua_put_integer(self.lua, "due_frame", cue->due_frame);
    ear_lua_put_number(self.lua, "length_s", seconds_of(cue->length_frames));
    ear_lua_put_number(self.lua, "late_s",
                       seconds_of(notice->frame - cue->due_frame) + notice->behind_s);
}

static void put_details(ear_lua_self self, const ear_notice *notice) {
    lua_State *lua = self.lua;
    switch (notice->type) {
    case EAR_NOTICE_CUE_SOON:
    case EAR_NOTICE_CUE:
    case EAR_NOTICE_CUE_END:
        put_cue(self, notice);
        break;
    case EAR_NOTICE_BEAT:
        ear_lua_put_integer(lua, "bar", notice->bar);
        ear_lua_put_integer(lua, "beat", notice->beat);
        break;
    case EAR_NOTICE_REPORT:
        ear_lua_put_integer(lua, "real_voices", notice->real_voices);
        ear_lua_put_integer(lua, "virtual_voices", notice->virtual_voices);
        ear_lua_put_integer(lua, "bytes", (lua_Integer)notice->bytes);
        break;
    case EAR_NOTICE_LOAD:
    case EAR_NOTICE_UNLOAD:
        ear_lua_put_integer(lua, "bytes", (lua_Integer)notice->bytes);
        break;
    default:
        break;
    }
}

static void put_play(ear_lua_self self, const ear_notice *notice) {
    ear_lua_push_play(self.lua, self.index, notice->instance);
    lua_setfield(self.lua, -2, "play");
    if (notice->object.bits != 0) {
        ear_lua_push_object(self.lua, self.index, notice->object);
        lua_setfield(self.lua, -2, "object");
    }
    if (notice->label != EAR_NO_ID) {
        ear_lua_push_label(self, notice->label);
        lua_setfield(self.lua, -2, "as");
    }
    if (notice->id != EAR_NO_ID) {
        ear_lua_put_integer(self.lua, "id", (lua_Integer)notice->id);
    }
}

void ear_lua_push_notice(ear_lua_self self, const ear_notice *notice) {
    lua_State *lua = self.lua;
    /* A save is copied first, since a finalizer that polls would end its life. */
    if (notice->type == EAR_NOTICE_SAVED && notice->data) {
        lua_pushlstring(lua, notice->data, (size_t)notice->bytes);
    } else {
        lua_pushnil(lua);
    }
    lua_createtable(lua, 0, 8);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "data");
    ear_lua_put_word(lua, "type", ear_notice_type_name(notice->type));
    if (notice->reason != EAR_REASON_NONE) {
        ear_lua_put_word(lua, "reason", ear_reason_name(notice->reason));
    }
    ear_lua_put_integer(lua, "frame", notice->frame);
    ear_lua_put_number(lua, "behind_s", notice->behind_s);
    ear_lua_put_text(self, "event", notice->event);
    ear_lua_put_text(self, "what", notice->what);
    ear_lua_put_text(self, "file", notice->file);
    put_play(self, notice);
    put_details(self, notice);
}

static bool push_next(ear_lua_self self, bool (*poll)(ear_engine *engine, ear_notice *notice)) {
    ear_engine *engine = ear_lua_live(self);
    if (!self.box->holds_notice && !poll(engine, &self.box->notice)) {
        return false;
    }
    self.box->holds_notice = true;
    ear_notice notice = self.box->notice;
    ear_lua_push_notice(self, &notice);
    return true;
}

bool ear_lua_hold_heard(ear_lua_self self) {
    if (self.box->holds_notice && self.box->is_notice_in_backlog) {
        return true;
    }
    self.box->is_notice_in_backlog = false;
    if (!push_next(self, ear_poll_heard)) {
        return false;
    }
    lua_getiuservalue(self.lua, self.index, EAR_LUA_BACKLOG);
    lua_insert(self.lua, -2);
    lua_rawseti(self.lua, -2, self.box->backlog_added);
    lua_pop(self.lua, 1);
    self.box->backlog_added++;
    self.box->is_notice_in_backlog = true;
    return true;
}

static void push_from_backlog(ear_lua_self self) {
    lua_State *lua = self.lua;
    lua_getiuservalue(lua, self.index, EAR_LUA_BACKLOG);
    if (lua_rawgeti(lua, -1, self.box->backlog_taken) != LUA_TNIL) {
        lua_pushnil(lua);
        lua_rawseti(lua, -3, self.box->backlog_taken++);
    }
    lua_remove(lua, -2);
}

void ear_lua_trim_backlog(ear_lua_self self) {
    while (self.box->backlog_added - self.box->backlog_taken > MOST_LEFT_OVER) {
        push_from_backlog(self);
        lua_pop(self.lua, 1);
        self.box->dropped_notices++;
    }
}

/* With scripts, only `update` polls, so that no cue gets past them. */
static int take(lua_State *lua, bool (*poll)(ear_engine *engine, ear_notice *notice)) {
    ear_lua_self self = ear_lua_method(lua, EAR_LUA_ENGINE);
    if (self.box->has_scripts) {
        push_from_backlog(self);
    } else if (push_next(self, poll)) {
        self.box->holds_notice = false;
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int take_mixed(lua_State *lua) {
    return take(lua, ear_poll);
}

static int take_heard(lua_State *lua) {
    return take(lua, ear_poll_heard);
}

static int iterate(lua_State *lua, lua_CFunction next) {
    ear_lua_check_engine(lua, 1);
    lua_pushcfunction(lua, next);
    lua_pushvalue(lua, 1);
    return 2;
}

static int notices(lua_State *lua) {
    return iterate(lua, take_mixed);
}

static int heard_notices(lua_State *lua) {
    return iterate(lua, take_heard);
}

const luaL_Reg ear_lua_engine_notices[] = {
    {"notices", notices},
    {"heard_notices", heard_notices},
    {NULL, NULL},
};
