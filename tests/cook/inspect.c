#include "cli/inspect.h"
#include "cook/cooking.h"
#include "cook/footprint.h"

#include <jansson.h>
#include <string.h>

static const ear_bank *cook_game(sandbox *box) {
    save_clips(box, "dirt.wav grass.wav stone.wav ui.wav en.wav de.wav");
    return &cook_yaml(box, "languages: [en, de]\n"
                           "settings: {memory: 14kB}\n"
                           "switches: {surface: {values: [dirt, grass, stone], default: dirt}}\n"
                           "groups: {meadow: [step, surface=grass], cave: [surface=stone]}\n"
                           "events:\n"
                           "  step: {file: '{surface}.wav', loading: on_reference, id: 7}\n"
                           "  足音: dirt.wav\n"
                           "  'say\"\\': {file: ui.wav, preload: true}\n"
                           "  line: '{language}.wav'\n"
                           "  twice:\n"
                           "    loading: on_reference\n"
                           "    layers:\n"
                           "      - {switch: surface, cases: {dirt: dirt.wav}}\n"
                           "      - {switch: surface, default: stone,\n"
                           "         cases: {dirt: ui.wav, stone: silence}}\n")
                ->bank;
}

/* `load` is names between spaces. After a failure the result is the errors. */
static const char *inspect(sandbox *box, const ear_bank *bank, bool json, const char *load) {
    g_auto(GStrv) names = g_strsplit(load, " ", -1);
    g_autoptr(diagnostics) list = diagnostics_new();
    char *text = inspect_text(bank, &(inspect_options){json, (const char *const *)names}, list);
    assert_true((text == NULL) == (diagnostics_error_count(list) > 0));
    return sandbox_keep(box, text ? text : diagnostics_text(list));
}

/* `path` is keys between spaces. `expected` has ' for ". */
static void assert_json_at(const char *text, const char *path, const char *expected) {
    json_t *root = json_loads(text, 0, NULL);
    json_t *part = root;
    g_auto(GStrv) keys = g_strsplit(path, " ", -1);
    for (char **key = keys; *key; key++) {
        part = json_object_get(part, *key);
    }
    assert_non_null(part);
    g_autofree char *found = json_dumps(part, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(root);
    assert_string_equal(g_strdelimit(found, "\"", '\''), expected);
}

static void json_has_leaves_merged_by_their_values(void **state) {
    const char *json = inspect(*state, cook_game(*state), true, "");
    assert_json_at(json, "events twice leaves",
                   "[{'when':{'surface':'dirt'},'files':['dirt.wav','ui.wav'],"
                   "'memory_bytes':8000}]");
    assert_json_at(json, "events say\"\\ leaves",
                   "[{'when':{},'files':['ui.wav'],'memory_bytes':4000}]");
}

static void json_has_sizes_of_events_groups_and_files(void **state) {
    const char *json = inspect(*state, cook_game(*state), true, "");
    assert_json_at(json, "preload_bytes", "4000");
    assert_json_at(json, "events step loaded_bytes", "4000");
    assert_json_at(json, "events step memory_bytes", "12000");
    assert_json_at(json, "groups meadow memory_bytes", "12000");
    assert_json_at(json, "groups cave assumes_on_reference_events", "true");
    assert_json_at(json, "files ui.wav bank_bytes", "4000");
    assert_json_at(json, "files ui.wav encoding", "'pcm'");
}

static void a_load_costs_each_file_once_with_preloads_and_one_language(void **state) {
    const ear_bank *bank = cook_game(*state);
    const char *cases[][2] = {
        {"7 足音", "['dirt.wav','ui.wav']"},
        {"meadow", "['dirt.wav','grass.wav','ui.wav']"},
        {"surface=stone step", "['dirt.wav','stone.wav','ui.wav']"},
        {"surface=stone", "['dirt.wav','stone.wav','ui.wav']"},
        {"line", "['en.wav','ui.wav']"},
        {"line language=de", "['de.wav','ui.wav']"},
    };
    for (size_t i = 0; i < EAR_COUNT_OF(cases); i++) {
        assert_json_at(inspect(*state, bank, true, cases[i][0]), "load files", cases[i][1]);
    }
}

static void the_table_of_a_load_says_what_it_assumes_and_what_does_not_fit(void **state) {
    const ear_bank *bank = cook_game(*state);
    assert_contains(inspect(*state, bank, false, "cave"), "as if every on_reference event");
    const char *text = inspect(*state, bank, false, "cave meadow");
    assert_contains(text, "4 files in memory");
    assert_contains(text, "2.0 kB over the budget");
    assert_null(strstr(text, "as if"));
    assert_null(strstr(text, "en.wav"));
}

static void wide_characters_keep_the_columns(void **state) {
    const char *text = inspect(*state, cook_game(*state), false, "");
    assert_contains(text, "\nstep                 3  12.0 kB   4.0 kB  on_reference, id 7\n");
    assert_contains(text, "\n足音                 1   4.0 kB   4.0 kB\n");
    assert_contains(text, "\n  surface=grass      1   4.0 kB           grass.wav\n");
}

static void unknown_names_are_all_reported_with_the_nearest(void **state) {
    const char *errors = inspect(*state, cook_game(*state), false, "medow surface=gras stone =");
    assert_contains(errors, "did you mean 'meadow'?");
    assert_contains(errors, "did you mean 'surface=grass'?");
    assert_contains(errors, "did you mean 'surface=stone'?");
    assert_contains(errors, "unknown switch value '='");
}

static void sizes_round_into_the_next_unit(void **state) {
    (void)state;
    size_text sizes[] = {size_text_of(999), size_text_of(999949), size_text_of(999950)};
    assert_string_equal(sizes[0].text, "999 B");
    assert_string_equal(sizes[1].text, "999.9 kB");
    assert_string_equal(sizes[2].text, "1.0 MB");
}

static void an_event_costs_what_its_do_plays(void **state) {
    save_clips(*state, "a.wav b.wav");
    const ear_bank *bank =
        &cook_yaml(*state, "events: {a: a.wav, b: b.wav, e: {do: [play a, stop b]}}")->bank;
    const char *json = inspect(*state, bank, true, "e");
    assert_json_at(json, "events e plays", "['a']");
    assert_json_at(json, "events e memory_bytes", "4000");
    assert_json_at(json, "load files", "['a.wav']");
    assert_contains(inspect(*state, bank, false, ""), "with 1 event that it plays");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(json_has_leaves_merged_by_their_values),
        SANDBOX_TEST(json_has_sizes_of_events_groups_and_files),
        SANDBOX_TEST(a_load_costs_each_file_once_with_preloads_and_one_language),
        SANDBOX_TEST(the_table_of_a_load_says_what_it_assumes_and_what_does_not_fit),
        SANDBOX_TEST(wide_characters_keep_the_columns),
        SANDBOX_TEST(unknown_names_are_all_reported_with_the_nearest),
        cmocka_unit_test(sizes_round_into_the_next_unit),
        SANDBOX_TEST(an_event_costs_what_its_do_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
