/* The README's C, over the bank that the build makes of its YAML. */
#include "audio.h"
#include "support/manual.h"
#include "support/pulse.h"

#include <earshot/earshot.h>
#include <glib/gstdio.h>

static ear_engine *run_the_readme(void) {
#include "readme_c.inc"
    return audio;
}

static void its_ten_lines_play_a_step_on_gravel_and_the_tune(void **state) {
    pulse_isolate(*state);
    assert_int_equal(g_chdir(EARSHOT_BINARY_DIR "/tests/readme"), 0);
    ear_engine *audio = run_the_readme();
    assert_non_null(audio);

    g_autoptr(GString) files = g_string_new("");
    for (int starts = 0; starts < 2; g_usleep(1000)) {
        for (ear_notice notice; ear_poll(audio, &notice);) {
            assert_int_not_equal(notice.type, EAR_NOTICE_REFUSED);
            if (notice.type == EAR_NOTICE_START) {
                g_string_append(files, notice.file);
                starts++;
            }
        }
    }
    ear_destroy(audio);
    assert_contains(files->str, "steps/gravel_");
    assert_contains(files->str, "music/tune.wav");
}

/* As GitHub makes a heading's anchor. */
static bool has_anchor(sandbox *box, const char *path, const char *anchor) {
    g_autoptr(GRegex) marks = g_regex_new("[^\\w -]", 0, 0, NULL);
    for (const char **title = matches_of(box, "^#+ (.+)", source_text(box, path)); *title;
         title++) {
        g_autofree char *words = g_regex_replace_literal(marks, *title, -1, 0, "", 0, NULL);
        if (g_ascii_strcasecmp(g_strdelimit(words, " ", '-'), anchor) == 0) {
            return true;
        }
    }
    return false;
}

static void assert_links_lead_somewhere(sandbox *box, const char *page) {
    g_autofree char *folder = g_path_get_dirname(page);
    const char *text = source_text(box, page);
    for (const char **link = matches_of(box, "\\]\\(([^):]+)\\)", text); *link; link++) {
        g_auto(GStrv) parts = g_strsplit(*link, "#", 2);
        g_autofree char *path =
            parts[0][0] ? g_build_filename(folder, parts[0], NULL) : g_strdup(page);
        g_autofree char *file = g_build_filename(EARSHOT_SOURCE_DIR, path, NULL);
        if (!g_file_test(file, G_FILE_TEST_EXISTS) ||
            (parts[1] && !has_anchor(box, path, parts[1]))) {
            fail_msg("%s links to %s, which is not there", page, *link);
        }
    }
}

static void it_lists_every_page_and_no_link_is_dead(void **state) {
    const char *readme = source_text(*state, "README.md");
    assert_links_lead_somewhere(*state, "README.md");
    g_autoptr(GDir) pages = g_dir_open(EARSHOT_SOURCE_DIR "/docs", 0, NULL);
    for (const char *name; (name = g_dir_read_name(pages));) {
        if (g_str_has_suffix(name, ".md")) {
            assert_contains(readme, sandbox_keep(*state, g_strdup_printf("(docs/%s)", name)));
            assert_links_lead_somewhere(*state,
                                        sandbox_keep(*state, g_strconcat("docs/", name, NULL)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(its_ten_lines_play_a_step_on_gravel_and_the_tune),
        SANDBOX_TEST(it_lists_every_page_and_no_link_is_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
