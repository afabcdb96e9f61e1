/* Runs the examples in the manual's pages on commands, the command line and saves, and checks that
 * its references are whole. */
#include "support/manual.h"
#include "text/syntax.h"

static void render_scene_block(sandbox *box, const char *block) {
    assert_true(g_file_set_contents(sandbox_path(box, "page.scene"), block, -1, NULL));
    program_run run = run_earshot(box, "render sounds page.scene -o page.wav --trace page.jsonl");
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
}

/* A `json` block is the trace of the scene before it. Returns how many blocks there were. */
static int run_page(sandbox *box, const char *path) {
    int count = 0;
    for (const fenced_block *block = blocks_of(box, source_text(box, path)); block->text;
         block++, count++) {
        if (g_str_equal(block->language, "sh")) {
            for (const char **line = matches_of(box, "^(.+)$", block->text); *line; line++) {
                run_example(box, *line);
            }
        } else if (g_str_equal(block->language, "scene")) {
            render_scene_block(box, block->text);
        } else {
            assert_string_equal(block->language, "json");
            assert_string_equal(sandbox_read(box, "page.jsonl", NULL), block->text);
        }
    }
    return count;
}

static void the_examples_of_commands_run(void **state) {
    assert_true(run_page(*state, "docs/commands.md") >= 4);
}

static void the_examples_of_the_command_line_run(void **state) {
    assert_true(run_page(*state, "docs/command-line.md") >= 4);
}

static void the_examples_of_saves_run(void **state) {
    assert_true(run_page(*state, "docs/saves.md") >= 2);
}

static void every_command_is_in_the_manual(void **state) {
    const char *page = source_text(*state, "docs/commands.md");
    for (ear_command_type type = 0; type < EAR_COMMAND_TYPE_COUNT; type++) {
        g_autofree char *row = g_strconcat("| `", ear_command_kind_of(type)->word, NULL);
        assert_contains(page, row);
    }
}

/* `words` are those that follow `earshot`. A help that lists commands leads to each of them. */
static void expect_options_on_page(sandbox *box, const char *words) {
    const char *help = run_earshot(box, text_of(box, "%s --help", words)).output;
    const char **commands = matches_of(box, "^  ([a-z]+)  +[A-Z]", help);
    for (const char **command = commands; *command; command++) {
        expect_options_on_page(box, text_of(box, "%s %s", words, *command));
    }
    if (*commands) {
        return;
    }
    const char *page = source_text(box, "docs/command-line.md");
    const char *section =
        matches_of(box, text_of(box, "(?s)^(##%s\\b.*?)(^## |\\z)", words), page)[0];
    assert_contains(section, words);
    for (const char **option = matches_of(box, "^ +(-o|--[a-z-]+)", help); *option; option++) {
        assert_contains(section, *option);
    }
}

static void every_option_is_in_the_manual(void **state) {
    expect_options_on_page(*state, "");
}

static void every_public_function_is_in_the_manual(void **state) {
    const char **listed = matches_of(*state, "`(ear_\\w+)\\(", source_text(*state, "docs/api.md"));
    const char **declared = public_functions(*state);
    for (const char **name = declared; *name; name++) {
        if (!g_strv_contains(listed, *name)) {
            fail_msg("docs/api.md lacks %s", *name);
        }
    }
    for (const char **name = listed; *name; name++) {
        if (!g_strv_contains(declared, *name)) {
            fail_msg("docs/api.md has %s, which no header declares", *name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_examples_of_commands_run),
        SANDBOX_TEST(the_examples_of_the_command_line_run),
        SANDBOX_TEST(the_examples_of_saves_run),
        SANDBOX_TEST(every_command_is_in_the_manual),
        SANDBOX_TEST(every_option_is_in_the_manual),
        SANDBOX_TEST(every_public_function_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
