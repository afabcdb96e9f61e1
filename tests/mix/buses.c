/* Sliders, snapshots, sends, ducking and pauses, as commands drive them. */
#include "mix/studio.h"

static const char PROJECT[] =
    "parameters: {depth: {glide: 1s}}\n"
    "buses:\n"
    "  voice: {}\n"
    "  radio: {parent: voice}\n"
    "  music: {duck: {by: voice, volume: -12dB, attack: 200ms, release: 400ms}}\n"
    "  sfx: {}\n"
    "  world: {parent: sfx}\n"
    "  cave: {parent: sfx, send: {hall: -6dB}}\n"
    "  hall: {}\n"
    "  sea: {volume: {depth: {0: 0dB, 1: off}}}\n"
    "snapshots:\n"
    "  menu: {world: {volume: -6dB}, sfx: {volume: -2dB}}\n"
    "  dive: {world: {volume: -3dB, lowpass: 1kHz}}\n"
    "  deaf: {world: {volume: off}}\n"
    "events:\n"
    "  hum: {file: hum.wav, loop: true, bus: world}\n"
    "  tone: {file: tone.wav, loop: true, bus: world}\n"
    "  late: {file: hum.wav, delay: 200ms, fade_in: 200ms, bus: world}\n"
    "  drip: {file: hum.wav, loop: true, bus: cave}\n"
    "  wave: {file: hum.wav, loop: true, bus: sea}\n"
    "  song: {file: left.wav, loop: true, bus: music}\n"
    "  line: {file: right.wav, bus: radio}\n";

static rendered render(void **state, const char *lines) {
    return render_scene(studio_open(state), PROJECT, lines);
}

static void sliders_multiply_down_the_tree_and_their_square_is_the_gain(void **state) {
    rendered out = render(state, "0s volume world 0.5; 0s play hum; 0.1s volume sfx -3dB;"
                                 "0.2s volume master +6dB; 0.3s volume world 1; 0.4s end");
    assert_gain_db(out, 0, -12.04);
    assert_gain_db(out, 0.15, -15.04);
    assert_gain_db(out, 0.25, -9.04);
    assert_gain_db(out, 0.35, 3);
}

static void snapshots_stack_and_a_slider_moved_under_them_stays(void **state) {
    rendered out = render(state, "0s play hum; 0.1s snapshot menu on; 0.2s snapshot dive on;"
                                 "0.2s snapshot menu on; 0.3s volume world -1dB;"
                                 "0.4s snapshot menu off; 0.5s snapshot dive off; 0.6s end");
    const double gains_db[] = {0, -8, -11, -12, -4, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(gains_db); i++) {
        assert_gain_db(out, 0.08 + 0.1 * (double)i, gains_db[i]);
    }
    assert_no_click(out, 1);
}

static void a_snapshots_fade_has_its_shape_both_ways(void **state) {
    const struct {
        const char *name;
        double halfway;
    } shapes[] = {{"linear", 0.5}, {"power", 0.7071}, {"decibels", 0.0306}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        rendered out = render(state, text_of(*state,
                                             "0s play hum; 0s snapshot deaf on fade=1s shape=%s;"
                                             "1.5s snapshot deaf off fade=1s shape=%s; 3s end",
                                             shapes[i].name, shapes[i].name));
        assert_moving_gain(out, 0.5, shapes[i].halfway);
        assert_gain(out, 1.2, 0);
        assert_moving_gain(out, 2, shapes[i].halfway);
        assert_gain(out, 2.6, 1);
    }
}

static void a_snapshot_turns_back_from_where_its_fade_has_got_to(void **state) {
    rendered out = render(state, "0s play hum; 0s snapshot deaf on fade=1s shape=power;"
                                 "0.5s snapshot deaf off fade=1s; 2s end");
    assert_moving_gain(out, 0.53, 0.7071 + 0.03 * 0.2929);
    assert_moving_gain(out, 1, 0.8536);
    assert_gain(out, 1.6, 1);
}

static void a_snapshot_filters_its_bus_while_it_is_on(void **state) {
    rendered out = render(state, "0s play tone; 0s snapshot dive on fade=100ms;"
                                 "0.3s snapshot dive off; 0.5s end");
    assert_near(tone_between(out, 0.2, 0.3).level_db, -6.02 - 3 - 3.01, 0.1);
    assert_near(tone_between(out, 0.4, 0.5).level_db, -6.02, 0.01);
}

static void a_buses_curve_follows_only_the_global_value(void **state) {
    rendered out =
        render(state, "0s play wave on=a; 0s set depth=1 on=a; 0.5s set depth=1; 2s end");
    assert_gain(out, 0.45, 1);
    assert_moving_gain(out, 1, 0.5);
    assert_gain(out, 1.6, 0);
}

static void what_a_bus_turns_off_goes_virtual_and_says_so(void **state) {
    rendered out =
        render(state, "0s play hum; 0.1s volume master 0; 0.1s report; 0.2s volume master 1;"
                      "0.3s snapshot deaf on; 0.4s snapshot deaf off; 0.5s end");
    assert_story(*state, out,
                 "0 hum start, 100 hum virtual:inaudible, 200 hum real, "
                 "300 hum virtual:inaudible, 400 hum real");
    assert_trace(*state, out, "report", "virtual_voices", "1");
    assert_gain(out, 0.45, 1);
    assert_no_click(out, 1);
}

