#include "cook/cooking.h"

static const ear_bank *cook_events(sandbox *box, const char *events) {
    save_clips(box, "1.wav 2.wav 3.wav en.wav de.wav");
    g_autofree char *yaml =
        g_strconcat("languages: [en, de, fr]\n"
                    "switches: {s: {values: [a, b, c], default: a}, t: [x, y]}\n"
                    "events:\n",
                    events, NULL);
    return &cook_yaml(box, yaml)->bank;
}

/* Each leaf is "VALUES: FILES;", and a gate ends in `!`. */
static void assert_leaves(const ear_bank *bank, const char *event, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    ear_span leaves = event_named(bank, event)->leaves;
    for (uint32_t index = leaves.first; index < leaves.first + leaves.count; index++) {
        const ear_bank_leaf *leaf = &bank->leaves[index];
        for (uint32_t i = 0; i < leaf->values.count; i++) {
            g_string_append_printf(text, "%s%s",
                                   ear_bank_value_name(bank, bank->indices[leaf->values.first + i]),
                                   i < leaf->gate_count ? "!" : "");
        }
        g_string_append_c(text, ':');
        for (uint32_t i = 0; i < leaf->files.count; i++) {
            const ear_bank_file *file = &bank->files[bank->indices[leaf->files.first + i]];
            g_string_append_printf(text, " %s", ear_bank_text(bank, file->path));
        }
        g_string_append_c(text, ';');
    }
    assert_string_equal(text->str, expected);
}

static void defaults_are_no_gates_and_other_is_no_condition(void **state) {
    const ear_bank *bank =
        cook_events(*state, "  e:\n"
                            "    loading: on_reference\n"
                            "    switch: s\n"
                            "    cases:\n"
                            "      a: {switch: t, cases: {x: 1.wav, y: silence, other: 2.wav}}\n"
                            "      other: 3.wav\n");
    assert_leaves(bank, "e", "x!a: 1.wav;a: 2.wav;: 3.wav;");
}

static void two_values_of_one_switch_drop_the_path(void **state) {
    const ear_bank *bank = cook_events(
        *state, "  e: {switch: s, cases: {b: {switch: s, cases: {a: 1.wav, b: 2.wav}}}}\n");
    assert_leaves(bank, "e", "b: 2.wav;");
}

static void a_repeated_value_is_a_gate_unless_it_is_always_the_default(void **state) {
    const ear_bank *bank =
        cook_events(*state, "  e:\n"
                            "    loading: on_reference\n"
                            "    switch: s\n"
                            "    cases:\n"
                            "      a:\n"
                            "        layers:\n"
                            "          - {switch: s, default: b, cases: {a: 1.wav, b: silence}}\n"
                            "          - {switch: s, cases: {a: 2.wav}}\n"
                            "          - 3.wav\n");
    assert_leaves(bank, "e", "a!: 1.wav;a: 2.wav 3.wav;");
}

static void the_same_path_in_any_order_is_one_leaf(void **state) {
    const ear_bank *bank = cook_events(
        *state,
        "  e:\n"
        "    layers:\n"
        "      - {switch: s, cases: {b: {switch: t, cases: {x: 2.wav}}}}\n"
        "      - {switch: t, cases: {x: {switch: s, cases: {b: {cycle: [1.wav, 2.wav]}}}}}\n");
    assert_leaves(bank, "e", "bx: 1.wav 2.wav;");
}

static void another_events_files_count_under_the_outer_loading(void **state) {
    const ear_bank *bank = cook_events(*state, "  inner: {switch: t, cases: {x: 1.wav}}\n"
                                               "  outer: {event: inner, loading: on_reference}\n");
    assert_leaves(bank, "inner", "x: 1.wav;");
    assert_leaves(bank, "outer", "x!: 1.wav;");
}

static void a_language_is_always_a_gate(void **state) {
    assert_leaves(cook_events(*state, "  e: '{language}.wav'\n"), "e",
                  "en!: en.wav;de!: de.wav;fr!: en.wav;");
}

