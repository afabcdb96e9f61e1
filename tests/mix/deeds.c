/* `do` and signals. */
#include "mix/studio.h"

static rendered render(void **state, const char *events, const char *lines) {
    sandbox *box = studio_open(state);
    return render_scene(box,
                        text_of(box,
                                "switches: {s: [x, y]}\n"
                                "buses: {world: {}}\n"
                                "signals: {menu.open: a, menu.*: b, '*': c, 'menu.*.back': e}\n"
                                "events: {a: hum.wav, b: hum.wav, c: hum.wav,\n"
                                "  hum: {file: hum.wav, loop: true, bus: world},\n"
                                "  pick: {switch: s, cases: {x: left.wav, y: right.wav}}, %s}\n",
                                events),
                        lines);
}

static void commands_go_in_order_with_a_nested_do_in_its_place(void **state) {
    rendered out = render(state,
                          "e: {do: [play a, play inner, play pick, play c]},"
                          "inner: {do: [play b, set s=y]}",
                          "7f play e; 7f play hum; 7f set s=x; 9f end");
    assert_trace(*state, out, "start", "event", "a b pick c hum");
    assert_trace(*state, out, "start", "frame", "7 7 7 7 7");
    assert_contains(trace_of(*state, out, "start", "file"), "right.wav");
    assert_trace(*state, out, "end", "reason", "finished finished");
}

static void those_that_fall_due_on_one_frame_keep_their_order(void **state) {
    rendered out =
        render(state,
               "e: {delay: 100f, sequence: [&a {do: [play a]}, *a, *a, *a, *a, *a, *a, *a,"
               "{do: [play b]}]}, f: {delay: 100f, do: [play c]}",
               "0s play e; 1000f play f; 1000f play f as=x; 1000f play f as=y; 2000f end");
    assert_trace(*state, out, "start", "event", "a a a a a a a a b c c c");
    assert_true(g_str_has_suffix(trace_of(*state, out, "start", "name"), "- x y"));
}

static void a_crowd_on_one_frame_loses_no_command(void **state) {
    g_autoptr(GString) lines = g_string_new("0.2s report; 0.2s end");
    for (int i = 0; i < 700; i++) {
        g_string_append_printf(lines, "; 0s play hum on=o%d; 0s play e on=o%d", i, i);
    }
    rendered out = render(state, "e: {delay: 100ms, do: [stop hum]}", lines->str);
    assert_trace(*state, out, "skipped", "event", "");
    assert_trace(*state, out, "report", "playing", "[]");
}

static void on_an_object_they_act_on_it_unless_they_say_global(void **state) {
    const char *lines = "0s set s=x; 0s play hum on=p; 0s play hum on=q; 0.1s play e on=p;"
                        "0.2s play pick on=p; 0.2s play pick on=q; 0.3s end";
    rendered own = render(state, "e: {do: [stop hum, set s=y, play a]}", lines);
    assert_trace(*state, own, "end", "object", "p p");
    assert_trace(*state, own, "start", "object", "p q p p q");
    assert_true(g_str_has_suffix(trace_of(*state, own, "start", "file"), "right.wav left.wav"));
    rendered all =
        render(state, "e: {do: [stop hum on=global, set s=y on=global, play a on=global]}", lines);
    assert_trace(*state, all, "end", "object", "p p q");
    assert_trace(*state, all, "start", "object", "p q - p q");
    assert_true(g_str_has_suffix(trace_of(*state, all, "start", "file"), "right.wav right.wav"));
}

static void in_a_sequence_it_acts_on_its_turn_and_leaves_no_gap(void **state) {
    rendered out =
        render(state, "e: {sequence: [left.wav, {do: [play f]}, left.wav]}, f: right.wav",
               "0s play e; 0.5s pause e; 0.75s resume e");
    assert_trace(*state, out, "start", "frame", "0 60000 60000");
    assert_gain(out, 1.24999, 1);
    assert_gain(out, 1.25, 1);
}

