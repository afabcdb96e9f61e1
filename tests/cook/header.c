#include "cook/header.h"
#include "cook/cooking.h"

#include <inttypes.h>
#include <string.h>

static void assert_defines(const char *header, const char *identifier, const char *name) {
    g_autofree char *line =
        g_strdup_printf("#define %-39s UINT64_C(0x%016" PRIX64 ")", identifier, ear_id_of(name));
    assert_contains(header, line);
}

static void assert_compiles(const char *path, const char *language, const char *standard) {
    g_autofree char *include = g_strconcat("-I", EARSHOT_SOURCE_DIR, "/include", NULL);
    const char *command[] = {EARSHOT_C_COMPILER, "-x",    language,  standard,
                             "-fsyntax-only",    "-Wall", "-Wextra", "-Wpedantic",
                             "-Werror",          include, path,      NULL};
    g_autofree char *complaints = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             &complaints, &status, NULL));
    assert_string_equal(complaints, "");
    assert_int_equal(status, 0);
}

static void each_kind_of_name_has_its_constant(void **state) {
    const char *header = cook_yaml(*state, "languages: [en, de]\n"
                                           "switches: {surface: [grass], enemy: [max]}\n"
                                           "buses: {sfx: {}}\n"
                                           "groups: {forest: [footstep]}\n"
                                           "events: {footstep: silence, line.Hello-2: silence}\n")
                             ->header;
    assert_defines(header, "EVENT_FOOTSTEP", "footstep");
    assert_defines(header, "EVENT_LINE_HELLO_2", "line.Hello-2");
    assert_defines(header, "GROUP_FOREST", "forest");
    assert_defines(header, "BUS_SFX", "sfx");
    assert_defines(header, "BUS_MASTER", "master");
    assert_defines(header, "SURFACE", "surface");
    assert_defines(header, "SURFACE_GRASS", "grass");
    assert_defines(header, "ENEMY_MAX", "max");
    assert_defines(header, "LANGUAGE", "language");
    assert_defines(header, "LANGUAGE_DE", "de");
}

static void the_order_of_the_project_does_not_matter(void **state) {
    assert_string_equal(
        cook_yaml(*state, "events: {b: silence, a.b: silence, a_b: silence}")->header,
        cook_yaml(*state, "events: {a_b: silence, a.b: silence, b: silence}")->header);
}

static void adding_names_leaves_the_other_lines_as_they_were(void **state) {
    const char *yaml =
        "events:\n  step: silence\n  足音: silence\n  a.b: silence\n  a_b: silence\n";
    g_autofree char *more = g_strconcat(
        yaml, "  扉: silence\n  a-b: silence\n  stepé: silence\nswitches: {event: [step]}\n", NULL);
    g_auto(GStrv) lines = g_strsplit(cook_yaml(*state, yaml)->header, "\n", -1);
    const char *after = cook_yaml(*state, more)->header;
    for (char **line = lines; *line; line++) {
        assert_contains(after, *line);
    }
}

static void an_identifier_that_two_names_fit_goes_to_neither(void **state) {
    assert_null(
        strstr(cook_yaml(*state, "events: {a.b: silence, a_b: silence}")->header, "EVENT_A_B "));
}

/* Every constant labels a case, and everything that it might have spoilt is used after it. */
static const char *program_using(sandbox *box, const char *header, size_t *constant_count) {
    GString *text = g_string_new("#include <errno.h>\n#include <limits.h>\n#include <math.h>\n"
                                 "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                                 "#include \"audio.h\"\n#include \"audio.h\"\n"
                                 "#include <earshot/earshot.h>\n"
                                 "int use(ear_id id, FILE *file) {\n");
    g_auto(GStrv) lines = g_strsplit(header, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (strstr(*line, "UINT64_C")) {
            g_auto(GStrv) words = g_strsplit(*line, " ", 3);
            assert_true(g_ascii_isupper(words[1][0]) && !strstr(words[1], "__"));
            g_string_append_printf(text, "switch (id) { case %s: return 1; }\n", words[1]);
            ++*constant_count;
        }
    }
    g_string_append(text, "return file == NULL ? EOF : EAR_OK;\n}\n");
    return sandbox_keep(box, g_string_free(text, FALSE));
}

static void awkward_names_compile_as_c99_and_cpp(void **state) {
    const cooked *result = cook_yaml(
        *state, "switches:\n"
                "  'null': [a]\n  eof: [b]\n  ear_ok: [c]\n  ear: [ok]\n  _x: [_y]\n  3d: ['on']\n"
                "  size: [max]\n  int: [min]\n  seek: [set]\n  file: [d]\n  exit: [success]\n"
                "  a: [b_c, '+', '-']\n  a_b: [c]\n  event: [x]\n  地面: [草, 石]\n  '--': [e]\n"
                "  'a*/b': ['/*', 'x?\?/', 'y\\']\n"
                "buses: {adraln: {}}\n"
                "events: {x: silence, X: silence, x_: silence, 'q?\?/': silence, é: silence}\n");
    const ear_bank_header *counts = result->bank.header;
    size_t constants = 0;
    sandbox_write(*state, "audio.h", result->header);
    const char *path =
        sandbox_write(*state, "use.c", program_using(*state, result->header, &constants));
    assert_int_equal(constants, counts->names.count - 1); /* all but `language` */
    assert_compiles(path, "c", "-std=c99");
    assert_compiles(path, "c", "-std=gnu17");
    assert_compiles(path, "c++", "-std=c++11");
}

static void parameters_and_snapshots_have_constants_but_signals_do_not(void **state) {
    const char *header =
        cook_yaml(*state, "parameters: {threat: {range: [0, 1]}, size: {range: [0, 1]}}\n"
                          "snapshots: {menu: {master: {volume: -6dB}}}\n"
                          "signals: {clicked: e}\n"
                          "events: {e: silence}\n")
            ->header;
    assert_defines(header, "THREAT", "threat");
    assert_defines(header, "PARAMETER_SIZE", "size");
    assert_defines(header, "SNAPSHOT_MENU", "menu");
    assert_null(strstr(header, "CLICKED"));
    assert_null(strstr(header, "DISTANCE"));
}

static void a_header_that_ends_in_cs_is_a_class_named_after_it(void **state) {
    const cooked *result =
        cook_yaml(*state, "switches: {surface: [surface, 3d]}\n"
                          "events: {skill.1.2: silence, to_string: silence, 击中/é: silence,"
                          " '</summary>': silence}\n");
    g_autofree char *text = header_text(&result->bank, "Assets/events.CS");
    assert_contains(text, "public static class EventsNames\n");
    assert_contains(text, "EventId Skill1_2 => new(0x");
    assert_contains(text, "EventId ToString_ =>");
    assert_contains(text, "EventId 击中É =>");
    assert_contains(text, "<summary>&lt;/summary&gt;</summary>");
    assert_contains(text, "SwitchValue Surface_ =>");
    assert_contains(text, "SwitchValue _3d =>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_kind_of_name_has_its_constant),
        SANDBOX_TEST(the_order_of_the_project_does_not_matter),
        SANDBOX_TEST(adding_names_leaves_the_other_lines_as_they_were),
        SANDBOX_TEST(an_identifier_that_two_names_fit_goes_to_neither),
        SANDBOX_TEST(awkward_names_compile_as_c99_and_cpp),
        SANDBOX_TEST(parameters_and_snapshots_have_constants_but_signals_do_not),
        SANDBOX_TEST(a_header_that_ends_in_cs_is_a_class_named_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
