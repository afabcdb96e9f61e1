#include "common/text_file.h"
#include "support/sandbox.h"

/* The file's text, or else the message. */
static const char *read_bytes(sandbox *box, const char *bytes, size_t length) {
    g_autoptr(diagnostics) list = diagnostics_new();
    const char *path = sandbox_path(box, "a.txt");
    assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    char *text = text_file_read(path, list);
    return sandbox_keep(box, text ? text : diagnostics_text(list));
}

static void every_encoding_gives_the_same_text(void **state) {
    assert_string_equal(read_bytes(*state, "\xEF\xBB\xBF\xC3\xA9\r\n", 7), "é\r\n");
    assert_string_equal(read_bytes(*state, "\xFF\xFE\xE9\0\r\0\n\0", 8), "é\r\n");
    assert_string_equal(read_bytes(*state, "\xFE\xFF\0\xE9\0\r\0\n", 8), "é\r\n");
    assert_string_equal(read_bytes(*state, "\xFF\xFE", 2), "");
}

static void other_bytes_are_refused_at_their_place(void **state) {
    assert_contains(read_bytes(*state, "a\r\n\xC3\xA9\xE9!", 7),
                    "a.txt:2:2: error: this is not UTF-8");
    assert_contains(read_bytes(*state, "a\0b\0", 4), "a.txt:1:2: error:");
    assert_contains(read_bytes(*state, "\xFF\xFE!\0!", 5), "cut short");
}

static void messages_are_sorted_single_and_harmless(void **state) {
    g_autoptr(diagnostics) list = diagnostics_new();
    diagnose_error(list, (text_place){"a", 10, 1}, "%s", "\x1B[2J\n\xFF");
    diagnose_warning(list, (text_place){"a", 9, 2}, "twice");
    diagnose_warning(list, (text_place){"a", 9, 2}, "twice");
    diagnose_error(list, (text_place){"a", 0, 0}, "whole");
    assert_string_equal(sandbox_keep(*state, diagnostics_text(list)),
                        "a: error: whole\n"
                        "a:9:2: warning: twice\n"
                        "a:10:1: error: \\x1B[2J\\x0A\xEF\xBF\xBD\n");
    assert_int_equal(diagnostics_error_count(list), 2);
    assert_int_equal(diagnostics_warning_count(list), 1);
}

static void only_near_names_are_suggested(void **state) {
    (void)state;
    static const char *const known[] = {"fade_in", "fade_out", "click"};
    g_autoptr(diagnostics) list = diagnostics_new();
    assert_string_equal(diagnostics_nearest(list, "Fade-Out", known, 3), "fade_out");
    assert_string_equal(diagnostics_nearest(list, "clikc", known, 3), "click");
    assert_null(diagnostics_nearest(list, "boom", known, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_encoding_gives_the_same_text),
        SANDBOX_TEST(other_bytes_are_refused_at_their_place),
        SANDBOX_TEST(messages_are_sorted_single_and_harmless),
        SANDBOX_TEST(only_near_names_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
