#include "dsp/effect_kinds.h"
#include "project/reading.h"

static const model_bus *bus_at(const reading *result, guint index) {
    assert_true(index < result->model->buses->len);
    return result->model->buses->pdata[index];
}

static void a_parameter_defaults_to_0_within_its_range(void **state) {
    g_auto(reading) result =
        read_sound(*state, "parameters:\n"
                           "  plain:\n"
                           "  rpm: [800, 7000]\n"
                           "  tilt: {range: [-1, 1], default: 0.5, glide: 250ms}");
    model_parameter **parameters = (model_parameter **)result.model->parameters->pdata;
    assert_string_equal(parameters[EAR_DISTANCE_PARAMETER]->name, "distance");
    assert_true(parameters[1]->low == 0 && parameters[1]->high == 1);
    assert_true(parameters[2]->default_value == 800);
    assert_true(parameters[3]->default_value == 0.5 && parameters[3]->glide_s == 0.25);
}

static void bad_parameters_are_refused(void **state) {
    expect_error(*state, "parameters: {p: {range: [1, 0], default: 7}}", "must be greater");
    expect_error(*state, "parameters: {p: {default: 2}}", "outside the range, which is [0, 1]");
    expect_error(*state, "parameters: {p: [0, 1e99]}", "1:21: error:");
    expect_error(*state, "parameters: {distance: {}}", "built in");
    expect_error(*state, "switches: {distance: [near]}", "built in");
    expect_error(*state,
                 "switches: {p: [u]}\n"
                 "parameters: {p: {}}",
                 "the first is at earshot.yaml:1:12");
    expect_error(*state,
                 "parameters: {p: {}}\n"
                 "events: {a: {switch: p, cases: {u: silence}}}",
                 "'p' is a parameter");
}

static void curves_are_sorted_and_take_the_nearest_shape(void **state) {
    g_auto(reading) result = read_sound(*state, "parameters: {threat: {}, shape: {}}\n"
                                                "events:\n"
                                                "  a:\n"
                                                "    silence: 1s\n"
                                                "    volume:\n"
                                                "      threat: {1: 0dB, 0: off}\n"
                                                "      shape: power\n"
                                                "      distance: {10m: -6dB, shape: smooth}\n"
                                                "    pitch: {shape: {recorded: 3000}}\n"
                                                "    lowpass: [2kHz, 800Hz]\n"
                                                "    pan: -0.5");
    const model_sound *sound = &root_of(&result, "a")->sound;
    assert_int_equal(sound->curves->len, 3);
    const model_curve *curves = &g_array_index(sound->curves, model_curve, 0);
    assert_true(curves[0].shape == EAR_SHAPE_POWER && curves[1].shape == EAR_SHAPE_SMOOTH);
    assert_true(g_array_index(curves[0].points, model_point, 0).y == EAR_OFF_DB);
    assert_true(g_array_index(curves[1].points, model_point, 0).x == 10);
    assert_true(curves[2].target == EAR_CURVE_PITCH && curves[2].recorded == 3000);
    assert_true(sound->lowpass_hz.low == 800 && sound->lowpass_hz.high == 2000);
    assert_true(sound->pan.low == -0.5 && !sound->volume_db.given);
}

static void a_corner_beyond_hearing_is_no_filter(void **state) {
    g_auto(reading) result = read_sound(*state, "events:\n"
                                                "  a: {silence: 1s, lowpass: off, highpass: off}\n"
                                                "  b: {silence: 1s, lowpass: 96kHz}");
    const model_sound *off = &root_of(&result, "a")->sound;
    assert_true(off->lowpass_hz.low > 23900 && off->highpass_hz.low == 1);
    assert_true(root_of(&result, "b")->sound.lowpass_hz.low == off->lowpass_hz.low);
}

static void expect_node_error(sandbox *box, const char *keys, const char *part) {
    expect_error(box,
                 sandbox_keep(box, g_strdup_printf("parameters: {threat: {}}\n"
                                                   "switches: {mood: [calm]}\n"
                                                   "events: {a: {silence: 1s, %s}}",
                                                   keys)),
                 part);
}

static void bad_curves_are_refused(void **state) {
    expect_node_error(*state, "volume: {thraet: {0: off}}", "did you mean 'threat'?");
    expect_node_error(*state, "volume: {mood: {0: off}}", "'mood' is a switch");
    expect_node_error(*state, "volume: {}", "needs a parameter");
    expect_node_error(*state, "volume: {threat: {}}", "needs points");
    expect_node_error(*state, "volume: {threat: [off, 0dB]}", "needs points");
    expect_node_error(*state, "volume: {threat: {0: off, 0.0: 0dB}}", "two points at 0");
    expect_node_error(*state, "volume: {threat: {0: -6}}", "dB");
    expect_node_error(*state, "volume: {threat: {recorded: 1}}", "is for a pitch");
    expect_node_error(*state, "pitch: {threat: {recorded: 0}}", "above 0");
    expect_node_error(*state, "pitch: {threat: {recordde: 1}}", "did you mean 'recorded'?");
    expect_node_error(*state, "pan: {threat: {0: 1}, shape: power}", "is for a volume");
    expect_node_error(*state, "pan: {threat: {0: 2}}", "from -1 to 1");
    expect_node_error(*state, "lowpass: 800", "kHz");
    expect_error(*state, "buses: {b: {volume: {distance: {0: off}}}}", "a bus has no distance");
    expect_error(*state, "buses: {b: {volume: [-6dB, 0dB]}}", "found a list");
}

