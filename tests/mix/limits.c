/* Which plays have a place: limits, priority and cooldown. */
#include "mix/studio.h"

static rendered render(void **state, const char *sections, const char *lines) {
    return render_scene(studio_open(state), sections, lines);
}

static rendered render_limit(void **state, const char *properties, const char *lines) {
    return render(state, text_of(*state, "events: {e: {file: hum.wav, %s}}", properties), lines);
}

static void each_way_of_stealing_takes_its_own_victim(void **state) {
    const char *lines = "0s play e as=a; 0.1s play e as=b volume=-6dB; 0.2s play e as=c; 0.3s end";
    assert_story(*state, render_limit(state, "limit: 2", lines),
                 "0 a start, 100 b start, 200 c start, 210 a stolen");
    assert_story(*state, render_limit(state, "limit: {count: 2, steal: quietest}", lines),
                 "0 a start, 100 b start, 200 c start, 210 b stolen");
    assert_story(*state, render_limit(state, "limit: {count: 2, steal: none}", lines),
                 "0 a start, 100 b start, 200 c refused:limit");
}

static void a_steal_is_ramped_whatever_the_fade_out(void **state) {
    rendered out = render_limit(state, "limit: 1, fade_out: 1s",
                                "0s play e; 1001f play e volume=off; 0.1s end");
    assert_heard_at(out, 1001,
                    JOIN(*state, faded(*state, sound_steady(*state, RAMP_FRAMES, FLAT_LEVEL), 1, 0),
                         gap(*state, 1000)));
}

static void plays_that_lose_their_place_on_their_first_frame_are_never_heard(void **state) {
    rendered out = render_limit(state, "limit: 1", "0s play e; 0s play e; 0s play e; 0s play e");
    assert_heard(out, sound_steady(*state, SECOND, FLAT_LEVEL));
}

static void a_place_is_free_on_the_frame_that_a_play_ends_or_is_stopped(void **state) {
    rendered out =
        render_limit(state, "limit: {count: 1, steal: none}",
                     "0s play e as=a; 1s play e as=b; 1.5s stop b fade=1s; 1.5s play e as=c");
    assert_trace(*state, out, "start", "name", "a b c");
}

static void each_object_has_its_own_count(void **state) {
    rendered out = render_limit(state, "limit: {count: 1, per: object}",
                                "0s play e on=p as=a; 0s play e on=q as=b; 0s play e as=c;"
                                "0.1s play e on=q as=d; 0.2s play e as=f; 0.3s end");
    assert_trace(*state, out, "end", "name", "b c");
}

static const char BUSES[] = "buses: {sfx: {limit: 2}, guns: {parent: sfx}}\n"
                            "events:\n"
                            "  shot: {file: hum.wav, bus: guns, limit: 1}\n"
                            "  step: {file: hum.wav, bus: sfx}\n"
                            "  dust: {file: hum.wav, bus: sfx, priority: 10}\n"
                            "  boss: {file: hum.wav, bus: guns, priority: 90}\n"
                            "  deep: {sequence: [{file: hum.wav, bus: guns}]}\n"
                            "  act: {bus: sfx, do: [report]}\n";

static void one_victim_makes_room_under_an_event_and_its_buses(void **state) {
    rendered out = render(state, BUSES,
                          "0s play step; 0.1s play shot as=a; 0.2s play shot as=b;"
                          "0.3s play deep; 0.4s end");
    assert_trace(*state, out, "end", "event", "shot step");
}

static void the_lowest_priority_goes_first_and_none_steals_from_a_higher(void **state) {
    rendered out = render(state, BUSES,
                          "0s play step; 0.1s play dust; 0.2s play boss; 0.3s play dust;"
                          "0.4s play boss; 0.5s play shot; 0.6s end");
    assert_story(
        *state, out,
        "0 step start, 100 dust start, 200 boss start, 210 dust stolen, 300 dust refused:limit, "
        "400 boss start, 410 step stolen, 500 shot refused:limit");
}

static void an_event_that_only_acts_takes_no_place_on_a_bus(void **state) {
    rendered out = render(state, BUSES, "0s play step; 0s play step; 0.1s play act; 0.2s end");
    assert_story(*state, out, "0 step start, 0 step start, 100 act finished");
}

