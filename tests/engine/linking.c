#include "engine/game.h"

static char *output_of(sandbox *box, const char *command) {
    char *output = NULL;
    int status = 0;
    assert_true(g_spawn_command_line_sync(command, &output, NULL, &status, NULL));
    sandbox_keep(box, output);
    assert_int_equal(status, 0);
    return output;
}

static void c99_and_cxx_programs_play_with_either_library(void **state) {
    static const char *const programs[] = {"c_static", "c_shared", "cxx_static", "cxx_shared"};
    game *g = *state;
    sound_save(g->box, "beep.wav", sound_steady(g->box, 480, 0.25F));
    game_build(g, "events: {beep: beep.wav}");
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *command =
            g_strdup_printf("\"%s/tests/consumer_%s\" \"%s\"", EARSHOT_BINARY_DIR, programs[i],
                            g->config.bank_path);
        assert_string_equal(output_of(g->box, command), "0.25 beep finished");
    }
}

static GStrv symbols_of(sandbox *box, const char *options, const char *library) {
    g_autofree char *command =
        g_strdup_printf("nm --defined-only --format=just-symbols %s \"%s/%s\"", options,
                        EARSHOT_BINARY_DIR, library);
    return g_strsplit(g_strstrip(output_of(box, command)), "\n", -1);
}

static GPtrArray *public_functions(void) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) declaration =
        g_regex_new("^EAR_API [^(]*?(\\w+)\\(", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GDir) folder = g_dir_open(EARSHOT_SOURCE_DIR "/include/earshot", 0, NULL);
    for (const char *header = NULL; (header = g_dir_read_name(folder));) {
        g_autofree char *path = g_strconcat(EARSHOT_SOURCE_DIR "/include/earshot/", header, NULL);
        g_autofree char *text = NULL;
        g_autoptr(GMatchInfo) match = NULL;
        assert_true(g_file_get_contents(path, &text, NULL, NULL));
        for (g_regex_match(declaration, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_ptr_array_add(names, g_match_info_fetch(match, 1));
        }
    }
    return names;
}

static void the_shared_library_exports_the_api_and_nothing_else(void **state) {
    g_auto(GStrv) exported = symbols_of(*state, "--dynamic", "libearshot.so");
    g_autoptr(GPtrArray) declared = public_functions();
    assert_true(declared->len > 0);
    for (guint i = 0; i < declared->len; i++) {
        if (!g_strv_contains((const char *const *)exported, declared->pdata[i])) {
            fail_msg("%s is not exported", (char *)declared->pdata[i]);
        }
    }
    assert_int_equal(g_strv_length(exported), declared->len);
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