static void a_switch_after_it_reads_what_it_has_set(void **state) {
    rendered out = render(
        state, "e: {sequence: [{do: [set s=x]}, {event: pick}, {do: [set s=y]}, {event: pick}]}",
        "0s play e on=p");
    assert_trace(*state, out, "start", "file", "left.wav right.wav");
    assert_story(*state, out, "0 e start, 1000 e start, 2000 e finished");
}

static void one_that_is_stopped_or_sought_past_does_not_act(void **state) {
    const char *events = "e: {sequence: [left.wav, {do: [play a]}, left.wav]}";
    assert_trace(*state, render(state, events, "0s play e; 0.9s stop e fade=1s"), "start", "event",
                 "e e");
    assert_trace(*state, render(state, events, "0s play e; 0.5s seek e 1.5s"), "start", "event",
                 "e e");
}

static void a_paused_bus_holds_one_that_names_it_but_not_one_that_names_none(void **state) {
    rendered out = render(state, "e: {do: [resume bus=master]}, f: {bus: world, do: [play a]}",
                          "0s pause bus=master; 0s play f; 0.1s play b; 0.2s play e; 0.3s end");
    assert_story(*state, out, "200 e finished, 200 b start, 200 f finished, 200 a start");
}

static void what_it_starts_is_stopped_by_its_name(void **state) {
    rendered out = render(state, "e: {do: [play a, play b as=own]}",
                          "0s play e as=x; 0.1s stop x; 0.2s stop own");
    assert_story(*state, out,
                 "0 x finished, 0 x start, 0 own start, 110 x stopped, 210 own stopped");
}

static void on_a_removed_object_its_one_shots_still_play_but_not_its_loops(void **state) {
    rendered out = render(state, "e: {delay: 100ms, do: [play a, play hum, play b]}",
                          "0s play e on=shell; 0s remove shell");
    assert_story(*state, out,
                 "100 e finished, 100 a start, 100 hum refused:unknown, 100 b start, "
                 "1100 a finished, 1100 b finished");
}

static void one_that_seeks_back_to_itself_is_cut_short(void **state) {
    rendered out = render(state, "e: {layers: [hum.wav, {do: [seek e 0s]}]}", "0s play e");
    assert_trace(*state, out, "skipped", "event", "e");
    assert_trace(*state, out, "end", "frame", "48000");
}

static void a_signal_takes_its_exact_name_or_else_the_closest_pattern(void **state) {
    rendered out = render(state, "e: hum.wav",
                          "0s signal menu.open on=p; 0s signal menu.shut; 0s signal menu.a.back;"
                          "0s signal other; 1ms end");
    assert_trace(*state, out, "start", "event", "a b e c");
    assert_trace(*state, out, "start", "object", "p - - -");
}

static void a_do_stops_and_resumes_while_the_pool_of_plays_is_full(void **state) {
    rendered out =
        render_scene(studio_open(state),
                     "settings: {instances: 1}\n"
                     "events: {hum: hum.wav, wake: {do: [resume hum]}, hush: {do: [stop hum]}}",
                     "0s play hum; 0.1s pause hum; 0.2s play wake; 0.4s play hush");
    assert_story(*state, out, "0 hum start, 200 wake finished, 400 hush finished, 410 hum stopped");
}

static void one_with_a_delay_a_bus_or_a_sync_acts_on_time_while_the_pool_is_full(void **state) {
    static const char *const forms[][2] = {
        {"delay: 100ms, do: [stop hum]", "310 hum stopped"},
        {"sequence: [{silence: 50ms}, {do: [stop hum]}]", "260 hum stopped"},
        {"bus: master, cooldown: 1s, do: [stop hum]", "210 hum stopped"},
        {"sync: bar, do: [stop hum]", "210 hum stopped"}};
    sandbox *box = studio_open(state);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const char *project =
            text_of(box, "settings: {instances: 1}\nevents: {hum: hum.wav, e: {%s}}", forms[i][0]);
        assert_contains(story_of(box, render_scene(box, project, "0s play hum; 0.2s play e")),
                        forms[i][1]);
    }
}

