/* Lua runs out of memory at each allocation in turn. A skipped unlock would hang this, and the
 * sanitizers see any leak. */
#include "lua/fixture.h"

#include <stdlib.h>

typedef struct heap {
    long until_failure;
    int failures_left;
} heap;

static void *allocate(void *user, void *memory, size_t old_bytes, size_t bytes) {
    heap *limits = user;
    if (bytes == 0) {
        free(memory);
        return NULL;
    }
    bool grows = !memory || bytes > old_bytes;
    if (grows && limits->failures_left > 0 && limits->until_failure-- <= 0) {
        limits->failures_left--;
        return NULL;
    }
    return realloc(memory, bytes);
}

/* A case of cases/memory.lua returns the work that may fail, and a check for afterwards. */
static void fail_each_allocation(sandbox *box, const char *name) {
    heap limits = {0};
    lua_State *lua = fixture_open(lua_newstate(allocate, &limits), box, fixture_build(box));
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "memory");
    fixture_call(lua, 1, 1);
    long allocation = 0;
    for (bool has_failed = true; has_failed; allocation++) {
        lua_gc(lua, LUA_GCCOLLECT);
        lua_getfield(lua, 1, name);
        fixture_call(lua, 0, 2);
        lua_insert(lua, -2);
        limits = (heap){allocation, 2}; /* Lua collects, and tries once more */
        int status = lua_pcall(lua, 0, 0, 0);
        has_failed = limits.failures_left < 2;
        limits.failures_left = 0;
        assert_true(status == LUA_OK || status == LUA_ERRMEM);
        lua_settop(lua, 2);
        fixture_call(lua, 0, 0);
    }
    assert_true(allocation > 10);
    lua_close(lua);
}

static void opening_leaks_nothing(void **state) {
    fail_each_allocation(*state, "opening");
}

static void calls_leave_the_engine_working(void **state) {
    fail_each_allocation(*state, "calls");
}

static void scripts_lose_and_double_nothing(void **state) {
    fail_each_allocation(*state, "scripts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(opening_leaks_nothing),
        SANDBOX_TEST(calls_leave_the_engine_working),
        SANDBOX_TEST(scripts_lose_and_double_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
