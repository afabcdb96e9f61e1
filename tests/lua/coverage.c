/* The binding keeps up with the headers, and the definitions file and the manual with the binding.
 */
#include "lua/fixture.h"
#include "support/manual.h"

/* Short forms of ear_send, whose commands are all bound: a static assertion sees to that. Lua takes
 * a switch's value by its name. */
static const char *const NOT_CALLED[] = {"ear_play",
                                         "ear_pause",
                                         "ear_resume",
                                         "ear_release",
                                         "ear_seek",
                                         "ear_set_switch",
                                         "ear_unset",
                                         "ear_set_parameter",
                                         "ear_tune",
                                         "ear_signal",
                                         "ear_load",
                                         "ear_unload",
                                         "ear_load_value",
                                         "ear_unload_value",
                                         "ear_music",
                                         "ear_set_volume",
                                         "ear_set_snapshot",
                                         "ear_set_mono",
                                         "ear_move",
                                         "ear_set_listener",
                                         "ear_occlude",
                                         "ear_calibrate",
                                         "ear_restore",
                                         "ear_get_switch",
                                         NULL};

static void every_public_function_is_bound_or_left_out_on_purpose(void **state) {
    g_autoptr(GRegex) comment = g_regex_new("/\\*.*?\\*/", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *binding = g_regex_replace_literal(
        comment, source_folder_text(*state, "bindings/lua/src"), -1, 0, "", 0, NULL);
    for (const char **name = public_functions(*state); *name; name++) {
        g_autofree char *use = g_strdup_printf("\\b%s[(),]", *name);
        if (g_regex_match_simple(use, binding, 0, 0) == g_strv_contains(NOT_CALLED, *name)) {
            fail_msg("%s must be either used in bindings/lua or listed in NOT_CALLED", *name);
        }
    }
}

static void every_function_has_a_definition_and_is_in_the_manual(void **state) {
    lua_State *lua = fixture_open(luaL_newstate(), *state, "");
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "described");
    fixture_call(lua, 1, 1);
    lua_pushstring(lua, source_text(*state, "bindings/lua/types/earshot.lua"));
    lua_pushstring(lua, source_text(*state, "docs/lua.md"));
    fixture_call(lua, 2, 0);
    lua_close(lua);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_public_function_is_bound_or_left_out_on_purpose),
        SANDBOX_TEST(every_function_has_a_definition_and_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
