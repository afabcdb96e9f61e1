#include "project/reading.h"

static void beats_and_bars_stay_symbolic(void **state) {
    touch(*state, "a.wav");
    g_auto(reading) result =
        read_sound(*state, "events:\n"
                           "  a: {file: a.wav, tempo: 90, meter: 6/8, bars: 4, pickup: 1 Beat, "
                           "delay: [2beats, 1beat],\n"
                           "      from: 0bars, cooldown: 1bar, sync: bar, fade_shape: smooth}");
    const model_node *node = root_of(&result, "a");
    assert_true(node->tempo_bpm.low == 90 && node->meter.beats_per_bar == 6 &&
                node->meter.beat_unit == 8);
    assert_true(node->length.low.bars == 4 && node->pickup.low.beats == 1);
    assert_true(node->delay.low.beats == 1 && node->delay.high.beats == 2);
    assert_true(node->file.from.low.is_musical && node->fade_shape == EAR_SHAPE_SMOOTH);
    assert_float_equal(event_named(&result, "a")->cooldown_s, 2, 1e-6);
    assert_int_equal(event_named(&result, "a")->sync, EAR_SYNC_BAR);
}

static void bad_musical_time_is_refused(void **state) {
    expect_error(*state, "events: {a: {silence: 1s, tempo: 0}}", "from 1 to 2000");
    expect_error(*state, "events: {a: {silence: 1s, tempo: 2001}}", "from 1 to 2000");
    expect_error(*state, "events: {a: {silence: 1s, meter: 4}}", "written as 4/4");
    expect_error(*state, "events: {a: {silence: 1s, meter: 4/3}}", "power of two");
    expect_error(*state, "events: {a: {silence: 1s, meter: 0/4}}", "written as 4/4");
    expect_error(*state, "events: {a: {silence: 1s, bars: 0}}", "above 0");
    expect_error(*state, "events: {a: {silence: 1s, bars: 1, length: 2s}}", "not both");
    expect_error(*state, "events: {a: {silence: -1bar}}", "negative");
    expect_error(*state, "events: {a: {silence: 1s, sync: end}}", "now or beat or bar");
    expect_error(*state, "events: {a: {silence: 1s, cooldown: 1bar}}", "needs a `tempo`");
}

static void the_items_of_a_path_take_its_length(void **state) {
    touch(*state, "calm.wav calm_1.wav");
    g_auto(reading) result = read_sound(
        *state,
        "switches: {mood: [calm]}\n"
        "events:\n"
        "  file: {file: \"{mood}.wav\", tempo: 120, bars: 4, loop: true, transition: {sync: bar}}\n"
        "  follows: {random: \"{mood}_*.wav\", bars: 4, loop: true, transition: {}}\n"
        "  rereads: {random: \"{mood}_*.wav\", bars: 4, loop: true}");
    const char *const events[] = {"file", "follows", "rereads"};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        const model_node *top = root_of(&result, events[i]);
        const model_node *item = child_of(top, 0);
        assert_true(!top->length.given && item->length.low.bars == 4);
        assert_int_equal((top->transition ? item : top)->plays, EAR_FOREVER);
        assert_int_equal((top->transition ? top : item)->plays, 1);
    }
    assert_true(root_of(&result, "file")->tempo_bpm.given);
    assert_int_equal(root_of(&result, "file")->transition->sync, EAR_SYNC_BAR);
}

static const char *switch_with(sandbox *box, const char *keys) {
    return sandbox_keep(box,
                        g_strdup_printf("switches: {mood: [calm, tense, won]}\n"
                                        "events: {a: {switch: mood, cases: {other: silence}, %s}}",
                                        keys));
}

static void a_transition_has_defaults(void **state) {
    g_auto(reading) result =
        read_sound(*state, switch_with(*state, "transition: {fade: 1s, fade_in: 1beat}"));
    const model_transition *plain = root_of(&result, "a")->transition;
    assert_true(plain->sync == EAR_SYNC_NOW && plain->shape == EAR_SHAPE_POWER);
    assert_true(plain->entry == EAR_ENTRY_START && !plain->via);
    assert_true(plain->fade_out.low.seconds == 1 && plain->fade_in.low.beats == 1);
}

static void a_rule_is_made_for_each_pair(void **state) {
    touch(*state, "fill.wav");
    g_auto(reading) result = read_sound(
        *state,
        switch_with(
            *state,
            "from: 1s, stream: true, transitions: "
            "[{from: [tense, other], to: won, via: fill.wav}, {to: calm, position: resume}]"));
    const GArray *list = root_of(&result, "a")->transitions;
    assert_int_equal(list->len, 3);
    const model_transition *rules = &g_array_index(list, model_transition, 0);
    assert_true(rules[0].from == 1 && rules[1].from == EAR_OTHER_VALUE && rules[1].to == 2);
    assert_true(rules[2].from == EAR_NONE && rules[2].entry == EAR_ENTRY_RESUME);
    assert_ptr_equal(rules[0].via, rules[1].via);
    assert_true(rules[0].via->file.stream == MODEL_YES && !rules[0].via->file.from.given);
}

