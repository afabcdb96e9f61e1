/* Which plays a command reaches, and the limits on how many there are. */
#include "playback/stage.h"

#define PROJECT                                                                                    \
    "buses: {sfx: {}, world: {parent: sfx}, ui: {}}\n"                                             \
    "events:\n"                                                                                    \
    "  wind: {file: hiss.wav, bus: world}\n"                                                       \
    "  bang: {file: hiss.wav, bus: sfx}\n"                                                         \
    "  tick: {file: hiss.wav, bus: ui}\n"                                                          \
    "  hum: {sequence: [a.wav, {file: b.wav, loop: true}]}\n"

/* The handles of those among four plays that the command stops. */
static const char *stopped_by(sandbox *box, const char *command) {
    rendered out =
        render_scene(box, PROJECT,
                     text_of(box,
                             "0f play wind on=p as=n; 1f play wind on=q; 2f play bang on=p;"
                             "3f play tick as=n; 100f %s",
                             command));
    g_auto(GStrv) handles = g_strsplit(trace_of(box, out, "end", "handle"), " ", -1);
    g_auto(GStrv) reasons = g_strsplit(trace_of(box, out, "end", "reason"), " ", -1);
    assert_int_equal(g_strv_length(handles), 4);
    const char *stopped = "";
    for (size_t i = 0; handles[i]; i++) {
        stopped =
            text_of(box, "%s%s", stopped, g_str_equal(reasons[i], "stopped") ? handles[i] : "");
    }
    return stopped;
}

static void a_target_is_a_name_an_event_a_bus_or_an_object(void **state) {
    sandbox *box = stage_new(state).box;
    assert_string_equal(stopped_by(box, "stop n"), "14");
    assert_string_equal(stopped_by(box, "stop wind"), "12");
    assert_string_equal(stopped_by(box, "stop bus=world"), "12");
    assert_string_equal(stopped_by(box, "stop bus=sfx"), "123");
    assert_string_equal(stopped_by(box, "stop bus=master"), "1234");
    assert_string_equal(stopped_by(box, "stop on=p"), "13");
    assert_string_equal(stopped_by(box, "stop hum"), "");
}

static void an_object_narrows_a_target(void **state) {
    sandbox *box = stage_new(state).box;
    assert_string_equal(stopped_by(box, "stop wind on=q"), "2");
    assert_string_equal(stopped_by(box, "stop n on=p"), "1");
    assert_string_equal(stopped_by(box, "stop bus=world on=p"), "1");
}

static void pauses_nest_and_a_spare_resume_is_not_saved_up(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(s.box, PROJECT,
                                "0f play wind; 5f resume wind; 100f pause wind; 200f pause wind;"
                                "300f resume wind; 1100f resume wind");
    assert_trace(s.box, out, "end", "frame", "10600");
}

static void a_play_waits_for_its_own_pause_and_those_of_the_buses_above(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(s.box, PROJECT,
                                "0f play wind; 0f play bang; 0f play tick; 100f pause bus=sfx;"
                                "200f pause bus=world; 200f pause bus=world; 300f pause wind;"
                                "1100f resume bus=sfx; 1200f resume wind; 1300f resume bus=world;"
                                "2100f resume bus=world");
    assert_trace(s.box, out, "end", "event", "tick bang wind");
    assert_trace(s.box, out, "end", "frame", "9600 10600 11600");
}

static void a_play_on_a_paused_bus_waits_and_then_starts_whole(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(
        s.box, PROJECT, "0f pause bus=sfx; 10f play wind; 20f report; 20001f resume bus=sfx");
    assert_sound_equal(out.audio, JOIN(s.box, gap(s.box, 20001), s.hiss));
    assert_trace(s.box, out, "start", "frame", "20001");
    assert_trace(s.box, out, "report", "playing", "[]");
}

static void a_pause_does_not_hold_up_the_ramp_of_a_stop(void **state) {
    stage s = stage_new(state);
    static const char *const targets[] = {"wind", "bus=sfx"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        rendered out = render_scene(s.box, PROJECT,
                                    text_of(s.box,
                                            "0f play wind; 100f stop wind; 100f pause %s;"
                                            "2000f resume %s; 3000f end",
                                            targets[i], targets[i]));
        assert_trace(s.box, out, "end", "frame", "580");
        assert_heard_at(out, 580, gap(s.box, 2420));
    }
}

static void remove_stops_an_objects_loops_and_lets_its_one_shots_finish(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(s.box, PROJECT,
                                "0f play hum on=o; 0f play bang on=o; 0f play hum on=other;"
                                "100f remove o; 12000f end");
    assert_trace(s.box, out, "end", "handle", "1 2");
    assert_trace(s.box, out, "end", "frame", "580 9600");
    assert_trace(s.box, out, "end", "reason", "stopped finished");
}

