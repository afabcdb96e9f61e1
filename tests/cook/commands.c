#include "bank/reference.h"
#include "cook/cooking.h"

static const ear_bank *cook_game(sandbox *box, const char *events) {
    save_clips(box, "a.wav");
    g_autofree char *yaml =
        g_strconcat("switches: {s: [a, b]}\n"
                    "parameters: {p: {range: [0, 2]}}\n"
                    "buses: {sfx: {}}\n"
                    "snapshots: {menu: {sfx: {volume: -6dB}}}\n"
                    "groups: {level: [click]}\n"
                    "signals: {clicked: click, 'menu.*': click, 'menu.open*': e}\n"
                    "events:\n"
                    "  click: a.wav\n",
                    events, NULL);
    return &cook_yaml(box, yaml)->bank;
}

static uint32_t index_of(const ear_bank *bank, const char *event) {
    return (uint32_t)(event_named(bank, event) - bank->events);
}

static void commands_hold_indices_for_their_names(void **state) {
    const ear_bank *bank =
        cook_game(*state, "  e:\n"
                          "    do:\n"
                          "      - play click as=it fade=1s from=-1s loop on=global\n"
                          "      - set s=b\n"
                          "      - set p=9\n"
                          "      - load level\n"
                          "      - unload s=a\n"
                          "      - pause bus=sfx\n"
                          "      - snapshot menu on\n"
                          "      - finish it 3\n");
    const ear_bank_command *lines =
        &bank->commands[extra_of(bank, root_of(bank, "e"))->commands.first];
    assert_int_equal(lines[0].subject, index_of(bank, "click"));
    assert_int_equal(lines[0].flags, EAR_FLAG_LOOP | EAR_FLAG_GLOBAL);
    assert_int_equal(lines[0].fade_frames, EAR_CLOCK_HZ);
    assert_ticks(lines[0].time_ticks, -1);
    assert_string_equal(ear_bank_value_name(bank, lines[1].value), "b");
    assert_true(lines[2].flags == EAR_FLAG_PARAMETER && lines[2].number == 2);
    assert_string_equal(ear_reference_name(bank, lines[3].subject), "level");
    assert_string_equal(ear_reference_name(bank, lines[4].subject), "s=a");
    assert_true(lines[5].bus == 1 && lines[5].subject == EAR_NONE);
    assert_true(lines[6].flags == EAR_FLAG_ON && lines[6].fade_frames == EAR_NO_FADE);
    assert_true(lines[7].label == lines[0].label && lines[7].value == 3);
}

static void played_has_each_event_that_a_do_leads_to_once(void **state) {
    const ear_bank *bank =
        cook_game(*state, "  e: {do: [play middle, play middle, stop stopped]}\n"
                          "  middle: {layers: [a.wav, {do: [music song, signal clicked]}]}\n"
                          "  song: a.wav\n"
                          "  stopped: a.wav\n");
    ear_span played = event_named(bank, "e")->played;
    const uint32_t expected[] = {index_of(bank, "middle"), index_of(bank, "song"),
                                 index_of(bank, "click")};
    assert_int_equal(played.count, EAR_COUNT_OF(expected));
    assert_memory_equal(&bank->indices[played.first], expected, sizeof expected);
    assert_int_equal(event_named(bank, "e")->flags, EAR_EVENT_ONLY_ACTS);
    assert_int_equal(event_named(bank, "middle")->flags, 0);
}

static void signals_are_names_or_patterns_with_the_longest_first(void **state) {
    const ear_bank *bank = cook_game(*state, "  e: a.wav\n");
    assert_int_equal(ear_bank_find(bank, EAR_SCOPE_SIGNAL, ear_id_of("clicked")),
                     index_of(bank, "click"));
    assert_int_equal(bank->header->patterns.count, 2);
    assert_string_equal(ear_bank_text(bank, bank->patterns[0].text), "menu.open*");
    assert_int_equal(bank->patterns[0].event, index_of(bank, "e"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(commands_hold_indices_for_their_names),
        SANDBOX_TEST(played_has_each_event_that_a_do_leads_to_once),
        SANDBOX_TEST(signals_are_names_or_patterns_with_the_longest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