static void one_that_finds_no_place_at_all_gives_its_stops_at_once(void **state) {
    g_autoptr(GString) lines = g_string_new("0s play hum; 0.2s play e; 0.3s end");
    for (int i = 0; i < 100; i++) {
        g_string_append(lines, "; 0s play idle");
    }
    sandbox *box = studio_open(state);
    rendered out = render_scene(box,
                                "settings: {instances: 1}\n"
                                "events: {hum: hum.wav, idle: {delay: 9s, do: [report]},\n"
                                "  e: {sequence: [{silence: 50ms}, {do: [report, stop hum]}]}}",
                                lines->str);
    assert_contains(story_of(box, out), "200 e refused:instances, 210 hum stopped");
    assert_trace(box, out, "report", "frame", "");
}

static void with_others_it_spares_its_own_play_and_holds_no_later_one(void **state) {
    sandbox *box = studio_open(state);
    rendered out = render_scene(
        box,
        "events:\n"
        "  hum: hum.wav\n"
        "  alone: {layers: [{do: stop bus=master, others: true}, hum.wav]}\n"
        "  hold: {do: pause bus=master, others: true}\n",
        "0s play hum as=a; 0.1s play alone; 0.2s play hold; 0.3s play hum as=b; 2s end");
    assert_story(box, out,
                 "0 a start, 100 alone start, 110 a stopped, 200 hold finished, 300 b start, 1300 "
                 "b finished");
}

static void a_stop_beside_a_sound_that_finds_no_room_still_acts(void **state) {
    static const char *const settings[] = {"instances: 1", "memory: 250kB"};
    sandbox *box = studio_open(state);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *project =
            text_of(box,
                    "settings: {%s}\n"
                    "events: {hum: hum.wav, e: {layers: [hiss.wav, {do: [stop hum]}]}}",
                    settings[i]);
        const char *story = story_of(box, render_scene(box, project, "0s play hum; 0.2s play e"));
        assert_contains(story, "200 e refused");
        assert_contains(story, "210 hum stopped");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(commands_go_in_order_with_a_nested_do_in_its_place),
        SANDBOX_TEST(those_that_fall_due_on_one_frame_keep_their_order),
        SANDBOX_TEST(a_crowd_on_one_frame_loses_no_command),
        SANDBOX_TEST(on_an_object_they_act_on_it_unless_they_say_global),
        SANDBOX_TEST(in_a_sequence_it_acts_on_its_turn_and_leaves_no_gap),
        SANDBOX_TEST(a_switch_after_it_reads_what_it_has_set),
        SANDBOX_TEST(one_that_is_stopped_or_sought_past_does_not_act),
        SANDBOX_TEST(a_paused_bus_holds_one_that_names_it_but_not_one_that_names_none),
        SANDBOX_TEST(what_it_starts_is_stopped_by_its_name),
        SANDBOX_TEST(on_a_removed_object_its_one_shots_still_play_but_not_its_loops),
        SANDBOX_TEST(one_that_seeks_back_to_itself_is_cut_short),
        SANDBOX_TEST(a_signal_takes_its_exact_name_or_else_the_closest_pattern),
        SANDBOX_TEST(a_do_stops_and_resumes_while_the_pool_of_plays_is_full),
        SANDBOX_TEST(one_with_a_delay_a_bus_or_a_sync_acts_on_time_while_the_pool_is_full),
        SANDBOX_TEST(one_that_finds_no_place_at_all_gives_its_stops_at_once),
        SANDBOX_TEST(with_others_it_spares_its_own_play_and_holds_no_later_one),
        SANDBOX_TEST(a_stop_beside_a_sound_that_finds_no_room_still_acts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
