#include "project/reading.h"

static const model_command *commands_of(const reading *result, const char *event, guint count) {
    const GArray *commands = root_of(result, event)->commands;
    assert_int_equal(commands->len, count);
    return &g_array_index(commands, model_command, 0);
}

static const char *project_with(sandbox *box, const char *lines) {
    return sandbox_keep(box, g_strdup_printf("events:\n"
                                             "  a:\n"
                                             "    do: %s\n"
                                             "  click: {silence: 1s, id: 7}\n"
                                             "languages: [en, de]\n"
                                             "switches: {mood: [calm, tense]}\n"
                                             "parameters: {threat: {}}\n"
                                             "buses: {world: {}}\n"
                                             "snapshots: {menu: {}}\n"
                                             "groups: {forest: [click]}\n"
                                             "signals: {ui.*: click}",
                                             lines));
}

static void each_line_has_its_names_resolved(void **state) {
    g_auto(reading) result = read_sound(
        *state,
        project_with(
            *state,
            "[play 7 on=global, pause bus=world, snapshot menu on, set mood=tense, set threat=0.5, "
            "load forest, unload mood=calm, volume world 0.5, set language=de]"));
    const model_command *commands = commands_of(&result, "a", 9);
    assert_true(commands[0].event == event_named(&result, "click") && commands[0].on_global);
    assert_string_equal(commands[1].bus->name, "world");
    assert_string_equal(commands[2].snapshot->name, "menu");
    assert_true(commands[3].subject->index == 1 && commands[3].value == 1);
    assert_true(commands[4].parameter->index == 1 && commands[4].data.number == 0.5F);
    assert_true(commands[5].group && !commands[5].event);
    assert_true(commands[6].subject->index == 1 && commands[6].value == 0);
    assert_ptr_equal(commands[7].bus, commands[1].bus);
    assert_true(commands[8].on_global);
}

static void a_signal_becomes_its_play_or_nothing(void **state) {
    g_auto(reading) result = read_sound(
        *state,
        "signals:\n"
        "  \"*\": any\n"
        "  \"*.ok\": first\n"
        "  ui.*: second\n"
        "  ui.b*: longest\n"
        "  ui.back: exact\n"
        "events:\n"
        "  {any: silence, first: silence, second: silence, longest: silence, exact: silence,\n"
        "   a: {do: [signal ui.back, signal ui.buy, signal ui.ok, signal x]}}");
    const char *const played[] = {"exact", "longest", "first", "any"};
    const model_command *commands = commands_of(&result, "a", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(played); i++) {
        assert_int_equal(commands[i].data.type, EAR_COMMAND_PLAY);
        assert_string_equal(commands[i].event->name, played[i]);
    }
    assert_string_equal(((model_signal *)result.model->signals->pdata[0])->name, "ui.back");
    g_auto(reading) unmatched = read_sound(*state, project_with(*state, "signal game.over"));
    commands_of(&unmatched, "a", 0);
    expect_error(*state,
                 "signals: {s: clik}\n"
                 "events: {click: silence}",
                 "did you mean 'click'?");
}

static void expect_line_error(sandbox *box, const char *lines, const char *part) {
    expect_error(box, project_with(box, lines), part);
}

static void a_misspelt_name_is_shown_at_its_column(void **state) {
    expect_line_error(*state, "play clik",
                      "3:14: error: unknown event 'clik'; did you mean 'click'?");
    expect_line_error(*state, "[report, \"stop é fade=1s x\"]", "3:34: error: 'x' does not belong");
    expect_line_error(*state, "stop bus=wrold", "3:18: error: unknown bus 'wrold'");
    expect_line_error(*state, "set mood=clam", "3:18: error: unknown mood value 'clam'");
    expect_line_error(*state, "set thraet=1", "did you mean 'threat'?");
    expect_line_error(*state, "snapshot mneu on", "did you mean 'menu'?");
    expect_line_error(*state, "load forrest", "did you mean 'forest'?");
    expect_line_error(*state, "play click fade=2", "3:25: error:");
}

