#include "project/reading.h"

static void an_empty_project_has_the_defaults(void **state) {
    g_auto(reading) result = read_sound(*state, "");
    const model_settings *settings = &result.model->settings;
    assert_int_equal(settings->voices, 256);
    assert_int_equal(settings->instances, 4096);
    assert_int_equal(settings->memory_bytes, 512000000);
    assert_true(settings->keep_s == 30);
    assert_int_equal(result.model->buses->len, 1);
    assert_int_equal(result.model->switches->len, 1);
}

static void blank_sections_are_empty(void **state) {
    g_auto(reading) result = read_sound(*state, "---\n"
                                                "include:\n"
                                                "languages: []\n"
                                                "settings: ~\n"
                                                "switches: null\n"
                                                "buses:\n"
                                                "  sfx:\n"
                                                "groups:\n"
                                                "  level:\n"
                                                "events: {}\n"
                                                "---\n");
    assert_int_equal(result.model->buses->len, 2);
    assert_int_equal(result.model->groups->len, 1);
}

static void includes_nest_and_are_read_once(void **state) {
    touch(*state, "parts/.hidden.yaml parts/empty.yml");
    sandbox_write(*state, "parts/notes.txt", "{ not YAML");
    sandbox_write(*state, "parts/a.yaml",
                  "include: [deep.yaml, earshot.yaml]\n"
                  "settings: {voices: 8}\n"
                  "events: {a: {event: b}}");
    sandbox_write(*state, "deep.yaml",
                  "include: parts/a.yaml\n"
                  "events: {b: silence}");
    g_auto(reading) result = read_sound(*state, "include: [parts/*, ./Deep.yaml, none/*.yaml]\n"
                                                "settings: {keep: 2s}");
    assert_string_equal(tree_of(*state, &result, "a"), "event:b");
    assert_int_equal(result.model->settings.voices, 8);
    assert_true(result.model->settings.keep_s == 2);
    assert_int_equal(result.warning_count, 1);
    assert_contains(result.messages, "earshot.yaml:1:33: warning: no file matches 'none/*.yaml'");
}

static void the_main_file_stands_for_its_folder(void **state) {
    sandbox *box = *state;
    g_auto(reading) result =
        read_folder(box, sandbox_write(box, "earshot.yaml", "events: {a: silence}"));
    assert_string_equal(result.model->folder, box->folder);
    assert_string_equal(tree_of(*state, &result, "a"), "silence");
}

static void a_folder_without_the_main_file_is_no_project(void **state) {
    sandbox *box = *state;
    touch(*state, "earshot.yml");
    g_auto(reading) result = read_folder(box, box->folder);
    assert_null(result.model);
    assert_contains(result.messages, "did you mean 'earshot.yml'?");
}

static void words_of_yaml_are_plain_names(void **state) {
    g_auto(reading) result = read_sound(
        *state, "languages: [en, no]\n"
                "switches: {on: {values: [on, off, null, 1], default: null}}\n"
                "events:\n"
                "  true: {switch: on, cases: {\"off\": silence, null: silence, 1: silence}}");
    assert_string_equal(tree_of(*state, &result, "true"), "on(off=silence null=silence 1=silence)");
    assert_int_equal(event_named(&result, "true")->root->default_value, 2);
}

static void parents_come_before_their_buses(void **state) {
    g_auto(reading) result = read_sound(*state, "buses:\n"
                                                "  steps: {parent: sfx, volume: -2 DB}\n"
                                                "  sfx: {encode: {vorbis: 3}}\n"
                                                "  master: {volume: -1dB}");
    const model_bus *master = result.model->buses->pdata[0];
    const model_bus *steps = result.model->buses->pdata[2];
    assert_true(master->sound.volume_db.low == -1 && steps->sound.volume_db.low == -2);
    assert_int_equal(steps->index, 2);
    assert_string_equal(steps->parent->name, "sfx");
    assert_ptr_equal(steps->parent->parent, master);
    assert_true(steps->encoding.vorbis == MODEL_YES && steps->encoding.quality == 3);
}

