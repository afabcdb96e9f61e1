/* What a bus does: effects, filters, gain, sends, ducks and meters. */
#include "effects/desk.h"

#include <math.h>

#define DUCKING                                                                                    \
    "talk: {}, voice: {parent: talk}, hero: {parent: voice},"                                      \
    "music: {duck: {by: voice, volume: -12dB, attack: 200ms, release: 400ms}}"

static void open_steady(desk *d, const char *buses) {
    desk_open(d, buses, sound_steady(d->box, 4800, 0.25F));
}

/* What ducks is panned right, so that the left side shows the duck alone. */
static double left_db_after(desk *d, double seconds) {
    desk_run(d, (size_t)(seconds * SECOND));
    return spectrum_db(desk_level(d, 0) / 0.25);
}

static void a_send_leaves_after_the_volume(void **state) {
    desk *d = *state;
    open_steady(d, "a: {volume: -6dB, send: {b: -10dB, c: off}}, b: {volume: -4dB}, c: {}");
    desk_play(d, "a", ear_plain_tone());
    desk_run(d, STEP);
    assert_near(desk_level(d, 0), 0.25 * (pow(10, -6.0 / 20) + 0.1), 1e-7);
}

static void effects_come_in_order_and_before_the_volume(void **state) {
    desk *d = *state;
    open_steady(d, "a: {volume: -20dB, effects: [{eq: {type: low_shelf, gain: 12dB}},"
                   " {compressor: {threshold: -20dB, ratio: 2}}]}");
    desk_play(d, "a", ear_plain_tone());
    assert_near(left_db_after(d, 2) - 12.04, -30.02, 0.05);
}

static void a_bus_ramps_to_a_new_tone_unless_it_was_silent(void **state) {
    desk *d = *state;
    open_steady(d, "a: {}");
    ear_mixer_set_bus(d->mixer, desk_bus(d, "a"), 0, tone_of(0.5F, 0));
    desk_play(d, "a", ear_plain_tone());
    assert_sound_equal(desk_run(d, STEP), sound_steady(d->box, STEP, 0.125F));
    ear_mixer_set_bus(d->mixer, desk_bus(d, "a"), d->frame + 1, tone_of(2, 0));
    assert_sound_equal(desk_run(d, STEP), sound_steady(d->box, STEP, 0.125F));
    desk_run(d, 1024);
    assert_true(desk_level(d, 0) == 0.5);
    assert_between(sound_steepest(desk_so_far(d)), 0.375 / 600, 0.375 / 480);
}

static void a_bus_filters_as_a_voice_does_and_rings_out(void **state) {
    desk *d = *state;
    sound noise = sound_noise(d->box, 4800, 1);
    sound outs[2];
    for (size_t on_bus = 0; on_bus < 2; on_bus++) {
        desk_open(d, on_bus ? "a: {highpass: 50Hz, lowpass: 900Hz}" : "a: {}", noise);
        ear_voice *voice = desk_play(d, "a", on_bus ? ear_plain_tone() : tone_between(50, 900));
        desk_run(d, 2048);
        ear_voice_cut(d->mixer, voice, d->frame);
        desk_run(d, STEP);
        assert_true(ear_mixer_is_sounding(d->mixer));
        desk_run(d, 4800);
        assert_false(ear_mixer_is_sounding(d->mixer));
        outs[on_bus] = d->out;
    }
    assert_sound_near(outs[0], outs[1], 2e-6);
}

static void a_tail_passes_through_later_effects_until_it_dies(void **state) {
    desk *d = *state;
    open_steady(d, "a: {effects: [{delay: {time: 100ms, feedback: 0, wet: 0dB, dry: off}},"
                   " {compressor: {ratio: 1, makeup: -20dB}}]}");
    ear_voice_cut(d->mixer, desk_play(d, "a", ear_plain_tone()), 100);
    assert_true(sound_peak(desk_run(d, 4608)) == 0);
    assert_true(ear_mixer_is_sounding(d->mixer));
    desk_run(d, 1024);
    assert_sound_near(sound_part(d->out, 4800, 4900), sound_steady(d->box, 100, 0.025F), 1e-4);
    assert_false(ear_mixer_is_sounding(d->mixer));
}

static void a_compressor_lets_go_while_its_bus_is_silent(void **state) {
    desk *d = *state;
    open_steady(d, "a: {effects: [{compressor: {threshold: -32.04dB, ratio: 2, release: 1s}}]}");
    ear_voice *voice = desk_play(d, "a", ear_plain_tone());
    assert_near(left_db_after(d, 0.5), -10, 0.01);
    ear_voice_cut(d->mixer, voice, d->frame);
    desk_run(d, SECOND - STEP);
    assert_false(ear_mixer_is_sounding(d->mixer));
    desk_play(d, "a", tone_of(0.01F, 0));
    assert_near(left_db_after(d, 0.001) + 40, -3.68, 0.05);
}