static void a_send_follows_its_own_buses_slider_but_not_the_parents(void **state) {
    rendered out = render(state, "0s play drip; 0.1s volume sfx 0; 0.2s volume cave 0.5; 0.3s end");
    assert_gain(out, 0.05, 1.5012);
    assert_gain(out, 0.15, 0.5012);
    assert_gain(out, 0.25, 0.1253);
}

static void a_bus_ducks_while_a_bus_below_its_by_sounds(void **state) {
    rendered out = render(state, "0s play song; 0.5s play line; 2.1s end");
    assert_gain(out, 0.499, 1);
    assert_near(spectrum_db(gain_at(out, 0.6, LEFT)), -6, 0.5);
    assert_gain_db(out, 1.49, -12);
    assert_near(spectrum_db(gain_at(out, 1.7, LEFT)), -6, 0.5);
    assert_gain(out, 2, 1);
}

static void a_line_that_is_paused_or_turned_off_ducks_nothing(void **state) {
    rendered out = render(state, "0s play song; 0s play line; 0.3s pause line;"
                                 "1s volume voice 0; 1s resume line; 1.5s end");
    assert_gain(out, 0.9, 1);
    assert_gain(out, 1.4, 1);
}

static void the_pauses_of_buses_and_plays_each_need_their_own_resume(void **state) {
    rendered out =
        render(state, "0s play hum; 0.1s pause bus=sfx; 0.1s pause bus=world; 0.1s pause hum;"
                      "0.1s pause bus=sfx; 0.2s resume bus=sfx; 0.2s resume bus=master;"
                      "0.3s resume hum; 0.3s resume hum; 0.4s resume bus=world;"
                      "0.5s resume bus=sfx; 0.6s end");
    assert_true(sound_peak(between(out, 0.11, 0.5)) == 0);
    assert_gain(out, 0.51, 1);
}

static void a_play_on_a_paused_bus_waits_with_its_delay_and_fade(void **state) {
    rendered out = render(state, "0s pause bus=sfx; 0s play late; 0.5s resume bus=sfx;"
                                 "0.8s pause bus=world; 1s resume bus=world");
    assert_story(*state, out, "700 late start, 1900 late finished");
    assert_gain(out, 1.05, 0.75);
}

static void mono_gives_both_ears_the_mean(void **state) {
    rendered out = render(state, "0s play song; 0.1s mono on; 0.2s mono off; 0.3s end");
    assert_gain(out, 0.15, 0.5);
    assert_near(gain_at(out, 0.15, RIGHT), 0.5, 1e-3);
    assert_true(gain_at(out, 0.25, RIGHT) == 0);
    assert_no_click(out, 1);
}

static void a_bus_stops_and_pauses_a_play_that_is_between_its_sounds(void **state) {
    const char *yaml =
        "buses: {world: {}, birds: {parent: world}, wind: {parent: world}, ui: {}}\n"
        "events:\n"
        "  wood: {scatter: [{file: hum.wav, bus: birds}, {file: hum.wav, bus: wind}], every: 4s}";
    sandbox *box = studio_open(state);
    assert_story(
        box, render_scene(box, yaml, "0s play wood; 1.5s stop bus=ui; 2s stop bus=world; 5s end"),
        "0 wood start, 2000 wood stopped");
    assert_story(box,
                 render_scene(box, yaml,
                              "0s play wood; 1.5s pause bus=world; 2.5s resume bus=world; 6s end"),
                 "0 wood start, 5000 wood start");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(sliders_multiply_down_the_tree_and_their_square_is_the_gain),
        SANDBOX_TEST(snapshots_stack_and_a_slider_moved_under_them_stays),
        SANDBOX_TEST(a_snapshots_fade_has_its_shape_both_ways),
        SANDBOX_TEST(a_snapshot_turns_back_from_where_its_fade_has_got_to),
        SANDBOX_TEST(a_snapshot_filters_its_bus_while_it_is_on),
        SANDBOX_TEST(a_buses_curve_follows_only_the_global_value),
        SANDBOX_TEST(what_a_bus_turns_off_goes_virtual_and_says_so),
        SANDBOX_TEST(a_send_follows_its_own_buses_slider_but_not_the_parents),
        SANDBOX_TEST(a_bus_ducks_while_a_bus_below_its_by_sounds),
        SANDBOX_TEST(a_line_that_is_paused_or_turned_off_ducks_nothing),
        SANDBOX_TEST(the_pauses_of_buses_and_plays_each_need_their_own_resume),
        SANDBOX_TEST(a_play_on_a_paused_bus_waits_with_its_delay_and_fade),
        SANDBOX_TEST(mono_gives_both_ears_the_mean),
        SANDBOX_TEST(a_bus_stops_and_pauses_a_play_that_is_between_its_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
