#include "project/reading.h"

static const char *keep(sandbox *box, GString *text) {
    return sandbox_keep(box, g_string_free(text, FALSE));
}

static const char *nested(sandbox *box, const char *open, const char *close, int count) {
    GString *text = g_string_new("events:\n  a: ");
    for (int i = 0; i < count; i++) {
        g_string_append(text, open);
    }
    g_string_append(text, "silence");
    for (int i = 0; i < count; i++) {
        g_string_append(text, close);
    }
    return keep(box, text);
}

/* Each event holds the one before it `width` times, by alias or by `event:`. */
static GString *tower(int height, int width, bool by_alias) {
    GString *text = g_string_new("events:\n  e0: &e0 silence\n");
    for (int i = 1; i <= height; i++) {
        g_string_append_printf(text, "  e%d: &e%d {layers: [", i, i);
        for (int j = 0; j < width; j++) {
            g_string_append_printf(text, by_alias ? "*e%d, " : "{event: e%d}, ", i - 1);
        }
        g_string_append(text, "]}\n");
    }
    return text;
}

static void an_event_has_64_levels_at_most(void **state) {
    g_auto(reading) result = read_sound(*state, nested(*state, "{layers: [", "]}", 63));
    assert_int_equal(event_named(&result, "a")->root->kind, MODEL_LAYERS);
    expect_error(*state, nested(*state, "{layers: [", "]}", 64), "more than 64 levels");
    expect_error(*state, keep(*state, tower(64, 1, true)), "'e64' has more than 64 levels");
    expect_error(*state, keep(*state, tower(32, 1, false)), "'e32' has more than 64 levels");
}

static void endless_brackets_are_refused(void **state) {
    expect_error(*state, nested(*state, "[", "]", 100000), "64 levels");
}

static void bombs_are_refused(void **state) {
    expect_error(*state, keep(*state, tower(30, 10, true)), "more than 1,000,000 nodes");
    expect_error(*state, keep(*state, tower(5, 10, true)), "'e5' has more than 100,000 nodes");
    expect_error(*state, keep(*state, tower(5, 10, false)), "'e5' has more than 100,000 nodes");
}

static void the_whole_project_is_bounded(void **state) {
    GString *text = tower(4, 10, false);
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(text, "  x%d: {event: e4}\n", i);
    }
    expect_error(*state, keep(*state, text), "the project has more than 10,000,000 nodes");
}

static void a_long_cycle_is_one_error(void **state) {
    GString *text = g_string_new("groups:\n");
    for (int i = 0; i < 50000; i++) {
        g_string_append_printf(text, "  g%d: [g%d]\n", i, (i + 1) % 50000);
    }
    expect_error(*state, keep(*state, text), "g11 -> ... -> g0");
}

static void a_sparse_cross_product_is_not_walked(void **state) {
    GString *text = g_string_new("switches:\n");
    g_autoptr(GString) path = g_string_new(NULL);
    for (int i = 0; i < 16; i++) {
        g_string_append_printf(text, "  s%d: [a, b, c, d, e, f, g, h]\n", i);
        g_string_append_printf(path, "{s%d}", i);
    }
    g_string_append_printf(text, "events: {a: \"%s.wav\"}", path->str);
    touch(*state, "abcdefghabcdefgh.wav");
    g_auto(reading) result = read_sound(*state, keep(*state, text));
    assert_int_equal(result.warning_count, 51);
    assert_contains(result.messages, "more combinations than the 50 shown");
}

static void a_pattern_cannot_backtrack_for_ever(void **state) {
    touch(*state, sandbox_keep(*state, g_strnfill(200, 'a')));
    expect_error(*state, "events: {a: {random: \"*a*a*a*a*a*a*a*a*a*a*b.wav\"}}", "too many ways");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(an_event_has_64_levels_at_most),
        SANDBOX_TEST(endless_brackets_are_refused),
        SANDBOX_TEST(bombs_are_refused),
        SANDBOX_TEST(the_whole_project_is_bounded),
        SANDBOX_TEST(a_long_cycle_is_one_error),
        SANDBOX_TEST(a_sparse_cross_product_is_not_walked),
        SANDBOX_TEST(a_pattern_cannot_backtrack_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
