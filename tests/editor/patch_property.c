/* Random documents in random layouts: a patch changes one value, and nothing else. */
#include "editor/patch.h"
#include "support/sandbox.h"

#include <string.h>

#define DOCUMENTS 3000
#define PICK(writer, list) (list)[g_rand_int_range((writer)->dice, 0, G_N_ELEMENTS(list))]

static const char *const KEYS[] = {"a", "é", "音", "volume"};
static const char *const SCALARS[] = {"x",      "-3 dB",  "🎵.wav",   "'it''s'",
                                      "\"音\"", "[1, 2]", "['é','']"};
static const char *const VALUES[] = {"-6dB", "é 🎵", "[0s, 2s]", "a: b", "'", "{x},", "-", "\"\\"};
static const char *const COMMENTS[] = {"", "", "  ", " # ß: {🎵", "  #"};
static const char *const BREAKS[] = {"\n", "\r\n"};

typedef struct writer {
    GRand *dice;
    GString *text;
    const char *line_break;
    int step; /* of indentation */
} writer;

static bool one_in(writer *out, int count) {
    return g_rand_int_range(out->dice, 0, count) == 0;
}

static void new_line(writer *out, int indent) {
    do {
        g_string_append_printf(out->text, "%s%s%*s", PICK(out, COMMENTS), out->line_break, indent,
                               "");
    } while (one_in(out, 6));
}

static void write_flow(writer *out, int depth) {
    if (depth == 0 || one_in(out, 2)) {
        g_string_append(out->text, PICK(out, SCALARS));
        return;
    }
    g_string_append(out->text, one_in(out, 3) ? "{ " : "{");
    for (int i = 0, count = g_rand_int_range(out->dice, 0, 4); i < count; i++) {
        g_string_append_printf(out->text, "%s%s: ", i > 0 ? ", " : "", KEYS[i]);
        write_flow(out, depth - 1);
    }
    g_string_append(out->text, one_in(out, 3) ? " }" : "}");
}

static void write_block(writer *out, int indent, int depth) {
    for (int i = 0, count = g_rand_int_range(out->dice, 1, 5); i < count; i++) {
        if (i > 0) {
            new_line(out, indent);
        }
        g_string_append_printf(out->text, "%s:", KEYS[i]);
        if (depth == 0 || one_in(out, 2)) {
            g_string_append(out->text, one_in(out, 4) ? "   " : " ");
            write_flow(out, 2);
            continue;
        }
        bool is_list = one_in(out, 2);
        int inner = is_list && one_in(out, 2) ? indent : indent + out->step;
        new_line(out, inner);
        g_string_append(out->text, is_list ? "- " : "");
        write_block(out, is_list ? inner + 2 : inner, depth - 1);
    }
}

static void collect_maps(const outline_node *node, GPtrArray *maps) {
    if (node->kind == OUTLINE_MAP) {
        g_ptr_array_add(maps, (void *)node);
    }
    for (guint i = 0; i < node->items->len; i++) {
        collect_maps(outline_item(node, i), maps);
    }
}

/* What the document means, but for one key of one map. */
static void describe(const outline_node *node, const outline_node *map, const char *key,
                     GString *to) {
    g_string_append_printf(to, "(%d %s", node->kind, node->value);
    int left_out = node == map ? outline_key_index(map, key) : -1;
    for (guint i = 0; i < node->items->len; i++) {
        if (left_out < 0 || i / 2 != (guint)left_out / 2) {
            describe(outline_item(node, i), map, key, to);
        }
    }
    g_string_append_c(to, ')');
}

/* The bytes that differ must lie within the old value, or be an insertion. */
static void expect_one_splice(const char *before, const char *after, const outline_node *value) {
    size_t before_length = strlen(before);
    size_t after_length = strlen(after);
    size_t head = 0;
    while (before[head] && before[head] == after[head] && (!value || head < value->start)) {
        head++;
    }
    size_t tail = before_length - (value ? value->end : head);
    assert_true(!value || head == value->start);
    assert_true(after_length >= head + tail);
    assert_string_equal(after + after_length - tail, before + before_length - tail);
}

static void check_patch(writer *out) {
    g_autoptr(outline) tree = outline_parse(out->text->str);
    assert_non_null(tree);
    g_autoptr(GPtrArray) maps = g_ptr_array_new();
    collect_maps(tree->root, maps);
    gint32 chosen = g_rand_int_range(out->dice, 0, (gint32)maps->len);
    const char *keys[] = {PICK(out, KEYS), NULL};
    const char *value = PICK(out, VALUES);
    patch_target target = {tree, maps->pdata[chosen], keys};
    const outline_node *old = patch_find(target);
    g_autofree char *text = patch_apply(target, value, NULL);
    if (old && (old->kind == OUTLINE_MAP || old->style == STYLE_BLOCK)) {
        assert_null(text);
        return;
    }
    assert_non_null(text);
    expect_one_splice(out->text->str, text, old);

    g_autoptr(outline) patched = outline_parse(text);
    g_autoptr(GPtrArray) new_maps = g_ptr_array_new();
    collect_maps(patched->root, new_maps);
    patch_target new_target = {patched, new_maps->pdata[chosen], keys};
    g_autofree char *found = outline_display(patch_find(new_target));
    assert_string_equal(found, value);
    g_autoptr(GString) meant = g_string_new(NULL);
    g_autoptr(GString) means = g_string_new(NULL);
    describe(tree->root, target.from, keys[0], meant);
    describe(patched->root, new_target.from, keys[0], means);
    assert_string_equal(means->str, meant->str);

    if (!old) {
        g_autofree char *restored = patch_apply(new_target, "", NULL);
        assert_string_equal(restored, out->text->str);
    }
}

static void a_patch_changes_one_value_and_taking_a_new_one_out_restores_every_byte(void **state) {
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (int i = 0; i < DOCUMENTS; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        writer out = {dice, text, NULL, g_rand_int_range(dice, 1, 5)};
        out.line_break = PICK(&out, BREAKS);
        new_line(&out, 0);
        write_block(&out, 0, 3);
        if (one_in(&out, 2)) {
            new_line(&out, 0);
        }
        check_patch(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patch_changes_one_value_and_taking_a_new_one_out_restores_every_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
