/* Runs each function that the files of cases/ return, as a test with a lua_State of its own. */
#include "lua/fixture.h"
#include "support/pulse.h"

static const char *const FILES[] = {"commands", "clock", "life", "scripts"};

typedef struct lua_case {
    sandbox *box;
    const char *bank_path;
    const char *file;
    const char *name;
} lua_case;

static lua_State *open_file(const lua_case *test) {
    lua_State *lua = fixture_open(luaL_newstate(), test->box, test->bank_path);
    lua_getglobal(lua, "require");
    lua_pushstring(lua, test->file);
    fixture_call(lua, 1, 1);
    return lua;
}

static void run_case(void **state) {
    const lua_case *test = *state;
    lua_State *lua = open_file(test);
    lua_getfield(lua, -1, test->name);
    fixture_call(lua, 0, 0);
    lua_close(lua);
}

static void add_cases(GArray *tests, lua_case file) {
    lua_State *lua = open_file(&file);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        file.name = sandbox_keep(file.box, g_strdup(lua_tostring(lua, -2)));
        struct CMUnitTest test = {.name = file.name,
                                  .test_func = run_case,
                                  .initial_state =
                                      sandbox_keep(file.box, g_memdup2(&file, sizeof file))};
        g_array_append_val(tests, test);
    }
    lua_close(lua);
}

static int compare_names(const void *one, const void *other) {
    return strcmp(((const struct CMUnitTest *)one)->name, ((const struct CMUnitTest *)other)->name);
}

int main(void) {
    void *box = NULL;
    sandbox_set_up(&box);
    pulse_isolate(box);
    const char *bank_path = fixture_build(box);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        add_cases(tests, (lua_case){box, bank_path, FILES[i], NULL});
    }
    g_array_sort(tests, compare_names);
    int failures = _cmocka_run_group_tests("cases", (void *)tests->data, tests->len, NULL, NULL);
    sandbox_tear_down(&box);
    return failures;
}
