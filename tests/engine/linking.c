#include "engine/game.h"
#include "support/manual.h"

static void c99_and_cxx_programs_play_with_either_library(void **state) {
    static const char *const programs[] = {"c_static", "c_shared", "cxx_static", "cxx_shared"};
    game *g = *state;
    sound_save(g->box, "beep.wav", sound_steady(g->box, 480, 0.25F));
    game_build(g, "events: {beep: beep.wav}");
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        const char *program =
            text_of(g->box, "%s/tests/consumer_%s", EARSHOT_BINARY_DIR, programs[i]);
        const char *words[] = {program, g->config.bank_path, NULL};
        assert_string_equal(sandbox_run(g->box, words), "0.25 beep finished");
    }
}

static GStrv symbols_of(sandbox *box, const char *options, const char *library) {
    const char *path = text_of(box, "%s/%s", EARSHOT_BINARY_DIR, library);
    const char *words[] = {"nm", "--defined-only", "--format=just-symbols", options, path, NULL};
    return g_strsplit(g_strstrip(sandbox_run(box, words)), "\n", -1);
}

static void the_shared_library_exports_the_api_and_nothing_else(void **state) {
    g_auto(GStrv) exported = symbols_of(*state, "--dynamic", "libearshot.so");
    const char **declared = public_functions(*state);
    for (const char **name = declared; *name; name++) {
        if (!g_strv_contains((const char *const *)exported, *name)) {
            fail_msg("%s is not exported", *name);
        }
    }
    assert_int_equal(g_strv_length(exported), g_strv_length((char **)declared));
}

static void the_static_library_cannot_clash_with_a_games_names(void **state) {
    g_auto(GStrv) symbols = symbols_of(*state, "--extern-only", "libearshot.a");
    assert_true(g_strv_length(symbols) > 0);
    for (char **symbol = symbols; *symbol; symbol++) {
        /* The compiler's own, such as a sanitizer's, begin with two underscores. */
        if (!g_str_has_prefix(*symbol, "ear_") && !g_str_has_prefix(*symbol, "__")) {
            fail_msg("%s lacks the prefix", *symbol);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(c99_and_cxx_programs_play_with_either_library),
        SANDBOX_TEST(the_shared_library_exports_the_api_and_nothing_else),
        SANDBOX_TEST(the_static_library_cannot_clash_with_a_games_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
