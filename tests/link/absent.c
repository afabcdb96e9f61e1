/* The library as -DEARSHOT_LINK=OFF builds it. */
#include "support/sandbox.h"

#include <dlfcn.h>
#include <earshot/earshot.h>

static const char *output_of(sandbox *box, const char *const *words) {
    char *output = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                             NULL, &status, NULL));
    sandbox_keep(box, output);
    assert_int_equal(status, 0);
    return output;
}

static bool imports_sockets(sandbox *box, const char *library) {
    const char *symbols = output_of(
        box, (const char *[]){"nm", "--dynamic", "--undefined-only", "-j", library, NULL});
    assert_contains(symbols, "pthread_create");
    return g_regex_match_simple("^(socket|bind|listen|accept4?|connect|send|recv)\\b", symbols,
                                G_REGEX_MULTILINE, 0);
}

static void it_has_no_socket_code_and_the_call_says_so(void **state) {
    sandbox *box = *state;
    const char *compiler = "-DCMAKE_C_COMPILER=" C_COMPILER;
    output_of(box,
              (const char *[]){CMAKE_PROGRAM, "-S", EARSHOT_SOURCE_DIR, "-B", box->folder,
                               "-GNinja", compiler, "-DCMAKE_BUILD_TYPE=None", "-DEARSHOT_LINK=OFF",
                               "-DEARSHOT_DEVICE=OFF", "-DEARSHOT_TOOLS=OFF", NULL});
    output_of(box, (const char *[]){CMAKE_PROGRAM, "--build", box->folder, "-j2", "--target",
                                    "earshot_shared", NULL});
    const char *path = sandbox_path(box, "libearshot.so");
    assert_false(imports_sockets(box, path));

    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(library);
    ear_result (*open_link)(ear_engine *, const ear_link_options *, ear_link_address *) = NULL;
    *(void **)&open_link = dlsym(library, "ear_open_link");
    assert_int_equal(open_link(NULL, NULL, NULL), EAR_ERROR_UNSUPPORTED);
    dlclose(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {SANDBOX_TEST(it_has_no_socket_code_and_the_call_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
