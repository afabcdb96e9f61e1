/* Runs the examples in the manual's pages on commands, the command line and saves. */
#include "support/render.h"
#include "text/syntax.h"

static const char *read_page(sandbox *box, const char *name) {
    g_autofree char *path = g_build_filename(EARSHOT_SOURCE_DIR, "docs", name, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return sandbox_keep(box, text);
}

/* With no device, a `play` that is otherwise right fails for that reason alone. */
static void run_shell_block(sandbox *box, const char *block) {
    g_auto(GStrv) lines = g_strsplit(block, "\n", 0);
    for (char **line = lines; *line && **line; line++) {
        assert_true(g_str_has_prefix(*line, "earshot "));
        program_run run = run_earshot(box, *line + strlen("earshot "));
        if (run.status != 0 && !strstr(run.errors, "there is no sound device")) {
            fail_msg("%s\n%s", *line, run.errors);
        }
    }
}

static void render_scene_block(sandbox *box, const char *block) {
    assert_true(g_file_set_contents(sandbox_path(box, "page.scene"), block, -1, NULL));
    program_run run = run_earshot(box, "render sounds page.scene -o page.wav --trace page.jsonl");
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
}

/* A `json` block is the trace of the scene before it. Returns how many blocks there were. */
static int run_page(sandbox *box, const char *name) {
    g_auto(GStrv) parts = g_strsplit(read_page(box, name), "```", 0);
    int blocks = 0;
    for (char **part = parts; part[0] && part[1]; part += 2, blocks++) {
        const char *block = strchr(part[1], '\n') + 1;
        if (g_str_has_prefix(part[1], "sh\n")) {
            run_shell_block(box, block);
        } else if (g_str_has_prefix(part[1], "scene\n")) {
            render_scene_block(box, block);
        } else {
            assert_true(g_str_has_prefix(part[1], "json\n"));
            assert_string_equal(sandbox_read(box, "page.jsonl", NULL), block);
        }
    }
    return blocks;
}

static void the_examples_of_commands_run(void **state) {
    assert_true(run_page(*state, "commands.md") >= 4);
}

static void the_examples_of_the_command_line_run(void **state) {
    assert_true(run_page(*state, "command-line.md") >= 4);
}

static void the_examples_of_saves_run(void **state) {
    assert_true(run_page(*state, "saves.md") >= 2);
}

static void every_command_is_in_the_manual(void **state) {
    const char *page = read_page(*state, "commands.md");
    for (ear_command_type type = 0; type < EAR_COMMAND_TYPE_COUNT; type++) {
        g_autofree char *row = g_strconcat("| `", ear_command_kind_of(type)->word, NULL);
        assert_contains(page, row);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_examples_of_commands_run),
        SANDBOX_TEST(the_examples_of_the_command_line_run),
        SANDBOX_TEST(the_examples_of_saves_run),
        SANDBOX_TEST(every_command_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