static void a_duck_is_linear_in_decibels_and_holds_while_a_voice_sounds(void **state) {
    desk *d = *state;
    open_steady(d, DUCKING);
    desk_play(d, "music", ear_plain_tone());
    desk_play(d, "talk", tone_of(1, 1));
    assert_true(left_db_after(d, 0.1) == 0);
    ear_voice *line = desk_play(d, "hero", tone_of(1, 1));
    assert_near(left_db_after(d, 0.105), -6, 0.15);
    assert_near(left_db_after(d, 0.5), -12, 1e-4);
    ear_voice_cut(d->mixer, line, d->frame);
    assert_near(left_db_after(d, 0.105), -9, 0.1);
    assert_true(left_db_after(d, 0.31) == 0);
    assert_at_most(sound_steepest(left_of(d->box, desk_so_far(d))), 4e-5);
}

static void what_is_turned_off_on_the_way_out_ducks_nothing(void **state) {
    desk *d = *state;
    static const char *const ways_out[] = {"hero", "voice", "talk"};
    open_steady(d, DUCKING);
    desk_play(d, "music", ear_plain_tone());
    ear_voice *line = desk_play(d, "hero", tone_of(1, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(ways_out); i++) {
        ear_mixer_set_bus(d->mixer, desk_bus(d, ways_out[i]), d->frame, tone_of(0, 0));
        assert_true(left_db_after(d, 0.5) == 0);
        ear_mixer_set_bus(d->mixer, desk_bus(d, ways_out[i]), d->frame, ear_plain_tone());
        assert_near(left_db_after(d, 0.3), -12, 1e-4);
    }
    ear_voice_set_tone(d->mixer, line, d->frame, tone_of(0, 1));
    assert_true(left_db_after(d, 0.5) == 0);
}

static void ducks_add_and_even_an_instant_one_to_off_is_ramped(void **state) {
    desk *d = *state;
    open_steady(d, "a: {}, b: {}, c: {}, music: {duck: [{by: a}, {by: b, volume: -3dB},"
                   " {by: c, volume: off, attack: 0s, release: 0s}]}");
    desk_play(d, "music", ear_plain_tone());
    ear_voice *mute = desk_play(d, "c", tone_of(1, 1));
    desk_run(d, 1024);
    assert_true(desk_level(d, 0) == 0);
    ear_voice_cut(d->mixer, mute, d->frame);
    desk_play(d, "a", tone_of(1, 1));
    desk_play(d, "b", tone_of(1, 1));
    assert_near(left_db_after(d, 0.2), -12, 1e-4);
    assert_at_most(sound_steepest(left_of(d->box, desk_so_far(d))), 0.25 / 240);
}

static void a_meter_reads_what_leaves_and_falls_20_db_a_second(void **state) {
    desk *d = *state;
    desk_open(d, "a: {volume: -6.0206dB}, b: {}",
              left_of(d->box, sound_tone(d->box, 4800, 1000, EAR_CLOCK_HZ)));
    ear_voice *voice = desk_play(d, "a", tone_of(1, 1));
    desk_run(d, SECOND);
    ear_meter meter = ear_mixer_meter(d->mixer, desk_bus(d, "a"));
    assert_near(meter.peak[1], 0.25, 1e-4);
    assert_near(meter.rms[1], 0.25 / sqrt(2), 1e-3);
    assert_true(meter.peak[0] == 0 && meter.rms[0] == 0);
    assert_true(ear_mixer_meter(d->mixer, desk_bus(d, "b")).peak[1] == 0);

    ear_voice_cut(d->mixer, voice, d->frame);
    desk_run(d, SECOND);
    assert_near(spectrum_db(ear_mixer_meter(d->mixer, EAR_MASTER_BUS).peak[1] / 0.25), -20, 0.1);
    desk_run(d, 3 * SECOND);
    assert_true(ear_mixer_meter(d->mixer, EAR_MASTER_BUS).rms[1] == 0);
}

static void mono_ramps_to_the_mean_of_the_sides_and_back(void **state) {
    desk *d = *state;
    desk_open(d, "", left_of(d->box, sound_steady(d->box, 4800, 0.5F)));
    desk_play(d, "master", tone_of(1, -1));
    desk_run(d, STEP);
    ear_mixer_set_mono(d->mixer, d->frame, true);
    desk_run(d, 1024);
    assert_true(desk_level(d, 0) == 0.25 && desk_level(d, 1) == 0.25);
    ear_mixer_set_mono(d->mixer, d->frame + 9, false);
    desk_run(d, 1024);
    assert_true(desk_level(d, 0) == 0.5 && desk_level(d, 1) == 0);
    assert_at_most(sound_steepest(desk_so_far(d)), 0.25 / 480);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_send_leaves_after_the_volume),
        DESK_TEST(effects_come_in_order_and_before_the_volume),
        DESK_TEST(a_bus_ramps_to_a_new_tone_unless_it_was_silent),
        DESK_TEST(a_bus_filters_as_a_voice_does_and_rings_out),
        DESK_TEST(a_tail_passes_through_later_effects_until_it_dies),
        DESK_TEST(a_compressor_lets_go_while_its_bus_is_silent),
        DESK_TEST(a_duck_is_linear_in_decibels_and_holds_while_a_voice_sounds),
        DESK_TEST(what_is_turned_off_on_the_way_out_ducks_nothing),
        DESK_TEST(ducks_add_and_even_an_instant_one_to_off_is_ramped),
        DESK_TEST(a_meter_reads_what_leaves_and_falls_20_db_a_second),
        DESK_TEST(mono_ramps_to_the_mean_of_the_sides_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
