/* Setting one value in YAML as people write it. */
#include "editor/patch.h"
#include "support/sandbox.h"

/* `path` is keys with dots between. The first, a key of the root, leads to the node to start from,
 * and a number after it is an index in a list. Gives the new text, or the reason why not. */
static char *patch(const char *text, const char *path, const char *value) {
    g_autoptr(outline) tree = outline_parse(text);
    assert_non_null(tree);
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    const outline_node *from = outline_find(tree->root, keys[0]);
    bool has_index = g_ascii_isdigit(keys[1][0]);
    from = has_index ? outline_item(from, (guint)g_ascii_digit_value(keys[1][0])) : from;
    g_autoptr(GError) error = NULL;
    patch_target target = {tree, from, (const char *const *)keys + 1 + has_index};
    char *patched = patch_apply(target, value, &error);
    return patched ? patched : g_strconcat("refused: ", error->message, NULL);
}

static void expect(const char *text, const char *path, const char *value, const char *wanted) {
    g_autofree char *patched = patch(text, path, value);
    assert_string_equal(patched, wanted);
}

static void expect_refusal(const char *text, const char *value, const char *reason) {
    g_autofree char *patched = patch(text, "a.v", value);
    assert_contains(patched, "refused: ");
    assert_contains(patched, reason);
}

static void a_value_changes_and_its_comments_spaces_and_quotes_stay(void **state) {
    (void)state;
    expect("# top\na:\n  v:   -3dB   # why\n", "a.v", "-6dB", "# top\na:\n  v:   -6dB   # why\n");
    expect("a: { v: '-3dB' , w: 1}", "a.v", "it's", "a: { v: 'it''s' , w: 1}");
    expect("a: {v: \"-3dB\"}", "a.v", "\"\\", "a: {v: \"\\\"\\\\\"}");
    expect("---\n---\na:\n  v:\n    1\n...\n", "a.v", "2", "---\n---\na:\n  v:\n    2\n...\n");
}

static void wide_characters_before_a_value_do_not_shift_it(void **state) {
    (void)state;
    expect("# é 音 🎵\r\n# ß\r\na: {🎵: 音, v: 1, é: 2}\r\n", "a.v", "22",
           "# é 音 🎵\r\n# ß\r\na: {🎵: 音, v: 22, é: 2}\r\n");
}

static void a_range_changes_end_by_end(void **state) {
    (void)state;
    expect("a: {v: [ 1,'2' ]}", "a.v", "[1, 3]", "a: {v: [ 1,'3' ]}");
    expect("a:\n  v:\n  - 1 # low\n  - 2\n", "a.v", "[0,5]", "a:\n  v:\n  - 0 # low\n  - 5\n");
    expect("a: {v: [1, 2]}", "a.v", "3", "a: {v: 3}");
    expect("a: {v: 3}", "a.v", "[1,2]", "a: {v: [1, 2]}");
}

static void a_new_value_takes_the_style_of_its_map(void **state) {
    (void)state;
    expect("a: {f: x}  # c\n", "a.v", "1", "a: {f: x, v: 1}  # c\n");
    expect("a: {f: x,}", "a.v", "1", "a: {f: x, v: 1,}");
    expect("a: {}", "a.v", "1", "a: {v: 1}");
    expect("a: [f: x]", "a.0.v", "1", "a: [{f: x, v: 1}]");
    expect("a:\r\n    f: x # c\r\nb: 1\r\n", "a.v", "1",
           "a:\r\n    f: x # c\r\n    v: 1\r\nb: 1\r\n");
    expect("a:\r\n  f: x", "a.v", "1", "a:\r\n  f: x\r\n  v: 1");
    expect("a:\n  b: x\n  l:\n    - y\n", "a.v", "1", "a:\n  b: x\n  v: 1\n  l:\n    - y\n");
    expect("a:\n- l:\n  - y\n# c\n- z\n", "a.0.v", "1", "a:\n- l:\n  - y\n  v: 1\n# c\n- z\n");
    expect("a:\n  d: |\n    x\nb: 1\n", "a.v", "1", "a:\n  d: |\n    x\n  v: 1\nb: 1\n");
}