static void nothing_is_stolen_for_a_play_that_another_limit_refuses(void **state) {
    rendered out =
        render(state,
               "buses: {sfx: {limit: {count: 1, per: object, steal: none}}}\n"
               "events: {e: {file: hum.wav, bus: sfx, limit: 1}, f: {file: hum.wav, bus: sfx}}",
               "0s play e on=p; 0s play f on=q; 0.1s play e on=q; 0.2s end");
    assert_story(*state, out, "0 e start, 0 f start, 100 e refused:limit");
}

static void a_3d_play_never_steals_from_a_louder_one(void **state) {
    rendered out =
        render_limit(state, "limit: 1, distance: [1m, 100m]",
                     "0s move p 5 0 0; 0s move q 9 0 0; 0s play e on=p as=a;"
                     "0.1s play e on=q as=b; 0.2s move p 10 0 0; 0.2s play e on=q as=c; 0.3s end");
    assert_story(*state, out, "0 a start, 100 b refused:limit, 200 c start, 210 a stolen");
}

static void a_loop_that_loses_its_place_waits_and_comes_back_in_time(void **state) {
    rendered out = render(
        state,
        "buses: {sfx: {limit: 1}}\n"
        "events: {wind: {file: hiss.wav, loop: true, bus: sfx}, e: {file: hum.wav, bus: sfx}}",
        "0s play wind; 0.25s play e; 0.5s report; 2s end");
    assert_story(
        *state, out,
        "0 wind start, 250 e start, 250 wind virtual:limit, 1250 e finished, 1250 wind real");
    assert_trace(*state, out, "report", "virtual_voices", "1");
    assert_gain(out, 0.5, 1);
    assert_sound_equal(between(out, 1.5, 2),
                       sound_part(sound_noise(*state, SECOND, 1), SECOND / 2, SECOND));
}

static void a_loop_with_no_place_takes_the_next_unless_it_is_paused_or_stopped(void **state) {
    rendered out =
        render_limit(state, "loop: true, limit: {count: 1, steal: none}",
                     "0s play e as=a; 0s play e as=b; 0s play e as=c; 0.1s stop b; 0.1s pause c;"
                     "0.2s stop a; 0.3s resume c; 0.4s end");
    assert_contains(story_of(*state, out),
                    "0 c virtual:limit, 100 b stopped, 210 a stopped, 300 c real");
    assert_gain(out, 0.35, 1);
}

static void the_places_follow_the_listener_from_loop_to_loop_without_flutter(void **state) {
    g_autoptr(GString) lines =
        g_string_new("0s move q 20 0 0; 0s play e on=p as=a; 0s play e on=q as=b;"
                     "3s listener 19 0 0; 4s end");
    for (int i = 1; i < 20; i++) {
        g_string_append_printf(lines, "; %d00ms listener %d 0 0", i, i % 2 ? 9 : 11);
    }
    rendered out = render_limit(state, "loop: true, limit: 1, distance: [1m, 100m]", lines->str);
    assert_story(*state, out,
                 "0 a start, 0 b start, 0 b virtual:limit, 3000 b real, 3000 a virtual:limit");
}

static void a_cooldown_counts_from_the_last_play_on_that_object_that_was_not_refused(void **state) {
    rendered out = render_limit(state, "cooldown: 100ms",
                                "0s play e on=p; 0s play e on=p; 0s play e on=q; 4799f play e on=p;"
                                "4800f play e on=p; 0.15s play e; 0.2s end");
    assert_trace(*state, out, "start", "frame", "0 0 4800 7200");
    assert_trace(*state, out, "refused", "reason", "cooldown cooldown");
}

static void a_loop_with_gaps_keeps_its_place_from_a_farther_one(void **state) {
    const char *kinds[] = {"sequence: [hum.wav, {silence: 3s}], loop: true",
                           "scatter: [hum.wav], every: 4s, radius: [0m, 20m]"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        rendered out = render(
            state, text_of(*state, "events: {e: {%s, limit: 1, distance: [1m, 90m]}}", kinds[i]),
            "0s move q 30 0 0; 0s play e on=p as=a; 1.5s play e on=q as=b; 20s end");
        assert_trace(*state, out, "virtual", "name", "b");
        assert_trace(*state, out, "real", "name", "");
    }
}

