#include "project/reading.h"
#include "project/timeline.h"

static const model_timeline *timeline_of(const model_node *node, guint index) {
    assert_true(node->timelines && index < node->timelines->len);
    return node->timelines->pdata[index];
}

static const char PROJECT[] = "events: {a: {silence: 1s, timeline: t.yaml}}";

static reading read_timeline(sandbox *box, const char *yaml) {
    sandbox_write(box, "t.yaml", yaml);
    return read_sound(box, PROJECT);
}

static const model_tempo *tempos_of(const reading *result, guint count) {
    const GArray *tempos = timeline_of(root_of(result, "a"), 0)->tempos;
    assert_int_equal(tempos->len, count);
    return &g_array_index(tempos, model_tempo, 0);
}

static const model_cue *cues_of(const reading *result, guint count) {
    const GArray *cues = timeline_of(root_of(result, "a"), 0)->cues;
    assert_int_equal(cues->len, count);
    return &g_array_index(cues, model_cue, 0);
}

static void expect_seconds(double found, double wanted) {
    if (ABS(found - wanted) > 1e-9) {
        fail_msg("%.10fs should be %.10fs", found, wanted);
    }
}

static void an_empty_file_is_a_timeline(void **state) {
    g_auto(reading) result = read_timeline(*state, "");
    tempos_of(&result, 0);
    cues_of(&result, 0);
}

static void tempos_are_ordered_across_units_and_inherit(void **state) {
    g_auto(reading) result = read_timeline(*state, "tempo:\n"
                                                   "  - {at: 23beats, bpm: 60}\n"
                                                   "  - {at: 20s, bpm: 240}\n"
                                                   "  - {at: 4bars, meter: 7/8}\n"
                                                   "  - {at: 0.5s, bpm: 120}\n"
                                                   "lead: 1bar\n"
                                                   "cues:\n"
                                                   "  - {at: 6bars}\n"
                                                   "  - {at: 0beats}\n"
                                                   "  - {at: 15beats, length: 2beats}\n"
                                                   "  - {at: 1s, length: 1bar}");
    const model_tempo *tempos = tempos_of(&result, 4);
    expect_seconds(tempos[1].at_s, 8.5);
    expect_seconds(tempos[2].at_s, 10.25);
    assert_true(tempos[0].meter.beats_per_bar == 4 && tempos[1].bpm == 120);
    assert_true(tempos[2].meter.beat_unit == 8 && tempos[2].bar == 5 && tempos[3].at_s == 20);
    const model_cue *cues = cues_of(&result, 4);
    expect_seconds(cues[0].at.seconds, 13.75);
    expect_seconds(cues[1].at.seconds, 0.5);
    expect_seconds(cues[2].length.seconds, 0.75);
    expect_seconds(cues[3].length.seconds, 2);
    assert_false(cues[0].at.is_musical);
    expect_seconds(timeline_of(root_of(&result, "a"), 0)->lead.low.seconds, 2);
}

static void a_change_of_meter_begins_a_bar(void **state) {
    g_auto(reading) result = read_timeline(*state, "tempo:\n"
                                                   "  - {at: 0bars, bpm: 60}\n"
                                                   "  - {at: 4.001s, meter: 3/4}\n"
                                                   "  - {at: 5beats, meter: 2/4}\n"
                                                   "  - {at: 5beats, bpm: 120}");
    const model_tempo *tempos = tempos_of(&result, 3);
    assert_true(tempos[1].beat == 4 && tempos[1].bar == 1);
    assert_true(tempos[2].beat == 5 && tempos[2].bar == 2 && tempos[2].bpm == 120);
}

static void cues_keep_their_order_their_text_and_their_beats(void **state) {
    g_auto(reading) result =
        read_timeline(*state, "cues:\n"
                              "  - {at: 2beats, key: 007, data: \"1.50, or so\"}\n"
                              "  - {at: 1s, length: Open, key: null, data: }");
    const model_cue *cues = cues_of(&result, 2);
    assert_true(cues[0].at.is_musical && cues[0].at.beats == 2 && cues[1].is_open);
    assert_string_equal(cues[0].key, "007");
    assert_string_equal(cues[0].data, "1.50, or so");
    assert_string_equal(cues[1].key, "null");
    assert_string_equal(cues[1].data, "");
}

static void expect_timeline_error(sandbox *box, const char *yaml, const char *part) {
    sandbox_write(box, "t.yaml", yaml);
    expect_error(box, PROJECT, part);
}

static void errors_are_placed_in_the_timeline(void **state) {
    expect_timeline_error(*state, "cues:\n  - {at: -1s}",
                          "t.yaml:2:10: error: the time '-1s' cannot");
    expect_timeline_error(*state, "cues: [{key: Q}]", "a cue needs `at`");
    expect_timeline_error(*state, "cues: [{at: 1s, length: opne}]", "did you mean 'open'?");
    expect_timeline_error(*state, "cues: [{at: 1s, data: Well, hello}]", "needs quotes");
    expect_timeline_error(*state, "cuse: []", "did you mean 'cues'?");
    expect_timeline_error(*state, "tempo: [{at: 0s, bpm: 0}]", "from 1 to 2000");
    expect_timeline_error(*state, "tempo: [{at: 0s, bpm: -90}]", "from 1 to 2000");
    expect_timeline_error(*state, "tempo: [{at: 0s, meter: 3/4}]", "needs `bpm`");
    expect_timeline_error(*state, "tempo: [{at: 1bar, bpm: 90}]", "the first tempo");
    expect_timeline_error(*state, "tempo: [{at: 0s, bpm: 90}, {at: 0s, bpm: 91}]", "disagrees");
    expect_timeline_error(*state, "tempo: [{at: 0s, bpm: 90}, {bpm: 91}]", "disagrees");
    expect_timeline_error(*state, "tempo: [{at: 0s, bpm: 1}]\ncues: [{at: 9000bars}]", "a week");
    expect_error(*state, "events: {a: {silence: 1s, timeline: tt.yaml}}", "did you mean 't.yaml'?");
}

