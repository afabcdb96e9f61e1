#include "cook/cooking.h"

static void a_loop_takes_what_applies_once_and_leaves_what_is_drawn(void **state) {
    save_clips(*state, "a.wav b.wav");
    const ear_bank *bank =
        &cook_yaml(*state, "buses: {sfx: {}}\n"
                           "events:\n"
                           "  e: {random: [a.wav, {file: b.wav, weight: 3}], loop: 3, bus: sfx,\n"
                           "      delay: 1s, fade_in: 0s, volume: [-6dB, 0dB], pitch: 2st}\n")
             ->bank;
    const ear_bank_node *loop = root_of(bank, "e");
    assert_int_equal(loop->kind, EAR_NODE_LOOP);
    assert_int_equal(loop->plays, 3);
    assert_int_equal(loop->bus, 1);
    assert_int_equal(loop->flags, EAR_NODE_HAS_FADE_IN);
    assert_int_equal(loop->delay.low, ear_ticks_of_frames(48000));
    assert_true(loop->volume_db.low == 0 && loop->pitch_st.high == 0);

    const ear_bank_node *body = child_of(bank, loop, 0);
    assert_int_equal(body->kind, EAR_NODE_RANDOM);
    assert_int_equal(body->plays, 1);
    assert_int_equal(body->bus, EAR_NONE);
    assert_int_equal(body->flags, EAR_NODE_WEIGHTED);
    assert_int_equal(body->delay.high, 0);
    assert_true(body->volume_db.low == -6 && body->pitch_st.high == 2);
    assert_true(bank->links[body->children.first + 1].weight == 3);
}

static void an_event_node_shares_the_tree_and_its_endlessness(void **state) {
    save_clips(*state, "a.wav");
    const ear_bank *bank =
        &cook_yaml(*state, "events: {outer: {event: hum}, hum: {file: a.wav, loop: true}}")->bank;
    const ear_bank_node *outer = root_of(bank, "outer");
    assert_int_equal(outer->kind, EAR_NODE_SEQUENCE);
    assert_int_equal(outer->flags, EAR_NODE_MAY_NOT_END);
    assert_ptr_equal(child_of(bank, outer, 0), root_of(bank, "hum"));
    assert_int_equal(root_of(bank, "hum")->plays, EAR_FOREVER);
    assert_int_equal(bank->header->nodes.count, 2);
}

static void cases_are_sorted_by_value_with_other_last(void **state) {
    const ear_bank *bank =
        &cook_yaml(*state, "languages: [en]\n"
                           "switches: {s: {values: [a, b, c], default: b}}\n"
                           "events:\n"
                           "  e: {switch: s, cases: {other: silence, c: silence, a: silence}}\n")
             ->bank;
    const ear_bank_node *node = root_of(bank, "e");
    const ear_bank_link *links = &bank->links[node->children.first];
    assert_string_equal(ear_bank_value_name(bank, links[0].value), "a");
    assert_string_equal(ear_bank_value_name(bank, links[1].value), "c");
    assert_int_equal(links[2].value, EAR_NONE);
    assert_string_equal(ear_bank_value_name(bank, node->default_value), "b");
}

static void every_language_has_a_link_and_fallbacks_are_shared(void **state) {
    save_clips(*state, "de.wav fr.wav");
    const ear_bank *bank =
        &cook_yaml(*state, "languages: [en, de, fr]\n"
                           "events:\n"
                           "  path: '{language}.wav'\n"
                           "  cases: {switch: language, cases: {fr: fr.wav, de: de.wav}}\n")
             ->bank;
    const char *events[] = {"path", "cases"};
    for (size_t i = 0; i < EAR_COUNT_OF(events); i++) {
        const ear_bank_node *node = root_of(bank, events[i]);
        assert_ptr_equal(child_of(bank, node, 0), child_of(bank, node, 1));
        assert_ptr_not_equal(child_of(bank, node, 1), child_of(bank, node, 2));
    }
}

static void a_group_includes_the_event_of_its_name(void **state) {
    const ear_bank *bank =
        &cook_yaml(*state, "groups: {a: [b]}\nevents: {a: {silence: 1s, id: 7}, b: silence}")->bank;
    assert_int_equal(bank->groups[0].events.count, 2);
    assert_ptr_equal(event_named(bank, "7"), event_named(bank, "a"));
}

static void names_with_the_same_hash_are_refused(void **state) {
    const char *projects[] = {
        "events:\n  8yn0iYCKYHlIj4-BwPqk: silence\n  GReLUrM4wMqfg9yzV3KQ: silence\n",
        "events:\n  8yn0iYCKYHlIj4-BwPqk: silence\ngroups: {GReLUrM4wMqfg9yzV3KQ: "
        "[8yn0iYCKYHlIj4-BwPqk]}\n",
    };
    for (size_t i = 0; i < EAR_COUNT_OF(projects); i++) {
        const char *errors = cook_errors(*state, projects[i]);
        assert_contains(errors, "earshot.yaml:3:");
        assert_contains(errors, "has the same id as '8yn0iYCKYHlIj4-BwPqk'");
    }
}

static void too_many_buses_are_refused_at_the_first_extra(void **state) {
    g_autoptr(GString) yaml = g_string_new("buses:\n");
    for (uint32_t i = 1; i < EAR_MAX_BUSES; i++) {
        g_string_append_printf(yaml, "  b%u: {}\n", i);
    }
    assert_int_equal(cook_yaml(*state, yaml->str)->bank.header->buses.count, EAR_MAX_BUSES);
    g_string_append(yaml, "  extra: {}\n");
    assert_contains(cook_errors(*state, yaml->str), "earshot.yaml:1025:");
}

static void an_empty_project_makes_a_valid_bank(void **state) {
    assert_int_equal(cook_yaml(*state, "events: {}")->bank.header->media_bytes, 0);
}

static void the_bytes_do_not_depend_on_the_folder_or_the_cache(void **state) {
    const char *yaml = "switches: {s: [a, b]}\ngroups: {g: [e, s=b]}\n"
                       "events: {e: '{s}.wav', f: {random: '*.wav', encode: vorbis}, v: c.wav}";
    void *elsewhere = NULL;
    sandbox_set_up(&elsewhere);
    save_clips(*state, "a.wav b.wav c.wav d.wav");
    save_clips(elsewhere, "d.wav c.wav b.wav a.wav");
    const cooked *first = cook_yaml(*state, yaml);
    const cooked *others[] = {cook_yaml(*state, yaml), cook_yaml(elsewhere, yaml)};
    for (size_t i = 0; i < EAR_COUNT_OF(others); i++) {
        assert_int_equal(others[i]->length, first->length);
        assert_memory_equal(others[i]->bytes, first->bytes, first->length);
        assert_string_equal(others[i]->header, first->header);
    }
    sandbox_tear_down(&elsewhere);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_loop_takes_what_applies_once_and_leaves_what_is_drawn),
        SANDBOX_TEST(an_event_node_shares_the_tree_and_its_endlessness),
        SANDBOX_TEST(cases_are_sorted_by_value_with_other_last),
        SANDBOX_TEST(every_language_has_a_link_and_fallbacks_are_shared),
        SANDBOX_TEST(a_group_includes_the_event_of_its_name),
        SANDBOX_TEST(names_with_the_same_hash_are_refused),
        SANDBOX_TEST(too_many_buses_are_refused_at_the_first_extra),
        SANDBOX_TEST(an_empty_project_makes_a_valid_bank),
        SANDBOX_TEST(the_bytes_do_not_depend_on_the_folder_or_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
