/* Saving a timeline changes only what was edited, however the file is laid out. */
#include "editor/timeline/chart_patch.h"
#include "support/sandbox.h"

#include <earshot/clock.h>

#define TEMPO "tempo:\n  - {at: 1s, bpm: 120}\n"

typedef struct edit {
    int origin; /* -1 adds it */
    chart_cue cue;
    bool removes;
} edit;

#define ADD(at, key) ((edit){-1, {-1, at, 0, key, ""}, false})
#define SET(index, at, length, key, data) ((edit){index, {index, at, length, key, data}, false})
#define REMOVE(index) ((edit){.origin = (index), .removes = true})

static chart_source source_of(const char *text) {
    return (chart_source){.path = "song.yaml", .text = text};
}

/* Later places first, so that a removal moves none that is still to come. */
static char *patched(const char *text, const edit *edits, size_t count, GError **error) {
    g_autoptr(arena) storage = arena_new();
    chart old;
    assert_true(chart_parse(source_of(text), storage, &old, NULL));
    for (size_t i = count; i-- > 0;) {
        if (edits[i].removes) {
            g_array_remove_index(old.cues, (guint)edits[i].origin);
        } else if (edits[i].origin < 0) {
            g_array_append_val(old.cues, edits[i].cue);
        } else {
            g_array_index(old.cues, chart_cue, edits[i].origin) = edits[i].cue;
        }
    }
    return chart_patch_cues(source_of(text), old.cues, error);
}

static void expect(const char *before, const char *after, const edit *edits, size_t count) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = patched(before, edits, count, &error);
    assert_string_equal(text ? text : error->message, after);
}

#define EXPECT(before, after, ...)                                                                 \
    expect(before, after, (edit[]){__VA_ARGS__}, sizeof((edit[]){__VA_ARGS__}) / sizeof(edit))

static void a_changed_field_alone_is_rewritten(G_GNUC_UNUSED void **state) {
    EXPECT("cues: # é\n  - { key: 'é',at: 500ms } # a\n  - {at: 16f,  key: W}\n",
           "cues: # é\n  - { key: 'é',at: 2.25s } # a\n  - {at: 16f,  key: W}\n",
           SET(0, 2.25, 0, "é", ""));
    EXPECT("cues:\n- {at: 1000ms, key: Q, data: x}\n",
           "cues:\n- {at: 1000ms, length: open, key: Q}\n", SET(0, 1, EAR_OPEN_LENGTH, "Q", ""));
    EXPECT("cues:\n- {key: Q, at: 1s, data: }\n", "cues:\n- {at: 1s, data: x}\n",
           SET(0, 1, 0, "", "x"));
}

static void a_time_in_beats_stays_in_beats(G_GNUC_UNUSED void **state) {
    EXPECT(TEMPO "cues:\n  - {at: 4bars, length: 2beats}\n",
           TEMPO "cues:\n  - {at: 16.5beats, length: 2beats}\n", SET(0, 9.25, 1, "", ""));
    EXPECT(TEMPO "cues:\n  - {at: 4bars}\n", TEMPO "cues:\n  - {at: 0.5s}\n",
           SET(0, 0.5, 0, "", ""));
}

static void new_cues_get_lines_in_order_of_time(G_GNUC_UNUSED void **state) {
    EXPECT("cues:\r\n - {at: 2s} # a\r\n # chorus\r\n - {at: 4s}",
           "cues:\r\n - {at: 1s, key: Q}\r\n - {at: 2s} # a\r\n - {at: 3s, key: W}\r\n # chorus\r\n"
           " - {at: 4s}\r\n - {at: 5s, key: E}",
           ADD(3, "W"), ADD(5, "E"), ADD(1, "Q"));
    EXPECT("cues:\n  - {at: 1s} # gone\n  # kept\n  - {at: 2s}\nlead: 1s\n",
           "cues:\n  - {at: 3s, key: Q}\n  # kept\nlead: 1s\n", REMOVE(0), REMOVE(1), ADD(3, "Q"));
}

static void a_file_without_cues_gets_a_list(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"", "cues:\n  - {at: 1s, key: Q}\n"},
        {"# only this", "# only this\ncues:\n  - {at: 1s, key: Q}\n"},
        {"cues: [] # none\n", "cues: # none\n  - {at: 1s, key: Q}\n"},
        {"cues:\nlead: 1s\n", "cues:\n  - {at: 1s, key: Q}\nlead: 1s\n"},
        {"lead: 1s # a\n...\n", "lead: 1s # a\ncues:\n  - {at: 1s, key: Q}\n...\n"},
        {"{\"lead\": \"1s\"}", "{cues: [\n  {at: 1s, key: Q}], \"lead\": \"1s\"}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        EXPECT(cases[i][0], cases[i][1], ADD(1, "Q"));
    }
}