static void each_value_lists_the_leaves_that_it_gates(void **state) {
    const ear_bank *bank =
        cook_events(*state, "  e: {loading: on_reference, switch: s, cases: {a: 1.wav, b: 2.wav}}\n"
                            "  f: {switch: s, cases: {b: 3.wav}}\n"
                            "  g: {loading: on_reference, switch: s, cases: {b: 3.wav}}\n");
    const ear_bank_value *values = &bank->values[bank->switches[1].values.first];
    assert_int_equal(values[0].leaves.count, 0);
    assert_int_equal(values[1].leaves.count, 2);
    const uint32_t *gated = &bank->indices[values[1].leaves.first];
    assert_int_equal(gated[0], event_named(bank, "e")->leaves.first + 1);
    assert_int_equal(gated[1], event_named(bank, "g")->leaves.first);
}

static void switches_side_by_side_add_and_do_not_multiply(void **state) {
    save_clips(*state, "1.wav");
    g_autoptr(GString) switches = g_string_new("switches:\n");
    g_autoptr(GString) events = g_string_new("events:\n  e:\n    layers:\n");
    for (int i = 0; i < 60; i++) {
        g_string_append_printf(switches, "  s%d: [a, b]\n", i);
        g_string_append_printf(events, "      - {switch: s%d, cases: {a: 1.wav, b: 1.wav}}\n", i);
    }
    g_string_append(switches, events->str);
    assert_int_equal(cook_yaml(*state, switches->str)->bank.header->leaves.count, 120);
}

/* Few nodes, but each of the many leaves has a long path. */
static void leaves_without_end_are_refused(void **state) {
    save_clips(*state, "1.wav");
    g_autoptr(GString) yaml = g_string_new("switches:\n  last:\n");
    g_autoptr(GString) events = g_string_new("events:\n  d0:\n    switch: last\n    cases:\n");
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(yaml, "    - v%d\n", i);
        g_string_append_printf(events, "      v%d: 1.wav\n", i);
    }
    for (int i = 1; i <= 25; i++) {
        g_string_append_printf(yaml, "  s%d: [a]\n", i);
        g_string_append_printf(events, "  d%d: {switch: s%d, cases: {a: {event: d%d}}}\n", i, i,
                               i - 1);
    }
    for (int i = 0; i < 5000; i++) {
        g_string_append_printf(events, "  e%d: {event: d25}\n", i);
    }
    g_string_append(yaml, events->str);
    assert_contains(cook_errors(*state, yaml->str), "takes the project past");
}

static void a_via_is_needed_with_its_switch(void **state) {
    const ear_bank *bank = cook_events(*state, "  e:\n"
                                               "    loading: on_reference\n"
                                               "    switch: t\n"
                                               "    transition: {via: 2.wav}\n"
                                               "    transitions: [{from: x, to: y, via: 3.wav}]\n"
                                               "    cases: {x: 1.wav, y: silence}\n");
    assert_leaves(bank, "e", "x!: 1.wav;: 2.wav 3.wav;");
}

static void what_a_node_needs_is_on_its_path_and_counts_as_its_own(void **state) {
    const ear_bank *bank =
        cook_events(*state, "  hit: {file: 3.wav, tempo: 90, bars: 1}\n"
                            "  e:\n"
                            "    loading: on_reference\n"
                            "    switch: t\n"
                            "    needs: 2.wav\n"
                            "    cases: {x: {file: 1.wav, loop: true, needs: {event: hit}}}\n");
    assert_leaves(bank, "e", "x!: 1.wav 3.wav;: 2.wav;");
    assert_contains(cook_errors(*state, "events: {a: {file: 1.wav, needs: {event: a}}}"), "a -> a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(defaults_are_no_gates_and_other_is_no_condition),
        SANDBOX_TEST(two_values_of_one_switch_drop_the_path),
        SANDBOX_TEST(a_repeated_value_is_a_gate_unless_it_is_always_the_default),
        SANDBOX_TEST(the_same_path_in_any_order_is_one_leaf),
        SANDBOX_TEST(another_events_files_count_under_the_outer_loading),
        SANDBOX_TEST(a_language_is_always_a_gate),
        SANDBOX_TEST(each_value_lists_the_leaves_that_it_gates),
        SANDBOX_TEST(switches_side_by_side_add_and_do_not_multiply),
        SANDBOX_TEST(leaves_without_end_are_refused),
        SANDBOX_TEST(a_via_is_needed_with_its_switch),
        SANDBOX_TEST(what_a_node_needs_is_on_its_path_and_counts_as_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
