/* The README's C, over the bank that the build makes of its YAML. */
#include "audio.h"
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

static void assert_links_lead_somewhere(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GRegex) link = g_regex_new("\\]\\(([^):#]+)[)#]", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(link, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *target = g_match_info_fetch(match, 1);
        g_autofree char *file = g_build_filename(folder, target, NULL);
        if (!g_file_test(file, G_FILE_TEST_EXISTS)) {
            fail_msg("%s links to %s, which is not there", name, target);
        }
    }
}

static void it_lists_every_page_and_no_link_is_dead(void **state) {
    char *readme = NULL;
    assert_true(g_file_get_contents(EARSHOT_SOURCE_DIR "/README.md", &readme, NULL, NULL));
    sandbox_keep(*state, readme);
    assert_links_lead_somewhere(EARSHOT_SOURCE_DIR, "README.md");
    g_autoptr(GDir) pages = g_dir_open(EARSHOT_SOURCE_DIR "/docs", 0, NULL);
    for (const char *name; (name = g_dir_read_name(pages));) {
        if (g_str_has_suffix(name, ".md")) {
            assert_contains(readme, sandbox_keep(*state, g_strdup_printf("(docs/%s)", name)));
            assert_links_lead_somewhere(EARSHOT_SOURCE_DIR "/docs", name);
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
