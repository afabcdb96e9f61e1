/* Parameters, the curves that follow them, and the shapes of curves and fades. */
#include "mix/studio.h"

#include <math.h>

/* `x` jumps, `slow` glides for a second, and the event `e` loops the file with these properties. */
static rendered render_loop(sandbox *box, const char *properties, const char *lines) {
    return render_scene(box,
                        text_of(box,
                                "parameters: {x: [0, 1], y: [0, 1], slow: {glide: 1s},\n"
                                "             rpm: {range: [500, 8000], default: 3000}}\n"
                                "events: {e: {loop: true, %s}}\n",
                                properties),
                        lines);
}

static void an_objects_own_value_wins_over_the_global_one_until_it_is_unset(void **state) {
    rendered out = render_loop(studio_open(state), "file: hum.wav, volume: {x: {0: off, 1: 0dB}}",
                               "0s play e on=car; 0.1s set x=0.5; 0.2s set x=0.25 on=car;"
                               "0.3s set x=7; 0.3s set x=0 on=bike; 0.4s unset x on=car;"
                               "0.5s unset x; 0.6s end");
    const double gains[] = {0, 0.5, 0.25, 0.25, 1, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(gains); i++) {
        assert_gain(out, 0.05 + 0.1 * (double)i, gains[i]);
    }
    assert_no_click(out, 0);
}

static void a_glide_is_a_straight_line_and_a_new_one_takes_over(void **state) {
    rendered out =
        render_loop(studio_open(state), "file: hum.wav, volume: {slow: {0: off, 1: 0dB}}",
                    "0s play e on=car; 1s set slow=1 on=car; 1.5s set slow=0 on=car; 3s end");
    assert_moving_gain(out, 1.25, 0.25);
    assert_moving_gain(out, 1.5, 0.5);
    assert_moving_gain(out, 2, 0.25);
    assert_gain(out, 2.6, 0);
}

static void a_value_set_before_the_play_does_not_glide_but_its_unset_does(void **state) {
    rendered out =
        render_loop(studio_open(state), "file: hum.wav, volume: {slow: {0: off, 1: 0dB}}",
                    "0s set slow=1 on=car; 0s play e on=car; 1s unset slow on=car;"
                    "2.5s set slow=1; 4s end");
    assert_gain(out, 0, 1);
    assert_moving_gain(out, 1.5, 0.5);
    assert_gain(out, 2.2, 0);
    assert_moving_gain(out, 3, 0.5);
}

static void a_curve_is_level_beyond_its_points_and_several_add(void **state) {
    rendered out =
        render_loop(studio_open(state),
                    "volume: {y: {0: 0dB, 1: -3dB}}, layers: [{file: hum.wav, "
                    "volume: {x: {0.2: -12dB, 0.5: 0dB, 0.8: -6dB}, y: {0: 0dB, 1: -2dB}}}]",
                    "0s play e; 0.1s set x=0.5; 0.2s set x=1; 0.3s set y=1; 0.4s end");
    assert_gain_db(out, 0.05, -12);
    assert_gain_db(out, 0.15, 0);
    assert_gain_db(out, 0.25, -6);
    assert_gain_db(out, 0.35, -11);
}

/* Where each shape is a quarter of the way up from silence. Decibels are good for the top 60. */
static const struct {
    const char *name;
    double quarter;
} SHAPES[] = {{"linear", 0.25}, {"power", 0.382683}, {"smooth", 0.15625}, {"decibels", 0.004625}};

static void a_curve_takes_each_shape(void **state) {
    sandbox *box = studio_open(state);
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
        const char *properties =
            text_of(box, "file: hum.wav, volume: {x: {0: off, 1: 0dB}, shape: %s}", SHAPES[i].name);
        assert_gain(render_loop(box, properties, "0s set x=0.25; 0s play e; 9ms end"), 0,
                    SHAPES[i].quarter);
    }
}

static void two_power_curves_that_cross_keep_their_power(void **state) {
    rendered out =
        render_loop(studio_open(state),
                    "layers: [{file: left.wav, volume: {slow: {0: 0dB, 1: off}, shape: power}},"
                    "{file: right.wav, volume: {slow: {0: off, 1: 0dB}, shape: power}}]",
                    "0s play e; 0s set slow=1; 1s end");
    for (int tenth = 1; tenth < 10; tenth++) {
        assert_near(hypot(gain_at(out, tenth * 0.1, LEFT), gain_at(out, tenth * 0.1, RIGHT)), 1,
                    0.005);
    }
}

static void a_fade_takes_the_shape_of_its_command_or_else_of_its_node(void **state) {
    sandbox *box = studio_open(state);
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
        const char *name = SHAPES[i].name;
        rendered own = render_loop(
            box,
            text_of(box, "sequence: [hum.wav], fade_in: 400ms, fade_out: 400ms, fade_shape: %s",
                    name),
            "0s play e; 0.5s stop e");
        rendered named = render_loop(
            box, "file: hum.wav, fade_shape: smooth",
            text_of(box, "0s play e fade=400ms shape=%s; 0.5s stop e fade=400ms shape=%s", name,
                    name));
        assert_gain(own, 0.1, SHAPES[i].quarter);
        assert_gain(own, 0.8, SHAPES[i].quarter);
        assert_sound_near(named.audio, own.audio, 1e-5);
    }
}

