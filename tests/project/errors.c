#include "project/reading.h"

static void all_errors_come_at_once_in_order(void **state) {
    touch(*state, "a.wav");
    g_auto(reading) result = read_text(*state, "events:\n"
                                               "  a: {event: a}\n"
                                               "  b: {file: a.wav, volmue: 0}\n"
                                               "  c: gone.wav");
    assert_string_equal(result.messages,
                        "earshot.yaml:2:14: error: event 'a' is in a cycle: a -> a\n"
                        "earshot.yaml:3:20: error: unknown key 'volmue'; did you mean 'volume'?\n"
                        "earshot.yaml:4:6: error: there is no file 'gone.wav'\n");
    assert_string_equal(tree_of(*state, &result, "a"), "silence");
    assert_string_equal(tree_of(*state, &result, "b"), "a.wav");
}

static void a_misspelling_gets_the_nearest_name(void **state) {
    touch(*state, "steps/grass.wav");
    expect_error(*state, "evnets: {}", "did you mean 'events'?");
    expect_error(*state, "switches: {s: {values: [dirt], default: drit}}", "did you mean 'dirt'?");
    expect_error(*state,
                 "switches: {shoes: [u]}\n"
                 "events: {a: \"{shoe}.wav\"}",
                 "did you mean 'shoes'?");
    expect_error(*state,
                 "groups: {g: [clik]}\n"
                 "events: {click: silence}",
                 "did you mean 'click'?");
    expect_error(*state,
                 "events:\n"
                 "  a: {randon: [silence]}",
                 "did you mean 'random'?");
    expect_error(*state,
                 "events:\n"
                 "  a: {silence: 1s, bus: mastre}",
                 "did you mean 'master'?");
    expect_error(*state,
                 "events:\n"
                 "  a: {silence: 1s, loading: on_refrence}",
                 "did you mean 'on_reference'?");
    expect_error(*state,
                 "events:\n"
                 "  a: steps/gras.wav",
                 "did you mean 'steps/grass.wav'?");
    expect_error(*state,
                 "events:\n"
                 "  a: step/grass.wav",
                 "did you mean 'steps/grass.wav'?");
}

static void a_second_definition_gives_both_places(void **state) {
    touch(*state, "a.wav");
    sandbox_write(*state, "more.yaml",
                  "events: {a: silence}\n"
                  "settings: {keep: 1s}");
    expect_error(*state,
                 "events:\n"
                 "  a: silence\n"
                 "  a: silence",
                 "3:3: error: key 'a' is defined twice; the first is at earshot.yaml:2:3");
    expect_error(
        *state,
        "include: more.yaml\n"
        "events: {a: silence}",
        "more.yaml:1:10: error: event 'a' is defined twice; the first is at earshot.yaml:2:10");
    expect_error(*state,
                 "include: more.yaml\n"
                 "settings: {keep: 2s}",
                 "setting 'keep' is defined twice");
    expect_error(*state, "events: {a: {silence: 0, id: 7}, b: {silence: 0, id: 7}}",
                 "id '7' is defined twice");
    expect_error(*state, "events: {x.a: silence, x.*: \"*.wav\"}", "event 'x.a' is defined twice");
    expect_error(*state, "languages: [en, en]", "language 'en' is defined twice");
}

static void yaml_that_needs_quotes_says_so(void **state) {
    touch(*state, "a.wav");
    expect_error(*state,
                 "events:\n"
                 "  a: {s}.wav",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: \n"
                 "    file: {s}.wav",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: \n"
                 "    file: {s}",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: {random: steps/{s}_*.wav}",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: \n"
                 "    random: *.wav",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: \n"
                 "    random: *x",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav,b.wav}",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: \"sfx\\step.wav\"",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: \"sfx\\boom.wav\"",
                 "quotes");
    expect_error(*state,
                 "events:\n"
                 "  a: !a.wav",
                 "quotes");
}

static void broken_yaml_names_its_cause(void **state) {
    expect_error(*state,
                 "events:\n"
                 "\ta: silence",
                 "2:1: error: YAML is indented with spaces");
    expect_error(*state,
                 "events:\n"
                 "  é: silence\n"
                 "\tb: silence",
                 "3:1: error: YAML is indented with spaces");
    expect_error(*state,
                 "events: {}\n"
                 "---\n"
                 "buses: {}",
                 "2:1: error: a second YAML document");
    expect_error(*state,
                 "events:\n"
                 "  a: \"x\n"
                 "  b: silence",
                 "2:6: error: a quote is not closed");
    expect_error(*state,
                 "events:\n"
                 "  a: \a",
                 "2:6: error: control characters");
    expect_error(*state, "events: &e {a: *e}", "no anchor");
    expect_error(*state, "events:\n  a:\u00A0b\n  c: d", "2:5: error: this is a no-break space");
    expect_error(*state, "- a", "found a list");
}

static void a_broken_file_hides_only_its_own_names(void **state) {
    sandbox_write(*state, "more.yaml",
                  "buses:\n"
                  "\tsfx: {}");
    g_auto(reading) result =
        read_text(*state, "include: more.yaml\n"
                          "events: {a: {silence: 0, bus: sfx}, b: {silence: 0, bus: ui}}");
    assert_int_equal(result.error_count, 2);
    assert_contains(result.messages, "unknown bus 'ui'");
}

