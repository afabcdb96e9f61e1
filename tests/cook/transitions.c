#include "cook/cooking.h"

static const ear_bank *cook_score(sandbox *box, const char *events) {
    save_clips(box, "a.wav b.wav via.wav en.wav");
    g_autofree char *yaml = g_strconcat("languages: [en]\n"
                                        "switches: {s: {values: [a, b], default: a}, t: [x, y]}\n"
                                        "events:\n",
                                        events, NULL);
    return &cook_yaml(box, yaml)->bank;
}

static const ear_bank_transition *rules_of(const ear_bank *bank, const ear_bank_node *node,
                                           uint32_t count) {
    ear_span rules = extra_of(bank, node)->transitions;
    assert_int_equal(rules.count, count);
    return &bank->transitions[rules.first];
}

static void listed_rules_come_first_and_the_last_matches_all(void **state) {
    const ear_bank *bank = cook_score(
        *state, "  e:\n"
                "    tempo: 120\n"
                "    file: '{s}.wav'\n"
                "    transitions: [{from: a, to: b, sync: bar, fade: 1beat, via: via.wav}]\n");
    const ear_bank_transition *rules = rules_of(bank, root_of(bank, "e"), 2);
    assert_string_equal(ear_bank_value_name(bank, rules[0].from), "a");
    assert_string_equal(ear_bank_value_name(bank, rules[0].to), "b");
    assert_ticks(rules[0].fade_in_ticks, 0.5);
    assert_int_equal(timeline_of(bank, &bank->nodes[rules[0].via])->tempos.count, 1);
    assert_true(rules[1].from == EAR_NONE && rules[1].to == EAR_NONE);
    assert_true(rules[1].sync == EAR_SYNC_NOW && rules[1].via == EAR_NONE);
}

static void inner_switches_inherit_the_plain_rule_but_language_does_not(void **state) {
    const ear_bank *bank = cook_score(
        *state, "  inner: {switch: t, tempo: 60, cases: {x: '{language}.wav', y: b.wav}}\n"
                "  e:\n"
                "    tempo: 120\n"
                "    switch: s\n"
                "    transition: {sync: beat, fade_out: 1beat}\n"
                "    transitions: [{to: b, sync: end}]\n"
                "    cases:\n"
                "      a: {event: inner}\n"
                "      b: {switch: t, transition: {sync: bar}, cases: {x: a.wav}}\n");
    const ear_bank_node *root = root_of(bank, "e");
    const ear_bank_node *inner = child_of(bank, child_of(bank, root, 0), 0);
    assert_int_equal(rules_of(bank, inner, 1)->sync, EAR_SYNC_BEAT);
    assert_ticks(rules_of(bank, inner, 1)->fade_out_ticks, 0.5);
    assert_int_equal(rules_of(bank, child_of(bank, root, 1), 1)->sync, EAR_SYNC_BAR);
    assert_int_equal(extra_of(bank, child_of(bank, inner, 0))->transitions.count, 0);
    assert_int_equal(extra_of(bank, root_of(bank, "inner"))->transitions.count, 0);
}

static void a_switch_that_can_wait_may_not_end(void **state) {
    const ear_bank *bank = cook_score(
        *state, "  ends: {switch: s, transition: {sync: now}, cases: {a: a.wav, b: b.wav}}\n"
                "  other: {switch: t, transition: {sync: now}, cases: {other: b.wav}}\n"
                "  once: {switch: s, cases: {a: a.wav, b: silence}}\n"
                "  rests: {switch: s, transition: {sync: now}, cases: {a: a.wav, b: silence}}\n"
                "  gap: {switch: s, transition: {sync: now}, cases: {a: a.wav}}\n"
                "  unset: {switch: t, transition: {sync: now}, cases: {x: a.wav, y: b.wav}}\n");
    const char *events[] = {"ends", "other", "once", "rests", "gap", "unset"};
    for (size_t i = 0; i < EAR_COUNT_OF(events); i++) {
        assert_int_equal(root_of(bank, events[i])->flags, i < 3 ? 0 : EAR_NODE_MAY_NOT_END);
    }
}

static void two_cases_that_loop_one_file_share_its_clip(void **state) {
    const ear_bank *bank = cook_score(
        *state,
        "  e:\n"
        "    switch: s\n"
        "    cases: {a: {file: a.wav, loop: true}, b: {file: a.wav, loop: true, volume: -3dB}}\n");
    const ear_bank_node *root = root_of(bank, "e");
    assert_int_equal(child_of(bank, root, 0)->subject, child_of(bank, root, 1)->subject);
}

static void a_via_and_a_scatter_take_the_encoding_of_their_bus(void **state) {
    const ear_bank *bank = cook_score(
        *state, "  e: {switch: s, bus: small, transition: {via: via.wav}, cases: {a: a.wav}}\n"
                "  f: {scatter: [b.wav], every: 1s, bus: small}\n"
                "buses: {small: {encode: vorbis}}\n");
    assert_int_not_equal(file_named(bank, "via.wav")->setup, EAR_NONE);
    assert_int_not_equal(file_named(bank, "b.wav")->setup, EAR_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(listed_rules_come_first_and_the_last_matches_all),
        SANDBOX_TEST(inner_switches_inherit_the_plain_rule_but_language_does_not),
        SANDBOX_TEST(a_switch_that_can_wait_may_not_end),
        SANDBOX_TEST(two_cases_that_loop_one_file_share_its_clip),
        SANDBOX_TEST(a_via_and_a_scatter_take_the_encoding_of_their_bus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
