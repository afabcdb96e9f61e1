/* The examples of docs/lua.md, run as one program through the loadable module. */
#include "support/manual.h"
#include "lua/fixture.h"

#include <glib/gstdio.h>

static const char *gather(sandbox *box, const char *text, const char *pattern) {
    g_autofree char *across_lines = g_strconcat("(?s)", pattern, NULL);
    const char **parts = matches_of(box, across_lines, text);
    assert_non_null(parts[0]);
    return sandbox_keep(box, g_strjoinv("", (char **)parts));
}

static int print(lua_State *lua) {
    GString *printed = lua_touserdata(lua, lua_upvalueindex(1));
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        g_string_append_printf(printed, "%s%c", luaL_tolstring(lua, i, NULL),
                               i < count ? ' ' : '\n');
    }
    return 0;
}

static void the_examples_print_what_they_say(void **state) {
    sandbox *box = *state;
    const char *manual = source_text(box, "docs/lua.md");
    sound_save(box, "step.wav", sound_noise(box, 4800, 1));
    sound_save(box, "song.wav", sound_noise(box, 4 * 48000, 2));
    sandbox_write(box, "song.yaml", gather(box, manual, "```yaml\n# song.yaml\n(.*?)```"));
    const char *bank = build_bank(box, gather(box, manual, "```yaml\n# earshot.yaml\n(.*?)```"));
    assert_int_equal(g_rename(bank, sandbox_path(box, "audio.bank")), 0);
    assert_int_equal(g_chdir(box->folder), 0);

    g_autoptr(GString) printed = g_string_new("");
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    lua_pushlightuserdata(lua, printed);
    lua_pushcclosure(lua, print, 1);
    lua_setglobal(lua, "print");
    fixture_run(lua, "package.cpath = [[" EARSHOT_BINARY_DIR "/lua/?.so]]");
    fixture_run(lua, gather(box, manual, "```lua\n(.*?)```"));
    lua_close(lua);
    assert_int_equal(g_chdir(EARSHOT_BINARY_DIR), 0);
    assert_string_equal(printed->str, gather(box, manual, "--> ([^\n]*\n)"));
}

static void the_example_in_c_is_the_one_that_is_tested(void **state) {
    assert_contains(source_text(*state, "docs/lua.md"), source_text(*state, "tests/lua/example.h"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_examples_print_what_they_say),
        SANDBOX_TEST(the_example_in_c_is_the_one_that_is_tested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