static void a_long_timeline_is_read_once(void **state) {
    g_autoptr(GString) text = g_string_new("tempo: [{at: 0s, bpm: 120}]\ncues:\n");
    for (int i = 100000; i > 0; i--) {
        g_string_append_printf(text, "  - {at: %dbeats, key: Q}\n", i);
    }
    sandbox_write(*state, "t.yaml", text->str);
    g_auto(reading) result = read_sound(*state, "events:\n"
                                                "  a: {silence: 1s, timeline: t.yaml}\n"
                                                "  b: {silence: 1s, timeline: ./T.yaml}");
    assert_int_equal(result.model->timelines->len, 1);
    expect_seconds(cues_of(&result, 100000)->at.seconds, 50000);
}

static void a_timeline_reads_without_a_project(void **state) {
    g_autoptr(diagnostics) list = diagnostics_new();
    arena *storage = arena_new();
    const char *path = sandbox_write(*state, "t.yaml", "cues: [{at: 2s}]");
    assert_int_equal(timeline_read(path, storage, list)->cues->len, 1);
    assert_null(timeline_read(sandbox_path(*state, "gone.yaml"), storage, list));
    assert_int_equal(diagnostics_error_count(list), 1);
    arena_free(storage);
}

static void subtitles_follow_the_file_that_plays(void **state) {
    touch(*state, "en/hi.wav de/hi.wav en/bye.wav de/bye.wav en/hm.wav");
    touch(*state, "en/hi.yaml de/hi.yaml fr/hi.yaml en/bye.yaml");
    g_auto(reading) result = read_sound(
        *state, "languages: [en, de, fr]\n"
                "events:\n"
                "  line.*: {file: \"{language}/*.wav\", timeline: \"{language}/*.yaml\"}\n"
                "  cased:\n"
                "    switch: language\n"
                "    cases: {de: {file: de/hi.wav, timeline: \"{language}/hi.yaml\"}}");
    const model_node *hi = root_of(&result, "line.hi");
    assert_string_equal(timeline_of(child_of(hi, 1), 0)->path, "de/hi.yaml");
    assert_string_equal(timeline_of(child_of(hi, 2), 0)->path, "en/hi.yaml");
    assert_string_equal(timeline_of(child_of(root_of(&result, "line.bye"), 1), 0)->path,
                        "en/bye.yaml");
    assert_null(child_of(root_of(&result, "line.hm"), 0)->timelines);
    assert_string_equal(timeline_of(child_of(root_of(&result, "cased"), 0), 0)->path, "de/hi.yaml");
}

static void audio_without_a_language_has_a_timeline_for_each(void **state) {
    touch(*state, "film.wav de.yaml fr.yaml");
    g_auto(reading) result =
        read_sound(*state, "languages: [en, de, fr]\n"
                           "events: {a: {file: film.wav, timeline: \"{language}.yaml\"}}");
    const char *const paths[] = {"de.yaml", "de.yaml", "fr.yaml"};
    for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
        assert_string_equal(timeline_of(root_of(&result, "a"), i)->path, paths[i]);
    }
}

static void a_timeline_shares_the_wildcards_of_its_audio(void **state) {
    touch(*state, "calm.wav tense.wav calm.yaml other.yaml");
    g_auto(reading) result =
        read_sound(*state, "switches: {mood: [calm, tense]}\n"
                           "events:\n"
                           "  a: {file: \"{mood}.wav\", timeline: \"{mood}.yaml\"}\n"
                           "  b: {random: \"*.wav\", timeline: \"*.yaml\"}\n"
                           "  c: {random: \"*.wav\", timeline: calm.yaml}");
    assert_string_equal(timeline_of(child_of(root_of(&result, "a"), 1), 0)->path, "other.yaml");
    assert_string_equal(timeline_of(child_of(root_of(&result, "b"), 0), 0)->path, "calm.yaml");
    assert_null(child_of(root_of(&result, "b"), 1)->timelines);
    assert_string_equal(timeline_of(root_of(&result, "c"), 0)->path, "calm.yaml");
    expect_error(*state, "events: {a: {file: calm.wav, timeline: \"*.yaml\"}}", "may hold one *");
    expect_error(*state,
                 "switches: {mood: [calm]}\n"
                 "events: {a: {file: calm.wav, timeline: \"{mood}.yaml\"}}",
                 "only if the path of its audio does");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(an_empty_file_is_a_timeline),
        SANDBOX_TEST(tempos_are_ordered_across_units_and_inherit),
        SANDBOX_TEST(a_change_of_meter_begins_a_bar),
        SANDBOX_TEST(cues_keep_their_order_their_text_and_their_beats),
        SANDBOX_TEST(errors_are_placed_in_the_timeline),
        SANDBOX_TEST(a_long_timeline_is_read_once),
        SANDBOX_TEST(a_timeline_reads_without_a_project),
        SANDBOX_TEST(subtitles_follow_the_file_that_plays),
        SANDBOX_TEST(audio_without_a_language_has_a_timeline_for_each),
        SANDBOX_TEST(a_timeline_shares_the_wildcards_of_its_audio),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