static void a_bus_comes_after_those_that_it_feeds(void **state) {
    g_auto(reading) result =
        read_sound(*state, "buses:\n"
                           "  world: {parent: sfx, send: {hall: -12dB}, duck: {by: voice}}\n"
                           "  hall: {parent: sfx}\n"
                           "  sfx:\n"
                           "  voice:");
    const model_bus *world = bus_at(&result, 3);
    assert_string_equal(bus_at(&result, 1)->name, "sfx");
    model_send send = g_array_index(world->sends, model_send, 0);
    assert_true(send.bus == bus_at(&result, 2) && send.volume_db == -12);
    model_duck duck = g_array_index(world->ducks, model_duck, 0);
    assert_string_equal(duck.by->name, "voice");
    assert_true(duck.volume_db == -9 && duck.attack_s == 0.1 && duck.release_s == 0.5);
}

static void a_cycle_of_sends_is_cut(void **state) {
    g_auto(reading) result = read_text(*state, "buses: {a: {parent: b}, b: {send: {a: 0dB}}}");
    assert_contains(result.messages, "1:36: error: bus 'a' is in a cycle: a -> b -> a");
    assert_int_equal(bus_at(&result, 1)->sends->len, 0);
    expect_error(*state, "buses: {a: {send: {a: 0dB}}}", "a -> a");
    expect_error(*state, "buses: {master: {send: {a: 0dB}}, a: {}}", "master cannot send");
}

static void bad_ducks_are_refused(void **state) {
    expect_error(*state, "buses: {a: {duck: {volume: -3dB}}}", "needs `by`");
    expect_error(*state, "buses: {a: {duck: [{by: a}]}}", "by itself");
    expect_error(*state, "buses: {a: {duck: {by: b, volume: 9dB}}, b: {}}", "to 0dB, not '9dB'");
}

static double setting_of(const model_effect *effect, guint index) {
    return g_array_index(effect->settings, model_effect_setting, index).value;
}

static void an_effect_has_every_setting_of_its_kind(void **state) {
    g_auto(reading) result = read_sound(*state, "buses:\n"
                                                "  master:\n"
                                                "    effects:\n"
                                                "      - reverb\n"
                                                "      - lowpass: 800Hz\n"
                                                "      - eq: {gain: -3dB, type: high_shelf}\n"
                                                "      - {custom: crush, bits: 8}\n"
                                                "      - delay: {ping_pong: Yes}");
    const model_effect *effects = &g_array_index(bus_at(&result, 0)->effects, model_effect, 0);
    const ear_effect_info *reverb = ear_effect_info_of(EAR_EFFECT_REVERB);
    assert_int_equal(effects[0].settings->len, reverb->setting_count);
    assert_true(setting_of(&effects[0], 0) == (double)reverb->settings[0].default_value);
    assert_true(effects[1].kind == EAR_EFFECT_LOWPASS && setting_of(&effects[1], 0) == 800);
    assert_true(setting_of(&effects[2], EAR_EQ_TYPE) == EAR_EQ_HIGH_SHELF);
    assert_true(setting_of(&effects[2], EAR_EQ_GAIN) == -3);
    assert_true(effects[3].kind == EAR_NONE && setting_of(&effects[3], 0) == 8);
    assert_string_equal(effects[3].name, "crush");
    assert_true(setting_of(&effects[4], EAR_DELAY_PING_PONG) == 1);
}

static void bad_effects_are_refused(void **state) {
    expect_error(*state, "buses: {a: {effects: [revreb]}}", "did you mean 'reverb'?");
    expect_error(*state, "buses: {a: {effects: [{reverb: {decya: 1s}}]}}", "did you mean 'decay'?");
    expect_error(*state, "buses: {a: {effects: [{reverb: 1000s}]}}", "'decay' is from 0.1s to");
    expect_error(*state, "buses: {a: {effects: [{lowpass: 1kHz, q: 2}]}}", "one kind");
    expect_error(*state, "buses: {a: {effects: [custom]}}", "{custom: NAME}");
    expect_error(*state, "buses: {a: {effects: [{custom: c, bits: many}]}}", "1:41: error:");
}