static void a_path_or_a_blank_becomes_a_map(void **state) {
    (void)state;
    expect("a: x.wav  # c\n", "a.v", "1", "a: {file: x.wav, v: 1}  # c\n");
    expect("a: s\\{k}, y.wav\n", "a.v", "1", "a: {file: 's\\{k}, y.wav', v: 1}\n");
    expect("a:\n  - \"x.wav\"\n", "a.0.v", "1", "a:\n  - {file: \"x.wav\", v: 1}\n");
    expect("a:\n  m:  # c\n  n: ~\n", "a.m.v", "1", "a:\n  m: {v: 1}  # c\n  n: ~\n");
    expect("a:\n  n: ~\n", "a.n.v", "1", "a:\n  n: {v: 1}\n");
    expect("a: {m, n: }", "a.m.v", "1", "a: {m: {v: 1}, n: }");
    expect("a:\n  n: {}\n", "a.m.v", "1", "a:\n  n: {}\n  m: {v: 1}\n");
}

static void an_empty_value_takes_the_key_out(void **state) {
    (void)state;
    expect("a:\r\n  f: x\r\n  v: 1\r\nb: 1\r\n", "a.v", "", "a:\r\n  f: x\r\nb: 1\r\n");
    expect("a:\n  v: 1  # c\n  f: x\n", "a.v", "", "a:\n  # c\n  f: x\n");
    expect("a:\n- v: 1\n  f: x\n", "a.0.v", "", "a:\n- f: x\n");
    expect("a: {v: 1, f: x}", "a.v", "", "a: {f: x}");
    expect("a: {f: x, v: [1, 2]}", "a.v", "", "a: {f: x}");
    expect("a: {v: 1,}", "a.v", "", "a: {}");
    expect("a: x.wav", "a.v", "", "a: x.wav");
}

static void typed_text_cannot_become_structure(void **state) {
    (void)state;
    expect("a: {v: 1}", "a.v", "1, f: y}", "a: {v: '1, f: y}'}");
    expect("a: {v: 1}", "a.v", "*b", "a: {v: '*b'}");
    expect("a: {v: 1}", "a.v", "[a #, {]", "a: {v: ['a #', '{']}");
    expect_refusal("a: {v: 1}", "1\nb: 2", "one line");
    expect_refusal("a: {v: 1}", "1\u2028b: 2", "one line");
}

static void a_merged_value_is_overridden_where_it_is_used(void **state) {
    (void)state;
    expect("b: &b {v: 1}\na: {<<: *b}", "a.v", "2", "b: &b {v: 1}\na: {<<: *b, v: 2}");
    expect("a: &unused\n  v: 1\n", "a.v", "2", "a: &unused\n  v: 2\n");
}

static void what_is_shared_or_is_no_plain_value_is_refused_with_the_reason(void **state) {
    (void)state;
    expect_refusal("b: &quiet 1\na: {v: *quiet}", "2", "&quiet, on line 1");
    expect_refusal("a: {v: &quiet 1}\nb: *quiet", "2", "&quiet");
    expect_refusal("a: &all {v: 1}\nb: *all", "2", "&all");
    expect_refusal("b: &low 1\na: {v: [*low, 2]}", "[0, 1]", "&low");
    expect_refusal("a: {v: {p: {0: off, 1: 0dB}}}", "2", "curve");
    expect_refusal("b: &b {v: {p: {0: 1}}}\na: {<<: [*b]}", "2", "<<");
    expect_refusal("b: &b {v: 1}\na: {<<: *b}", "", "merge key");
    expect_refusal("a: {v: !!str 1}", "2", "tag");
    expect_refusal("a:\n  v: [1, # low\n    2]\n", "2", "comment");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_changes_and_its_comments_spaces_and_quotes_stay),
        cmocka_unit_test(wide_characters_before_a_value_do_not_shift_it),
        cmocka_unit_test(a_range_changes_end_by_end),
        cmocka_unit_test(a_new_value_takes_the_style_of_its_map),
        cmocka_unit_test(a_path_or_a_blank_becomes_a_map),
        cmocka_unit_test(an_empty_value_takes_the_key_out),
        cmocka_unit_test(typed_text_cannot_become_structure),
        cmocka_unit_test(a_merged_value_is_overridden_where_it_is_used),
        cmocka_unit_test(what_is_shared_or_is_no_plain_value_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
