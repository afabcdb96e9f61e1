/* Runs the commands on the manual's page about memory, and checks its figures. */
#include "support/manual.h"

#define PAGE "docs/memory.md"
#define EXAMPLES EARSHOT_BINARY_DIR "/examples/"

/* Runs the page's one command that begins so, with the build folder where this test has it. */
static const char *run_from_page(sandbox *box, const char *beginning) {
    const char *found = strstr(source_text(box, PAGE), beginning);
    assert_non_null(found);
    g_autoptr(GString) line = g_string_new_len(found, found ? (gssize)strcspn(found, "\n") : 0);
    g_autofree char *examples = g_shell_quote(EXAMPLES);
    g_string_replace(line, "build/examples/", examples, 0);
    program_run run = run_earshot(box, line->str);
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    return run.output;
}

/* The row of the page's table that a trace gives. */
static const char *row_of(sandbox *box, const char *loading, const char *trace_name) {
    g_auto(GStrv) lines = g_strsplit(sandbox_read(box, trace_name, NULL), "\n", 0);
    GString *row = g_string_new(NULL);
    g_string_printf(row, "| `%s` |", loading);
    for (char **line = lines; *line; line++) {
        json_t *notice = json_loads(*line, 0, NULL);
        if (g_strcmp0(json_string_value(json_object_get(notice, "type")), "report") == 0) {
            g_string_append_printf(row, " %.1f kB in %zu files |",
                                   json_number_value(json_object_get(notice, "media_bytes")) / 1000,
                                   json_array_size(json_object_get(notice, "resident")));
        }
        json_decref(notice);
    }
    return sandbox_keep(box, g_string_free(g_string_append_c(row, '\n'), FALSE));
}

static void the_table_of_the_two_levels_is_what_they_render(void **state) {
    sandbox *box = *state;
    run_from_page(box, "render build/examples/levels ");
    run_from_page(box, "render build/examples/levels-always ");
    assert_contains(source_text(box, PAGE), row_of(box, "on_reference", "lean.jsonl"));
    assert_contains(source_text(box, PAGE), row_of(box, "always", "full.jsonl"));
    assert_sound_equal(sound_load(box, sandbox_path(box, "lean.wav")),
                       sound_load(box, sandbox_path(box, "full.wav")));
}

static void the_cost_of_the_forest_is_what_inspect_says(void **state) {
    sandbox *box = *state;
    const char *output = run_from_page(box, "inspect build/examples/levels ");
    assert_contains(output, "8 files in memory");
    assert_contains(source_text(box, PAGE), output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_table_of_the_two_levels_is_what_they_render),
        SANDBOX_TEST(the_cost_of_the_forest_is_what_inspect_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