static void a_snapshot_changes_buses(void **state) {
    g_auto(reading) result =
        read_sound(*state, "snapshots: {menu: {master: {volume: -6dB, lowpass: 800Hz}}}");
    const model_snapshot *menu = result.model->snapshots->pdata[0];
    model_bus_change change = g_array_index(menu->changes, model_bus_change, 0);
    assert_true(change.bus == bus_at(&result, 0) && change.volume_db == -6);
    assert_true(change.lowpass_hz.low == 800 && !change.highpass_hz.given);
    expect_error(*state, "snapshots: {menu: {mastre: {}}}", "did you mean 'master'?");
}

static void a_queue_steals_only_if_asked(void **state) {
    g_auto(reading) result =
        read_sound(*state, "events:\n"
                           "  a: {silence: 1s, limit: 4}\n"
                           "  b: {silence: 1s, limit: {count: 1, per: object, queue: 5s}}\n"
                           "  c: {silence: 1s, limit: {count: 1, queue: 5s, steal: quietest}}");
    model_limit a = event_named(&result, "a")->limit;
    model_limit b = event_named(&result, "b")->limit;
    assert_true(a.count == 4 && a.steal == EAR_STEAL_OLDEST && !a.is_per_object);
    assert_true(b.is_per_object && b.steal == EAR_STEAL_NONE && b.queue_s == 5);
    assert_int_equal(event_named(&result, "c")->limit.steal, EAR_STEAL_QUIETEST);
    expect_node_error(*state, "limit: 0", "'limit' is a whole number from 1");
    expect_node_error(*state, "limit: {per: object}", "needs `count`");
    expect_node_error(*state, "priority: 101", "from 0 to 100");
}

static void space_is_read_with_its_defaults(void **state) {
    g_auto(reading) result =
        read_sound(*state, "settings: {occlusion: {volume: -20dB}}\n"
                           "events:\n"
                           "  a: {source: hum, distance: [1m, 30m], doppler: true,\n"
                           "      cone: {inside: 90deg, outside: 240deg}}");
    const model_event *event = event_named(&result, "a");
    assert_true(event->near_m == 1 && event->far_m == 30 && event->doppler == 1);
    assert_true(event->cone.given && event->cone.outside_degrees == 240 &&
                event->cone.volume_db == -12);
    assert_string_equal(event->root->source, "hum");
    assert_true(result.model->settings.occlusion_db == -20);
    assert_true(result.model->settings.occlusion_lowpass_hz == 1000);
}

static void bad_space_is_refused(void **state) {
    expect_node_error(*state, "distance: [30m, 1m], doppler: 1", "must be greater");
    expect_node_error(*state, "distance: [0, 1m]", "NEAR must be above 0m");
    expect_node_error(*state, "doppler: true", "needs `distance`");
    expect_node_error(*state, "distance: [1m, 2m], doppler: 5", "from 0 to 4");
    expect_node_error(*state, "distance: [1m, 2m], cone: {inside: 90deg}", "needs `outside`");
    expect_node_error(*state, "distance: [1m, 2m], cone: {inside: 90deg, outside: 9deg}",
                      "less than");
    expect_node_error(*state, "every: 1s", "belongs on a `scatter`");
}

static void each_scatter_of_a_path_has_its_times(void **state) {
    touch(*state, "day_1.wav day_2.wav");
    g_auto(reading) result = read_sound(
        *state, "switches: {hour: [day]}\n"
                "events: {a: {scatter: \"{hour}_*.wav\", every: [9s, 10ms], radius: 5m}}");
    assert_string_equal(tree_of(*state, &result, "a"), "hour(day=scatter(day_1.wav day_2.wav))");
    const model_node *scatter = child_of(root_of(&result, "a"), 0);
    assert_true(scatter->every.high.seconds == 9 && scatter->radius_m.low == 5);
    expect_error(*state, "events: {a: {scatter: [silence]}}", "needs `every`");
    expect_error(*state, "events: {a: {scatter: [silence], every: [9ms, 1s]}}", "10ms at least");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_parameter_defaults_to_0_within_its_range),
        SANDBOX_TEST(bad_parameters_are_refused),
        SANDBOX_TEST(curves_are_sorted_and_take_the_nearest_shape),
        SANDBOX_TEST(a_corner_beyond_hearing_is_no_filter),
        SANDBOX_TEST(bad_curves_are_refused),
        SANDBOX_TEST(a_bus_comes_after_those_that_it_feeds),
        SANDBOX_TEST(a_cycle_of_sends_is_cut),
        SANDBOX_TEST(bad_ducks_are_refused),
        SANDBOX_TEST(an_effect_has_every_setting_of_its_kind),
        SANDBOX_TEST(bad_effects_are_refused),
        SANDBOX_TEST(a_snapshot_changes_buses),
        SANDBOX_TEST(a_queue_steals_only_if_asked),
        SANDBOX_TEST(space_is_read_with_its_defaults),
        SANDBOX_TEST(bad_space_is_refused),
        SANDBOX_TEST(each_scatter_of_a_path_has_its_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