static void groups_are_flattened_without_repeats(void **state) {
    touch(*state, "x.wav y.wav");
    g_auto(reading) result =
        read_sound(*state, "switches: {s: [u, v]}\n"
                           "groups:\n"
                           "  all: [inner, a, s=v, line.*]\n"
                           "  inner: [a, s=v, s=u]\n"
                           "  a: [b]\n"
                           "events: {a: silence, b: silence, line.*: \"*.wav\"}");
    const model_group *all = result.model->groups->pdata[0];
    assert_int_equal(all->events->len, 3);
    assert_false(g_ptr_array_find(all->events, event_named(&result, "b"), NULL));
    assert_int_equal(all->values->len, 2);
}

static void properties_are_read_in_their_units(void **state) {
    touch(*state, "a.wav");
    g_auto(reading) result = read_sound(
        *state,
        "buses: {ui: {}}\n"
        "events:\n"
        "  a: {file: a.wav, volume: off, pitch: [2st, -1st], delay: \"4800f\", fade_in: 0,\n"
        "      loop: 3, bus: ui, id: 7, loading: on_reference, preload: Yes, patience: 1s}");
    const model_event *event = event_named(&result, "a");
    const model_node *node = event->root;
    assert_true(node->sound.volume_db.low == EAR_OFF_DB);
    assert_true(node->sound.pitch_st.low == -1 && node->sound.pitch_st.high == 2);
    assert_true(node->delay.low.seconds == 0.1 && node->fade_in.given && !node->fade_out.given);
    assert_int_equal(node->plays, 3);
    assert_string_equal(node->bus->name, "ui");
    assert_true(event->number == 7 && event->on_reference && event->preload &&
                event->patience_s == 1);
}

static void file_options_are_handed_down(void **state) {
    touch(*state, "a.wav");
    g_auto(reading) result =
        read_sound(*state, "events:\n"
                           "  a:\n"
                           "    stream: true\n"
                           "    from: random\n"
                           "    encode: vorbis\n"
                           "    random: [a.wav, {file: a.wav, stream: off, from: 1s, weight: 3}]");
    const model_node *root = event_named(&result, "a")->root;
    const model_file_options *first = &child_of(root, 0)->file;
    const model_file_options *second = &child_of(root, 1)->file;
    assert_true(first->stream == MODEL_YES && first->from_random && first->encoding.quality == 5);
    assert_true(second->stream == MODEL_NO && !second->from_random &&
                second->from.low.seconds == 1);
    assert_true(root->weighted && g_array_index(root->children, model_child, 1).weight == 3);
}

static void merge_keys_yield_to_what_is_written(void **state) {
    touch(*state, "a.wav b.wav");
    g_auto(reading) result = read_sound(*state, "events:\n"
                                                "  a: &a {file: a.wav, volume: -1dB}\n"
                                                "  b: &b {file: b.wav, volume: -2dB, pitch: 2st}\n"
                                                "  c: {file: b.wav, <<: [*a, *b]}");
    assert_string_equal(tree_of(*state, &result, "c"), "b.wav");
    const model_node *node = event_named(&result, "c")->root;
    assert_true(node->sound.volume_db.low == -1 && node->sound.pitch_st.low == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(an_empty_project_has_the_defaults),
        SANDBOX_TEST(blank_sections_are_empty),
        SANDBOX_TEST(includes_nest_and_are_read_once),
        SANDBOX_TEST(the_main_file_stands_for_its_folder),
        SANDBOX_TEST(a_folder_without_the_main_file_is_no_project),
        SANDBOX_TEST(words_of_yaml_are_plain_names),
        SANDBOX_TEST(parents_come_before_their_buses),
        SANDBOX_TEST(groups_are_flattened_without_repeats),
        SANDBOX_TEST(properties_are_read_in_their_units),
        SANDBOX_TEST(file_options_are_handed_down),
        SANDBOX_TEST(merge_keys_yield_to_what_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