static void what_a_do_cannot_give_is_refused(void **state) {
    expect_line_error(*state, "move hero 1 2 3", "'move' is for the game");
    expect_line_error(*state, "save slot.bin", "'save' is for the game");
    expect_line_error(*state, "play click on=hero", "3:23: error: a `do` acts on the object");
    expect_line_error(*state, "set threat=high", "takes a number");
    expect_line_error(*state, "set distance=1", "cannot be set");
    expect_line_error(*state, "load language=de", "set language=de");
    expect_line_error(*state, "stop 8", "unknown id 8");
    expect_line_error(*state, "[]", "takes a command");
    expect_line_error(*state, "|\n      report\n      report", "its own item");
}

static void a_comma_in_brackets_needs_quotes(void **state) {
    expect_line_error(*state, "[play click distance=1m,30m]",
                      "as in \"play click distance=1m,30m\"");
    expect_line_error(*state, "[play click distance=1m, 30m as=x, report]", "needs quotes");
    expect_line_error(*state, "[play click as=x,y]", "needs quotes");
    g_auto(reading) result = read_sound(
        *state, project_with(*state, "[\"play click distance=1m,30m\",play click as=x,report]"));
    assert_true(commands_of(&result, "a", 3)->data.far_m == 30);
}

static void a_target_may_be_a_label(void **state) {
    g_auto(reading) known =
        read_sound(*state, project_with(*state, "[stop clack, play click as=clack, stop theme]"));
    assert_string_equal(known.messages, "");
    assert_null(commands_of(&known, "a", 3)->event);
    g_auto(reading) suspect = read_sound(*state, project_with(*state, "[stop clack, pause world]"));
    assert_contains(suspect.messages, "3:15: warning: 'clack' is no event");
    assert_contains(suspect.messages, "write bus=world");
}

static void a_do_cannot_play_itself(void **state) {
    expect_error(*state, "events: {a: {do: play a}}", "a -> a; a `do` cannot play itself");
    expect_error(*state, "events: {a: {event: b}, b: {layers: [{do: music a}]}}", "a -> b -> a");
    expect_error(*state,
                 "signals: {s*: a}\n"
                 "events: {a: {do: signal so}}",
                 "a -> a");
    expect_error(*state,
                 "switches: {s: [u]}\n"
                 "events: {a: {switch: s, cases: {u: silence}, transition: {via: {do: play a}}}}",
                 "a -> a");
    g_auto(reading) result = read_sound(*state, "events: {a: {do: [stop a, load a]}}");
    commands_of(&result, "a", 2);
}

static void a_do_leads_to_100000_commands_at_most(void **state) {
    GString *text = g_string_new("events:\n  e0: silence\n");
    for (int i = 1; i <= 16; i++) {
        g_string_append_printf(text, "  e%d: {do: [play e%d, play e%d]}\n", i, i - 1, i - 1);
    }
    expect_error(*state, sandbox_keep(*state, g_string_free(text, FALSE)),
                 "'e16' leads to more than 100,000 commands");
}

static void a_loop_of_only_commands_is_empty(void **state) {
    expect_error(*state, "events: {a: {do: report, loop: true}}", "loop is empty");
    expect_error(*state, "events: {a: {sequence: [{do: report}], loop: true}}", "loop is empty");
    g_auto(reading) result = read_sound(*state, "events:\n"
                                                "  a: {do: report, loop: true, length: 1s}\n"
                                                "  b: {event: c, loop: true, bars: 1}\n"
                                                "  c: silence");
    assert_int_equal(root_of(&result, "a")->plays, EAR_FOREVER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_line_has_its_names_resolved),
        SANDBOX_TEST(a_signal_becomes_its_play_or_nothing),
        SANDBOX_TEST(a_misspelt_name_is_shown_at_its_column),
        SANDBOX_TEST(what_a_do_cannot_give_is_refused),
        SANDBOX_TEST(a_comma_in_brackets_needs_quotes),
        SANDBOX_TEST(a_target_may_be_a_label),
        SANDBOX_TEST(a_do_cannot_play_itself),
        SANDBOX_TEST(a_do_leads_to_100000_commands_at_most),
        SANDBOX_TEST(a_loop_of_only_commands_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