static void a_play_that_begins_with_silence_counts_on_the_bus_of_its_sounds(void **state) {
    rendered out = render(state,
                          "buses: {one: {limit: {count: 1, steal: none}}}\n"
                          "events: {e: {sequence: [{silence: 2s}, {file: hum.wav, bus: one}]}}",
                          "0s play e as=a; 0.5s play e as=b");
    assert_story(*state, out, "500 b refused:limit, 2000 a start, 3000 a finished");
}

static void a_play_counts_on_the_bus_of_each_of_its_parts(void **state) {
    static const char *const shapes[] = {
        "layers: [{file: hum.wav, bus: sfx}, {file: hum.wav, bus: voice}]",
        "sequence: [{file: hum.wav, bus: sfx}, {silence: 5s}, {file: hum.wav, bus: voice}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const char *project = text_of(*state,
                                      "buses: {sfx: {}, voice: {limit: {count: 1, steal: none}}}\n"
                                      "events: {line: {file: hum.wav, bus: voice}, both: {%s}}",
                                      shapes[i]);
        assert_story(*state, render(state, project, "0s play line; 0.1s play both; 0.2s end"),
                     "0 line start, 100 both refused:limit");
        assert_contains(story_of(*state, render(state, project, "0s play both; 0.1s play line")),
                        "100 line refused:limit");
    }
}

static void a_play_does_not_count_on_the_bus_of_a_case_that_it_did_not_take(void **state) {
    rendered out = render(state,
                          "switches: {s: {values: [x, y], default: x}}\n"
                          "buses: {voice: {limit: {count: 1, steal: none}}}\n"
                          "events: {line: {file: hum.wav, bus: voice},\n"
                          "  e: {switch: s, cases: {x: hum.wav, y: {event: line}}}}",
                          "0s play line; 0.1s play e; 0.2s end");
    assert_story(*state, out, "0 line start, 100 e start");
}

static void parts_on_two_buses_take_one_place_on_the_bus_above(void **state) {
    rendered out = render(state,
                          "buses: {all: {limit: 2}, a: {parent: all}, b: {parent: all, limit: 1}}\n"
                          "events: {a: {file: hum.wav, bus: a}, b: {file: hum.wav, bus: b},\n"
                          "  both: {layers: [{event: a}, {event: b}]}}",
                          "0s play a; 0s play b; 0.1s play both; 0.2s end");
    assert_story(*state, out, "0 a start, 0 b start, 100 both start, 100 both start, 110 b stolen");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_way_of_stealing_takes_its_own_victim),
        SANDBOX_TEST(a_steal_is_ramped_whatever_the_fade_out),
        SANDBOX_TEST(plays_that_lose_their_place_on_their_first_frame_are_never_heard),
        SANDBOX_TEST(a_place_is_free_on_the_frame_that_a_play_ends_or_is_stopped),
        SANDBOX_TEST(each_object_has_its_own_count),
        SANDBOX_TEST(one_victim_makes_room_under_an_event_and_its_buses),
        SANDBOX_TEST(the_lowest_priority_goes_first_and_none_steals_from_a_higher),
        SANDBOX_TEST(an_event_that_only_acts_takes_no_place_on_a_bus),
        SANDBOX_TEST(nothing_is_stolen_for_a_play_that_another_limit_refuses),
        SANDBOX_TEST(a_3d_play_never_steals_from_a_louder_one),
        SANDBOX_TEST(a_loop_that_loses_its_place_waits_and_comes_back_in_time),
        SANDBOX_TEST(a_loop_with_no_place_takes_the_next_unless_it_is_paused_or_stopped),
        SANDBOX_TEST(the_places_follow_the_listener_from_loop_to_loop_without_flutter),
        SANDBOX_TEST(a_cooldown_counts_from_the_last_play_on_that_object_that_was_not_refused),
        SANDBOX_TEST(a_loop_with_gaps_keeps_its_place_from_a_farther_one),
        SANDBOX_TEST(a_play_that_begins_with_silence_counts_on_the_bus_of_its_sounds),
        SANDBOX_TEST(a_play_counts_on_the_bus_of_each_of_its_parts),
        SANDBOX_TEST(a_play_does_not_count_on_the_bus_of_a_case_that_it_did_not_take),
        SANDBOX_TEST(parts_on_two_buses_take_one_place_on_the_bus_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