static void bad_values_are_refused(void **state) {
    touch(*state, "a.wav");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, delay: 5}",
                 "ms");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, delay: -1s}",
                 "negative");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, volume: [off, 0dB]}",
                 "`off` cannot");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, pitch: [1st]}",
                 "two values");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, pitch: .nan}",
                 "finite");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, loop: 0}",
                 "from 1 to");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, loop: 1.5}",
                 "from 1 to");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, stream: maybe}",
                 "true or false");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, trim: [2s, 1s]}",
                 "END must");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, loop_start: 1s, loop_end: 1s}",
                 "loop is empty");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, encode: {vorbis: 11}}",
                 "from 0 to 10");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, encode: mp3}",
                 "pcm or vorbis");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, id: 1.5}",
                 "whole number");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, volume: }",
                 "found nothing");
    expect_error(*state, "settings: {voices: 65537}", "from 1 to 65536");
}

static void misshapen_nodes_are_refused(void **state) {
    touch(*state, "a.wav");
    expect_error(*state,
                 "events:\n"
                 "  a: ",
                 "expected a path");
    expect_error(*state,
                 "events:\n"
                 "  a: [a.wav]",
                 "say how this list plays");
    expect_error(*state,
                 "events:\n"
                 "  a: {volume: 0}",
                 "needs a kind");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, silence: 1s}",
                 "one kind");
    expect_error(*state,
                 "events:\n"
                 "  a: {random: []}",
                 "one node or more");
    expect_error(*state,
                 "events:\n"
                 "  a: {random: [{file: a.wav, weight: 0}]}",
                 "every weight");
    expect_error(*state,
                 "events:\n"
                 "  a: {layers: [{file: a.wav, weight: 1}]}",
                 "child of `random`");
    expect_error(*state,
                 "events:\n"
                 "  a: {layers: [{file: a.wav, id: 1}]}",
                 "belongs on an event");
    expect_error(*state,
                 "events:\n"
                 "  a: {silence: 1s, stream: true}",
                 "belongs on a file");
    expect_error(*state,
                 "events:\n"
                 "  a: {file: a.wav, default: x}",
                 "belongs on a `switch`");
    expect_error(*state,
                 "switches: {s: [u]}\n"
                 "events: {a: {switch: s}}",
                 "needs `cases`");
}

static void bad_paths_are_refused(void **state) {
    touch(*state, "s/a.wav");
    expect_error(*state,
                 "events:\n"
                 "  a: s/*.wav",
                 "`random: s/*.wav`");
    expect_error(*state,
                 "events:\n"
                 "  a: {random: s/*.ogg}",
                 "no file matches");
    expect_error(*state,
                 "events:\n"
                 "  a: {random: s}",
                 "is a folder");
    expect_error(*state,
                 "events:\n"
                 "  a: /s/a.wav",
                 "absolute");
    expect_error(*state,
                 "events:\n"
                 "  a: C:\\s\\a.wav",
                 "absolute");
    expect_error(*state,
                 "events:\n"
                 "  a: {random: s/**/a.wav}",
                 "within one folder");
    expect_error(*state,
                 "events:\n"
                 "  a: \"{language}.wav\"",
                 "no languages");
    expect_error(*state, "include: gone.yaml", "no file 'gone.yaml'");
}

static void bad_names_are_refused(void **state) {
    touch(*state, "a.wav b/c.wav");
    sandbox_write(*state, "v/two words.wav", "");
    expect_error(*state, "events: {12: silence}", "all digits");
    expect_error(*state, "buses: {a b: {}}", "no spaces");
    expect_error(*state, "groups: {a=b: []}", "no '='");
    expect_error(*state, "switches: {language: [en]}", "built in");
    expect_error(*state, "switches: {s: []}", "no values");
    expect_error(*state,
                 "languages: [en]\n"
                 "groups: {g: [language=en]}",
                 "cannot hold a language");
    expect_error(*state, "events: {x.*: v/*.wav}", "from the file 'v/two words.wav'");
    expect_error(*state, "events: {x.*: a.wav}", "needs a path with *");
    expect_error(*state, "events: {x.*: {file: b/*.wav, id: 1}}", "share an id");
}

static void cycles_are_refused(void **state) {
    expect_error(*state, "events: {a: {event: b}, b: {layers: [{event: a}]}}", "a -> b -> a");
    expect_error(*state, "buses: {a: {parent: b}, b: {parent: a}}", "a -> b -> a");
    expect_error(*state, "buses: {master: {parent: a}, a: {}}", "master has no parent");
    expect_error(*state, "groups: {a: [b], b: [a]}", "a -> b -> a");
}

static void a_loop_must_take_time(void **state) {
    expect_error(*state, "events: {a: {silence: 0s, loop: true, delay: 1s}}", "loop is empty");
    expect_error(*state, "events: {a: {random: [{event: b}], loop: 2}, b: silence}",
                 "loop is empty");
    expect_error(*state, "events: {a: {random: [gone.wav], loop: true}}", "no file");
    g_auto(reading) result = read_sound(
        *state, "events: {a: {random: [silence, {silence: 0s, delay: 1s}], loop: true}}");
    assert_string_equal(tree_of(*state, &result, "a"), "random(silence silence)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(all_errors_come_at_once_in_order),
        SANDBOX_TEST(a_misspelling_gets_the_nearest_name),
        SANDBOX_TEST(a_second_definition_gives_both_places),
        SANDBOX_TEST(yaml_that_needs_quotes_says_so),
        SANDBOX_TEST(broken_yaml_names_its_cause),
        SANDBOX_TEST(a_broken_file_hides_only_its_own_names),
        SANDBOX_TEST(bad_values_are_refused),
        SANDBOX_TEST(misshapen_nodes_are_refused),
        SANDBOX_TEST(bad_paths_are_refused),
        SANDBOX_TEST(bad_names_are_refused),
        SANDBOX_TEST(cycles_are_refused),
        SANDBOX_TEST(a_loop_must_take_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