static void other_layouts_keep_their_shape(G_GNUC_UNUSED void **state) {
    EXPECT("cues:\n  - at: 1s # a\n    data: |\n      hi\n\n  - at: 2s\n    key: W\n",
           "cues:\n  - at: 1s # a\n    length: 2s\n    data: ho\n\n  - at: 2s\n",
           SET(0, 1, 2, "", "ho"), SET(1, 2, 0, "", ""));
    EXPECT("cues: [\n  {at: 1s},\n  {at: 2s},\n  {at: 4s}\n]\n",
           "cues: [\n  {at: 2s},\n  {at: 3s, key: Q},\n  {at: 4s}\n]\n", REMOVE(0), ADD(3, "Q"));
    EXPECT("cues:\n  - &a {at: 1s, key: Q}\n  - {<<: *a, at: 2s}\n  - *a\n",
           "cues:\n  - &a {at: 1s, key: Q}\n  - {at: 2s}\n  - {at: 3s, key: Q}\n",
           SET(1, 2, 0, "", ""), SET(2, 3, 0, "Q", ""));
}

static void an_edit_that_would_reach_other_cues_is_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(GError) error = NULL;
    assert_null(patched("cues:\n  - &a {at: 1s}\n  - *a\n", &SET(0, 2, 0, "", ""), 1, &error));
    assert_contains(error->message, "anchor");
}

static void any_text_stays_text_on_one_line(G_GNUC_UNUSED void **state) {
    EXPECT("cues:\n- {at: 1s}\n",
           "cues:\n- {at: 1s, key: \"null\", data: \"a}\\n\\\"\\\\ #\\u0009\\u2028é\"}\n",
           SET(0, 1, 0, "null", "a}\n\"\\ #\t\u2028é"));
}

static void the_earliest_tempo_is_changed_or_added(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"# a\ncues: []\n", "# a\ntempo:\n  - {at: 0.25s, bpm: 90.5, meter: 3/4}\ncues: []\n"},
        {"tempo:\n- {at: 4bars, bpm: 60}\n- {at: 250ms, bpm: 120} # b\n",
         "tempo:\n- {at: 4bars, bpm: 60}\n- {at: 250ms, bpm: 90.5, meter: 3/4} # b\n"},
    };
    model_tempo tempo = {.at_s = 0.25, .bpm = 90.5, .meter = {3, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = chart_patch_tempo(source_of(cases[i][0]), tempo, NULL);
        assert_string_equal(text, cases[i][1]);
    }
    const char *crowded = "tempo: [{at: 0s, bpm: 60}, {at: 0.1s, bpm: 70}]";
    assert_null(chart_patch_tempo(source_of(crowded), tempo, NULL));
}

/* The patcher reads back what it has written, so a result is a right one. */
static void random_edits_are_never_refused(G_GNUC_UNUSED void **state) {
    static const char *const starts[] = {
        TEMPO, "cues: [{at: 1s, key: a}, {at: 2s}]", "{cues: [{at: 1s}]}",
        "cues:\r\n-\r\n  key: a\r\n  at: 3s\r\n- data: >\r\n    b\r\n  at: 1s",
        "tempo: [{at: 0s, bpm: 97}, {at: 3.1s, meter: 7/8}]\ncues:\n- {at: 1bar, length: 3beats}"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (size_t round = 0; round < 500; round++) {
        g_autofree char *text = g_strdup(starts[round % G_N_ELEMENTS(starts)]);
        for (int step = 0; step < 6; step++) {
            g_autoptr(arena) storage = arena_new();
            chart old;
            assert_true(chart_parse(source_of(text), storage, &old, NULL));
            int index = g_rand_int_range(dice, -1, (int)old.cues->len);
            edit edits[] = {SET(index, g_rand_double_range(dice, 0, 9),
                                g_rand_int_range(dice, -1, 3), g_rand_boolean(dice) ? "k" : "",
                                g_rand_boolean(dice) ? "d, e" : ""),
                            ADD(g_rand_double_range(dice, 0, 9), "Q")};
            edits[0].removes = index >= 0 && g_rand_boolean(dice);
            char *next = patched(text, edits, (size_t)g_rand_int_range(dice, 1, 3), NULL);
            assert_string_equal(next ? "" : text, "");
            g_free(text);
            text = next;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_field_alone_is_rewritten),
        cmocka_unit_test(a_time_in_beats_stays_in_beats),
        cmocka_unit_test(new_cues_get_lines_in_order_of_time),
        cmocka_unit_test(a_file_without_cues_gets_a_list),
        cmocka_unit_test(other_layouts_keep_their_shape),
        cmocka_unit_test(an_edit_that_would_reach_other_cues_is_refused),
        cmocka_unit_test(any_text_stays_text_on_one_line),
        cmocka_unit_test(the_earliest_tempo_is_changed_or_added),
        cmocka_unit_test(random_edits_are_never_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