static void a_new_fade_takes_over_from_where_the_last_has_got_to(void **state) {
    sandbox *box = studio_open(state);
    rendered out =
        render_loop(box, "file: hum.wav",
                    "0s play e fade=1s; 0.5s stop e fade=1s; 1s stop e fade=2s shape=smooth");
    assert_gain(out, 0.5, 0.5);
    assert_gain(out, 1, 0.25);
    assert_gain(out, 2, 0.125);
    assert_no_click(out, 0);
    assert_story(box, out, "0 e start, 3000 e stopped");
}

static void a_pitch_curve_is_linear_in_semitones_and_recorded_is_in_proportion(void **state) {
    rendered out = render_loop(
        studio_open(state), "file: tone.wav, pitch: {rpm: {recorded: 3000}, x: {0: 0st, 1: 24st}}",
        "0s play e; 0.1s set rpm=4500; 0.2s set x=0.5; 0.3s set rpm=0; 0.5s end");
    assert_near(tone_between(out, 0, 0.1).hz, 1000, 0.1);
    assert_near(tone_between(out, 0.11, 0.2).hz, 1500, 0.1);
    assert_near(tone_between(out, 0.21, 0.3).hz, 3000, 0.1);
    assert_near(tone_between(out, 0.31, 0.5).hz, 333.33, 0.1);
}

static void a_filter_curve_is_linear_in_octaves_and_the_narrowest_wins(void **state) {
    sandbox *box = studio_open(state);
    const char *properties[] = {
        "lowpass: 8kHz, layers: [{file: tone.wav, lowpass: {x: {0: 250Hz, 1: 4kHz}}}]",
        "highpass: 100Hz, layers: [{file: tone.wav, highpass: {x: {0: 4kHz, 1: 250Hz}}}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        rendered out = render_loop(box, properties[i], "0s play e; 0.2s set x=0.5; 0.4s end");
        assert_near(tone_between(out, 0.1, 0.2).level_db, -6.02 - 24.1, 0.5);
        assert_near(tone_between(out, 0.3, 0.4).level_db, -6.02 - 3.01, 0.1);
    }
}

static void distance_is_a_parameter_even_of_what_is_not_3d(void **state) {
    rendered out =
        render_loop(studio_open(state), "file: hum.wav, volume: {distance: {0m: 0dB, 20m: off}}",
                    "0s move a 3 4 0; 0s play e on=a; 0.1s move a 0 10 0;"
                    "0.2s listener 0 -5 0; 0.3s end");
    assert_gain(out, 0.05, 0.75);
    assert_near(gain_at(out, 0.05, RIGHT), 0.75, 1e-3);
    assert_gain(out, 0.15, 0.5);
    assert_gain(out, 0.25, 0.25);
}

static void tune_replaces_what_play_gave(void **state) {
    rendered out =
        render_loop(studio_open(state), "file: tone.wav, volume: -3dB",
                    "0s play e volume=-6dB pitch=12st; 0.1s tune e volume=-1dB; 0.3s end");
    assert_near(tone_between(out, 0.15, 0.3).level_db, -6.02 - 4, 0.05);
    assert_near(tone_between(out, 0.15, 0.3).hz, 1000, 0.1);
}

static void one_with_when_glides_after_its_switch_and_a_restore_keeps_it(void **state) {
    sandbox *box = studio_open(state);
    const char *save = sandbox_path(box, "save");
    rendered out =
        render_scene(box,
                     "switches: {mood: {values: [calm, wild], default: calm}}\n"
                     "parameters: {calm: {when: mood=calm, glide: 200ms}}\n"
                     "buses: {low: {volume: {calm: {0: off, 1: 0dB}}}}\n"
                     "events: {e: {file: hum.wav, loop: true, bus: low}}\n",
                     text_of(box,
                             "0s play e; 0.1s set mood=wild on=a; 0.2s set mood=wild; 0.5s save %s;"
                             "0.6s unset mood; 0.9s restore %s; 1.3s end",
                             save, save));
    assert_gain(out, 0.19, 1);
    assert_near(gain_at(out, 0.3, LEFT), 0.5, 0.06);
    assert_gain(out, 0.5, 0);
    assert_gain(out, 0.89, 1);
    assert_gain(out, 1.2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(an_objects_own_value_wins_over_the_global_one_until_it_is_unset),
        SANDBOX_TEST(a_glide_is_a_straight_line_and_a_new_one_takes_over),
        SANDBOX_TEST(a_value_set_before_the_play_does_not_glide_but_its_unset_does),
        SANDBOX_TEST(a_curve_is_level_beyond_its_points_and_several_add),
        SANDBOX_TEST(a_curve_takes_each_shape),
        SANDBOX_TEST(two_power_curves_that_cross_keep_their_power),
        SANDBOX_TEST(a_fade_takes_the_shape_of_its_command_or_else_of_its_node),
        SANDBOX_TEST(a_new_fade_takes_over_from_where_the_last_has_got_to),
        SANDBOX_TEST(a_pitch_curve_is_linear_in_semitones_and_recorded_is_in_proportion),
        SANDBOX_TEST(a_filter_curve_is_linear_in_octaves_and_the_narrowest_wins),
        SANDBOX_TEST(distance_is_a_parameter_even_of_what_is_not_3d),
        SANDBOX_TEST(tune_replaces_what_play_gave),
        SANDBOX_TEST(one_with_when_glides_after_its_switch_and_a_restore_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