static void remove_unsets_an_objects_values(void **state) {
    stage s = stage_new(state);
    rendered out = render_node(s.box, "{switch: s, cases: {x: a.wav, other: b.wav}}",
                               "0f set s=x on=o; 0f play e on=o; 5f remove o; 5f play e on=o");
    assert_string_equal(initials_of(s.box, out), "ab");
}

static void a_play_past_instances_is_refused_until_one_ends(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(s.box, "settings: {instances: 2}\nevents: {e: a.wav}",
                                "0f play e; 1f play e; 999f play e; 1000f play e");
    assert_trace(s.box, out, "refused", "frame", "999");
    assert_trace(s.box, out, "refused", "reason", "instances");
    assert_trace(s.box, out, "end", "frame", "1000 1001 2000");
}

static void past_voices_the_quietest_keeps_time_unheard(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(s.box,
                                "settings: {voices: 1}\n"
                                "events: {soft: {file: hiss.wav, volume: -6.0206dB}, loud: c.wav}",
                                "0f play soft; 1000f play loud; 1500f report");
    sound soft = faded(s.box, s.hiss, 0.5, 0.5);
    assert_heard(out, JOIN(s.box, sound_part(soft, 0, 1000),
                           mixed(s.box, s.c, faded(s.box, sound_part(soft, 1000, 1480), 1, 0)),
                           faded(s.box, sound_part(soft, 2300, 2780), 0, 1),
                           sound_part(soft, 2780, 9600)));
    assert_trace(s.box, out, "report", "real_voices", "1");
    assert_trace(s.box, out, "report", "virtual_voices", "1");
}

static void a_sequence_keeps_its_voice_across_its_seams(void **state) {
    stage s = stage_new(state);
    rendered out = render_scene(s.box,
                                "settings: {voices: 1}\n"
                                "events: {e: {sequence: [a.wav, b.wav, c.wav]}, rival: flat.wav}",
                                "0f play e; 10f play rival");
    assert_heard_at(out, 0, JOIN(s.box, s.a, s.b, s.c));
}

static void a_virtual_layer_is_not_heard_at_its_seams(void **state) {
    stage s = stage_new(state);
    rendered out =
        render_scene(s.box,
                     "settings: {voices: 1}\n"
                     "events: {e: {layers: [hiss.wav, {sequence: [a.wav, b.wav], volume: -12dB}]}}",
                     "0f play e");
    assert_sound_equal(out.audio, s.hiss);
}

static void a_one_shot_keeps_the_values_of_its_removed_object(void **state) {
    sandbox *box = stage_new(state).box;
    const char *lines = "0f set s=x; 0f set s=y on=o; 0f play e on=o; 5f remove o";
    const char *pick = "{switch: s, cases: {x: a.wav, y: b.wav, z: {file: c.wav, loop: true}}}";
    rendered out = render_node(box, text_of(box, "{sequence: [flat.wav, %s]}", pick), lines);
    assert_string_equal(initials_of(box, out), "fb");

    out =
        render_node(box, text_of(box, "{sequence: [flat.wav, {do: [set s=x]}, %s]}", pick), lines);
    assert_string_equal(initials_of(box, out), "fa");
}

static void a_loop_that_a_removed_objects_one_shot_comes_to_is_stopped(void **state) {
    sandbox *box = stage_new(state).box;
    rendered out = render_node(
        box, "{sequence: [flat.wav, {switch: s, cases: {x: a.wav, y: {file: c.wav, loop: true}}}]}",
        "0f set s=x; 0f play e on=o; 5f remove o; 10f set s=y; 1s end");
    assert_trace(box, out, "end", "reason", "stopped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_target_is_a_name_an_event_a_bus_or_an_object),
        SANDBOX_TEST(an_object_narrows_a_target),
        SANDBOX_TEST(pauses_nest_and_a_spare_resume_is_not_saved_up),
        SANDBOX_TEST(a_play_waits_for_its_own_pause_and_those_of_the_buses_above),
        SANDBOX_TEST(a_play_on_a_paused_bus_waits_and_then_starts_whole),
        SANDBOX_TEST(a_pause_does_not_hold_up_the_ramp_of_a_stop),
        SANDBOX_TEST(remove_stops_an_objects_loops_and_lets_its_one_shots_finish),
        SANDBOX_TEST(remove_unsets_an_objects_values),
        SANDBOX_TEST(a_play_past_instances_is_refused_until_one_ends),
        SANDBOX_TEST(past_voices_the_quietest_keeps_time_unheard),
        SANDBOX_TEST(a_sequence_keeps_its_voice_across_its_seams),
        SANDBOX_TEST(a_virtual_layer_is_not_heard_at_its_seams),
        SANDBOX_TEST(a_one_shot_keeps_the_values_of_its_removed_object),
        SANDBOX_TEST(a_loop_that_a_removed_objects_one_shot_comes_to_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
