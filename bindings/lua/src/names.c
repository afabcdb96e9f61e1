/* From ids back to the names that Lua knows them by. */
#include "binding.h"

/* A game may make up a new label for each play. Those that go unused for a whole generation are
 * forgotten, which bounds the memory. */
enum {
    LABELS_PER_GENERATION = 16384
};

static void begin_generation(ear_lua_self self) {
    lua_newtable(self.lua);
    lua_getiuservalue(self.lua, self.index, EAR_LUA_LABELS);
    lua_setiuservalue(self.lua, self.index, EAR_LUA_OLD_LABELS);
    lua_setiuservalue(self.lua, self.index, EAR_LUA_LABELS);
    self.box->label_count = 0;
}

void ear_lua_remember_label(ear_lua_self self, int name_index) {
    lua_State *lua = self.lua;
    lua_Integer label = (lua_Integer)ear_id_of(lua_tostring(lua, name_index));
    if (self.box->label_count >= LABELS_PER_GENERATION) {
        begin_generation(self);
    }
    lua_getiuservalue(lua, self.index, EAR_LUA_LABELS);
    if (lua_rawgeti(lua, -1, label) == LUA_TNIL) {
        lua_pushvalue(lua, name_index);
        lua_rawseti(lua, -3, label);
        self.box->label_count++;
    }
    lua_pop(lua, 2);
}

void ear_lua_push_label(ear_lua_self self, ear_id label) {
    lua_State *lua = self.lua;
    for (int table = EAR_LUA_LABELS; table <= EAR_LUA_OLD_LABELS; table++) {
        lua_getiuservalue(lua, self.index, table);
        if (lua_rawgeti(lua, -1, (lua_Integer)label) == LUA_TSTRING) {
            lua_remove(lua, -2);
            ear_lua_remember_label(self, lua_gettop(lua));
            return;
        }
        lua_pop(lua, 2);
    }
    lua_pushinteger(lua, (lua_Integer)label);
}
