/* Distance, direction, cones, Doppler, occlusion and scatter. */
#include "mix/studio.h"

#include <math.h>

#define MIDDLE 0.707107
#define SOUND_M_S 343.0

static rendered render(void **state, const char *properties, const char *lines) {
    return render_scene(studio_open(state), text_of(*state, "events: {e: {%s}}", properties),
                        lines);
}

static double power_at(rendered out, double time_s) {
    return hypot(gain_at(out, time_s, LEFT), gain_at(out, time_s, RIGHT));
}

static void level_falls_as_near_over_distance_and_eases_out_before_far(void **state) {
    const double points[][2] = {{0, 1},  {2, 1}, {8, 0.25}, {80, 0.025}, {92, 0.5 * 2 / 92},
                                {102, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        const char *move =
            text_of(*state, "0s move p 0 %g 0; 9ms end; 0s play e on=p", points[i][0]);
        rendered own = render(state, "file: dot.wav, distance: [2m, 102m]", move);
        rendered given =
            render(state, "file: dot.wav", text_of(*state, "%s distance=2m,102m", move));
        assert_near(gain_at(own, 0, LEFT), points[i][1] * MIDDLE, 1e-5);
        assert_sound_equal(given.audio, own.audio);
    }
}

static void a_sound_keeps_its_power_all_the_way_round_the_listener(void **state) {
    g_autoptr(GString) lines = g_string_new("0s play e on=p; 0.9s end");
    for (int i = 0; i < 16; i++) {
        g_string_append_printf(lines, "; %dms move p %f 0 %f", i * 50, 3 * sin(i * G_PI / 8),
                               -3 * cos(i * G_PI / 8));
    }
    rendered out = render(state, "file: dot.wav, distance: [5m, 50m], pan: 1", lines->str);
    for (int i = 0; i < 16; i++) {
        assert_near(power_at(out, 0.04 + i * 0.05), 1, 1e-4);
    }
    assert_gain(out, 0.04, MIDDLE);
    assert_gain(out, 0.24, 0);
    assert_gain(out, 0.64, 1);
    assert_no_click(out, 1);
}

static void the_ears_turn_with_the_listener(void **state) {
    rendered out = render(state, "file: dot.wav, distance: [5m, 50m]",
                          "0s move p 2 0 0; 0s play e on=p; 0.1s listener 0 0 0 1 0 0;"
                          "0.2s listener 0 0 0 0 0 9; 0.3s listener 0 0 0 0 1 0;"
                          "0.4s listener 0 0 0 0 0 1 up=0,-1,0; 0.5s listener 4 0 0; 0.6s end");
    const double gains[] = {0, MIDDLE, 1, 1, 0, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(gains); i++) {
        assert_gain(out, 0.05 + 0.1 * (double)i, gains[i]);
    }
}

static void pans_add_at_constant_power_and_ignore_the_object(void **state) {
    rendered out = render(state, "pan: 0.75, layers: [{file: dot.wav, pan: -0.25}]",
                          "0s move p -50 0 0; 0s play e on=p; 9ms end");
    assert_gain(out, 0, 0.5);
    assert_near(power_at(out, 0), 1, 1e-4);
    assert_gain(render(state, "file: hum.wav, pan: 1", "0s play e; 9ms end"), 0, 0);
}

static void a_one_shot_stays_where_its_removed_object_was(void **state) {
    rendered out = render(state, "file: dot.wav, distance: [1m, 50m]",
                          "0s move p -4 0 0; 0s play e on=p; 0.1s remove p; 0.2s move p 4 0 0");
    assert_gain(out, 0.9, 0.25);
    assert_story(*state, out, "0 e start, 1000 e finished");
}

static void a_cone_turns_down_and_dulls_what_faces_away(void **state) {
    rendered out = render(state,
                          "file: tone.wav, distance: [9m, 50m], "
                          "cone: {inside: 90deg, outside: 270deg, volume: -12dB, lowpass: 1kHz}",
                          "0s move p 0 0 -3 0.9 0 1; 0s play e on=p; 0.2s move p 0 0 -3 1 0 0;"
                          "0.4s move p 0 0 -3 0 0 -1; 0.6s end");
    assert_near(tone_between(out, 0.1, 0.2).level_db, -6.02, 0.01);
    assert_near(tone_between(out, 0.3, 0.4).level_db, -6.02 - 6, 0.1);
    assert_near(tone_between(out, 0.5, 0.6).level_db, -6.02 - 12 - 3.01, 0.1);
}

static void occlusion_glides_in_and_leaves_what_is_not_3d_alone(void **state) {
    const char *lines = "0s play e on=p; 0.1s occlude p 1; 0.5s occlude p 0; 0.9s end";
    rendered out = render(state, "file: tone.wav, distance: [9m, 50m]", lines);
    assert_between(tone_between(out, 0.17, 0.19).level_db, -6.02 - 8, -6.02 - 4);
    assert_near(tone_between(out, 0.3, 0.5).level_db, -6.02 - 12 - 3.01, 0.1);
    assert_near(tone_between(out, 0.7, 0.9).level_db, -6.02, 0.01);
    assert_near(tone_between(render(state, "file: tone.wav", lines), 0.3, 0.5).level_db, -6.02,
                0.01);
}

static rendered render_siren(void **state, const char *doppler, const char *lines) {
    return render(state,
                  text_of(*state, "file: tone.wav, loop: true, distance: [500m, 900m]%s", doppler),
                  lines);
}

static void doppler_follows_theory_for_the_velocities_that_the_game_gives(void **state) {
    const char *lines =
        "0s move p 0 0 -99 velocity=0,0,30; 0s play e on=p;"
        "0.2s listener 0 0 0 velocity=0,0,-20; 1s move p 0 0 -99 velocity=50,0,0; 2s end";
    rendered out = render_siren(state, ", doppler: true", lines);
    assert_near(tone_between(out, 0.01, 0.2).hz, 1000 * SOUND_M_S / (SOUND_M_S - 30), 0.1);
    assert_near(tone_between(out, 0.8, 1).hz, 1000 * (SOUND_M_S + 20) / (SOUND_M_S - 30), 0.1);
    assert_near(tone_between(out, 1.8, 2).hz, 1000 * (SOUND_M_S + 20) / SOUND_M_S, 0.1);
    assert_near(tone_between(render_siren(state, ", doppler: 2", lines), 0.01, 0.2).hz,
                1000 * SOUND_M_S / (SOUND_M_S - 60), 0.1);
    assert_near(tone_between(render_siren(state, "", lines), 0.8, 1).hz, 1000, 0.01);
}

static void doppler_is_worked_out_from_moves_and_ends_when_they_do(void **state) {
    g_autoptr(GString) lines = g_string_new("0s play e on=p; 3s end");
    for (int i = 0; i < 120; i++) {
        g_string_append_printf(lines, "; %df move p 0 0 %g", i * 800, i * 0.5 - 30);
    }
    rendered out = render_siren(state, ", doppler: true", lines->str);
    assert_near(tone_between(out, 0.7, 0.9).hz, 1000 * SOUND_M_S / (SOUND_M_S - 30), 0.2);
    assert_near(tone_between(out, 1.7, 1.9).hz, 1000 * SOUND_M_S / (SOUND_M_S + 30), 0.2);
    assert_near(tone_between(out, 2.8, 3).hz, 1000, 0.1);
}

static void a_jump_to_another_place_bends_no_pitch(void **state) {
    rendered out = render_siren(state, ", doppler: true",
                                "0s move p 0 0 -9; 0s play e on=p; 0.2s move p 0 0 -400; 0.4s end");
    assert_near(tone_between(out, 0.2, 0.4).hz, 1000, 0.01);
}

/* The same walk with the object moving instead takes no shortcut. */
static void a_listener_that_creeps_closer_hears_a_sound_as_soon_as_it_can(void **state) {
    const char *ranges[] = {"distance: [1m, 2m]", "distance: [1m, 9m]",
                            "volume: {distance: {0m: 0dB, 8m: off}}",
                            "distance: [1m, 50m], volume: {distance: {0m: 0dB, 8m: off}}"};
    g_autoptr(GString) walker = g_string_new("0s listener 10.01 0 0; 0s play e on=p; 2s end");
    g_autoptr(GString) walked = g_string_new("0s move p -10.01 0 0; 0s play e on=p; 2s end");
    for (int i = 1; i < 400; i++) {
        g_string_append_printf(walker, "; %dms listener %g 0 0", i * 5, 10.01 - i * 0.025);
        g_string_append_printf(walked, "; %dms move p %g 0 0", i * 5, i * 0.025 - 10.01);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        const char *properties = text_of(*state, "file: dot.wav, loop: true, %s", ranges[i]);
        rendered out = render(state, properties, walker->str);
        assert_trace(*state, out, "real", "event", "e");
        assert_sound_equal(out.audio, render(state, properties, walked->str).audio);
    }
}

static void a_scatter_places_its_children_on_a_ring_at_its_intervals(void **state) {
    rendered out = render(state,
                          "scatter: [{file: dot.wav, trim: [0s, 50ms]}], every: 100ms, "
                          "radius: [4m, 8m], distance: [1m, 50m]",
                          "0s play e; 4s end");
    int on_the_left = 0;
    for (int i = 0; i < 40; i++) {
        assert_between(power_at(out, i * 0.1), 0.125, 0.25);
        assert_true(power_at(out, i * 0.1 + 0.09) == 0);
        on_the_left += gain_at(out, i * 0.1, LEFT) > gain_at(out, i * 0.1, RIGHT);
    }
    assert_in_range(on_the_left, 10, 30);
}

static void a_scatter_overlaps_and_goes_by_weight_until_it_is_stopped(void **state) {
    rendered out = render(state,
                          "scatter: [{file: left.wav, weight: 9}, right.wav], every: [10ms, 30ms], "
                          "volume: -40dB",
                          "0s play e; 4s report; 4s stop e");
    const char *initials = initials_of(*state, out);
    size_t rights = 0;
    for (const char *letter = initials; *letter; letter++) {
        rights += *letter == 'r';
    }
    assert_in_range(strlen(initials), 180, 220);
    assert_in_range(rights, 8, 35);
    assert_in_range(g_ascii_strtoull(trace_of(*state, out, "report", "real_voices"), NULL, 10), 40,
                    60);
    assert_trace(*state, out, "end", "frame", "192480");
}

static void a_curve_replaces_the_natural_fall_and_event_does_not_take_it(void **state) {
    rendered out = render_scene(
        studio_open(state),
        "parameters: {p: {}}\n"
        "events:\n"
        "  e: {file: dot.wav, volume: {p: {0: -6.0206dB}}, distance: {10m: 0dB, 30m: off}}\n"
        "  endless: {file: dot.wav, distance: {0m: 0dB}}\n"
        "  flat: {event: e}\n",
        "0s move p 10 0 0; 0s play e on=p; 0.1s move p 20 0 0; 0.2s move p 31 0 0;"
        "0.3s play flat on=p; 1.5s move p -5000 0 0; 1.5s play endless on=p; 2s end");
    assert_near(gain_at(out, 0.05, RIGHT), 0.5, 1e-3);
    assert_near(power_at(out, 0.15), 0.25, 1e-3);
    assert_near(power_at(out, 0.25), 0, 1e-3);
    assert_gain(out, 0.5, 0.5 * MIDDLE);
    assert_gain(out, 1.8, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(level_falls_as_near_over_distance_and_eases_out_before_far),
        SANDBOX_TEST(a_sound_keeps_its_power_all_the_way_round_the_listener),
        SANDBOX_TEST(the_ears_turn_with_the_listener),
        SANDBOX_TEST(pans_add_at_constant_power_and_ignore_the_object),
        SANDBOX_TEST(a_one_shot_stays_where_its_removed_object_was),
        SANDBOX_TEST(a_cone_turns_down_and_dulls_what_faces_away),
        SANDBOX_TEST(occlusion_glides_in_and_leaves_what_is_not_3d_alone),
        SANDBOX_TEST(doppler_follows_theory_for_the_velocities_that_the_game_gives),
        SANDBOX_TEST(doppler_is_worked_out_from_moves_and_ends_when_they_do),
        SANDBOX_TEST(a_jump_to_another_place_bends_no_pitch),
        SANDBOX_TEST(a_listener_that_creeps_closer_hears_a_sound_as_soon_as_it_can),
        SANDBOX_TEST(a_scatter_places_its_children_on_a_ring_at_its_intervals),
        SANDBOX_TEST(a_scatter_overlaps_and_goes_by_weight_until_it_is_stopped),
        SANDBOX_TEST(a_curve_replaces_the_natural_fall_and_event_does_not_take_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
