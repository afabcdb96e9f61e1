#include "cook/cooking.h"
#include "dsp/effect_kinds.h"

static const ear_bank_bus *bus_named(const ear_bank *bank, const char *name) {
    uint32_t bus = ear_bank_find(bank, EAR_SCOPE_BUS, ear_id_of(name));
    assert_int_not_equal(bus, EAR_NONE);
    return &bank->buses[bus];
}

static void a_bus_has_its_sends_ducks_effects_and_limit(void **state) {
    const ear_bank *bank =
        &cook_yaml(*state,
                   "buses:\n"
                   "  world: {send: {hall: -12dB}, duck: {by: hall}, lowpass: 1024Hz, limit: 4}\n"
                   "  hall: {effects: [{reverb: {decay: 2s}}, {custom: crush, bits: 6}]}\n"
                   "snapshots: {menu: {world: {volume: -6dB, highpass: 256Hz}}}\n")
             ->bank;
    const ear_bank_bus *world = bus_named(bank, "world");
    const ear_bank_bus *hall = bus_named(bank, "hall");
    assert_ptr_equal(&bank->buses[bank->sends[world->sends.first].bus], hall);
    assert_ticks(bank->ducks[world->ducks.first].release_ticks, 0.5);
    assert_float_equal(world->lowpass_octaves, 10, 1e-6);
    assert_true(world->limit.count == 4 && world->limit.steal == EAR_STEAL_OLDEST);

    const ear_bank_effect *effects = &bank->effects[hall->effects.first];
    assert_true(bank->effect_settings[effects[0].settings.first + EAR_REVERB_DECAY].value == 2);
    assert_int_equal(effects[1].kind, EAR_NONE);
    assert_string_equal(ear_bank_text(bank, effects[1].name), "crush");

    const ear_bank_bus_change *change = &bank->bus_changes[bank->snapshots[0].changes.first];
    assert_true(change->volume_db == -6 && change->lowpass_octaves == EAR_OPEN_LOWPASS_OCTAVES);
    assert_float_equal(change->highpass_octaves, 8, 1e-6);
}

static const ear_bank_curve *curve_of(const ear_bank *bank, const char *event) {
    ear_span curves = extra_of(bank, root_of(bank, event))->curves;
    assert_int_equal(curves.count, 1);
    return &bank->curves[curves.first];
}

static void curves_are_in_amplitude_and_octaves(void **state) {
    const ear_bank *bank =
        &cook_yaml(*state, "parameters: {rpm: {range: [0, 9000], glide: 1s}}\n"
                           "events:\n"
                           "  a: {silence: 1s, volume: {rpm: {1: -20dB, 0: off}, shape: power}}\n"
                           "  b: {silence: 1s, lowpass: {rpm: {0: 512Hz, 1: 24kHz}}}\n"
                           "  c: {silence: 1s, pitch: {rpm: {recorded: 3000}}}\n")
             ->bank;
    const ear_bank_curve *volume = curve_of(bank, "a");
    assert_int_equal(volume->parameter, ear_bank_find(bank, EAR_SCOPE_PARAMETER, ear_id_of("rpm")));
    assert_int_equal(volume->shape, EAR_SHAPE_POWER);
    assert_true(bank->points[volume->points.first].y == 0);
    assert_float_equal(bank->points[volume->points.first + 1].y, 0.1, 1e-6);
    const ear_bank_point *corners = &bank->points[curve_of(bank, "b")->points.first];
    assert_float_equal(corners[0].y, 9, 1e-6);
    assert_true(corners[1].y == EAR_OPEN_LOWPASS_OCTAVES);
    assert_true(curve_of(bank, "c")->recorded == 3000);
    assert_int_equal(ear_bank_find(bank, EAR_SCOPE_PARAMETER, ear_id_of("distance")), EAR_NONE);
}

static void an_event_has_its_space_and_its_limit(void **state) {
    save_clips(*state, "a.wav");
    const ear_bank *bank = &cook_yaml(*state, "events:\n"
                                              "  plain: a.wav\n"
                                              "  engine: {source: synth}\n"
                                              "  e:\n"
                                              "    scatter: [a.wav]\n"
                                              "    every: [1s, 2s]\n"
                                              "    radius: [5m, 9m]\n"
                                              "    distance: [1m, 30m]\n"
                                              "    cone: {inside: 120deg, outside: 180deg}\n"
                                              "    priority: 80\n"
                                              "    limit: {count: 1, queue: 5s}\n")
                                ->bank;
    const ear_bank_event *event = event_named(bank, "e");
    assert_true(event->near_m == 1 && event->far_m == 30 && event->priority == 80);
    assert_float_equal(event->cone.inside_cosine, 0.5, 1e-6);
    assert_true(event->cone.outside_cosine == 0 && event->cone.volume_db == -12);
    assert_ticks(event->limit.queue_ticks, 5);
    const ear_bank_node *scatter = root_of(bank, "e");
    assert_ticks(scatter->length.high, 2);
    assert_true(extra_of(bank, scatter)->radius_m.high == 9);
    assert_int_equal(scatter->flags, EAR_NODE_MAY_NOT_END);
    assert_int_equal(root_of(bank, "engine")->flags, EAR_NODE_MAY_NOT_END);
    assert_string_equal(ear_bank_text(bank, root_of(bank, "engine")->subject), "synth");
    assert_int_equal(event_named(bank, "plain")->priority, EAR_NONE);
    assert_true(event_named(bank, "plain")->cone.inside_cosine == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_bus_has_its_sends_ducks_effects_and_limit),
        SANDBOX_TEST(curves_are_in_amplitude_and_octaves),
        SANDBOX_TEST(an_event_has_its_space_and_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