static void bad_transitions_are_refused(void **state) {
    expect_error(*state, switch_with(*state, "transition: {sync: bra}"), "did you mean 'bar'?");
    expect_error(*state, switch_with(*state, "transition: {to: calm}"), "entry of `transitions`");
    expect_error(*state, switch_with(*state, "transitions: [{to: clam}]"), "did you mean 'calm'?");
    expect_error(*state, switch_with(*state, "transitions: [{to: []}]"), "matches no value");
    expect_error(*state, switch_with(*state, "transition: {via: gone.wav}"), "no file");
    expect_error(*state, switch_with(*state, "transition: {via: {event: a}}"), "a -> a");
    expect_error(*state, switch_with(*state, "transitions: {via: {do: report, loop: true}}"),
                 "loop is empty");
    expect_error(*state, "events: {a: {silence: 1s, transition: {}}}", "belongs on a `switch`");
}

static void a_whole_game_reads_without_a_message(void **state) {
    touch(*state, "ui/click.wav steps/other_other_1.wav voice/en/hello.wav voice/de/hello.wav");
    touch(*state, "music/calm.ogg music/bass.ogg music/drums.ogg events/more.yaml");
    g_auto(reading) result = read_sound(
        *state,
        "include: [events/*.yaml]\n"
        "languages: [en, de]\n"
        "settings:\n"
        "  voices: 256\n"
        "  instances: 4096\n"
        "  memory: 512MB\n"
        "  keep: 30s\n"
        "switches:\n"
        "  surface: {values: [dirt, grass, stone, air], default: dirt}\n"
        "  shoes: [bare, boots]\n"
        "  mood: {values: [explore, combat], default: explore}\n"
        "parameters:\n"
        "  threat: {range: [0, 1], default: 0, glide: 500ms}\n"
        "buses:\n"
        "  voice: {}\n"
        "  music: {volume: -3dB, duck: {by: voice, volume: -9dB, attack: 100ms, release: 600ms}}\n"
        "  sfx: {}\n"
        "  world: {parent: sfx, send: {hall: -12dB}}\n"
        "  hall: {parent: sfx, effects: [{reverb: {decay: 1.8s}}]}\n"
        "snapshots:\n"
        "  menu: {music: {volume: -6dB, lowpass: 800Hz}}\n"
        "groups:\n"
        "  forest: [footstep, surface=grass, shoes=boots]\n"
        "signals:\n"
        "  button.clicked: click\n"
        "  menu.*: click\n"
        "events:\n"
        "  click: ui/click.wav\n"
        "  footstep:\n"
        "    random: steps/{surface}_{shoes}_*.wav\n"
        "    loading: on_reference\n"
        "    bus: world\n"
        "    pitch: [-1st, 1st]\n"
        "    distance: [1m, 30m]\n"
        "  line.*: {file: \"voice/{language}/*.wav\", bus: voice}\n"
        "  open_menu:\n"
        "    do: [pause bus=world, snapshot menu on, play click]\n"
        "  score:\n"
        "    bus: music\n"
        "    tempo: 120\n"
        "    switch: mood\n"
        "    transition: {sync: bar, fade_out: 200ms}\n"
        "    cases:\n"
        "      explore: {file: music/calm.ogg, bars: 8, loop: true}\n"
        "      combat:\n"
        "        bars: 4\n"
        "        loop: true\n"
        "        layers:\n"
        "          - music/bass.ogg\n"
        "          - {file: music/drums.ogg, volume: {threat: {0: off, 1: 0dB}}}");
    assert_string_equal(result.messages, "");
    assert_string_equal(
        tree_of(*state, &result, "score"),
        "mood(explore=music/calm.ogg combat=layers(music/bass.ogg music/drums.ogg))");
    assert_int_equal(root_of(&result, "open_menu")->commands->len, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(beats_and_bars_stay_symbolic),
        SANDBOX_TEST(bad_musical_time_is_refused),
        SANDBOX_TEST(the_items_of_a_path_take_its_length),
        SANDBOX_TEST(a_transition_has_defaults),
        SANDBOX_TEST(a_rule_is_made_for_each_pair),
        SANDBOX_TEST(bad_transitions_are_refused),
        SANDBOX_TEST(a_whole_game_reads_without_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
