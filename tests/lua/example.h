static void give_audio_to_scripts(lua_State *lua, ear_engine *audio, ear_object hero) {
    ear_lua_push_engine(lua, audio);
    ear_lua_push_object(lua, -1, hero);
    lua_setglobal(lua, "hero");
    lua_setglobal(lua, "audio");
}
