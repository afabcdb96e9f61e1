#include "bank/tempo.h"
#include "cook/cooking.h"

#include <string.h>

static const ear_bank *cook_song(sandbox *box, const char *timeline, const char *properties) {
    save_clips(box, "a.wav");
    sandbox_write(box, "song.yaml", timeline);
    g_autofree char *yaml =
        g_strdup_printf("events: {e: {file: a.wav, timeline: song.yaml, %s}}", properties);
    return &cook_yaml(box, yaml)->bank;
}

static void cues_are_sorted_with_their_reach_and_their_ends(void **state) {
    const ear_bank *bank = cook_song(*state,
                                     "lead: 2s\n"
                                     "cues:\n"
                                     "  - {at: 9s, length: open, key: D}\n"
                                     "  - {at: 2s, length: 1s, key: B, data: hello}\n"
                                     "  - {at: 1s, length: 5s, key: A}\n"
                                     "  - {at: 2s, key: C}\n",
                                     "");
    const ear_bank_timeline *timeline = timeline_of(bank, root_of(bank, "e"));
    const ear_bank_cue *cues = &bank->cues[timeline->cues.first];
    const uint32_t indices[] = {2, 1, 3, 0};
    for (uint32_t i = 0; i < EAR_COUNT_OF(indices); i++) {
        assert_int_equal(cues[i].index, indices[i]);
        assert_int_equal(*ear_bank_text(bank, cues[i].key), 'A' + i);
    }
    assert_string_equal(ear_bank_text(bank, cues[1].data), "hello");
    assert_ticks(cues[2].reach_ticks, 6);
    assert_int_equal(cues[3].reach_ticks, EAR_NEVER);
    const uint32_t ends[] = {1, 0};
    assert_int_equal(timeline->ends.count, 2);
    assert_memory_equal(&bank->indices[timeline->ends.first], ends, sizeof ends);
    assert_int_equal(timeline->tempos.count, 0);
    assert_ticks(event_named(bank, "e")->foresight_ticks, 2);
}

static void cues_in_beats_count_from_the_downbeat(void **state) {
    const ear_bank *bank = cook_song(*state, "cues: [{at: 1s}, {at: 1bar, length: 1beat}]",
                                     "tempo: 120, pickup: 1beat");
    assert_ticks(bank->cues[0].at_ticks, 1);
    assert_ticks(bank->cues[1].at_ticks, 2.5);
    assert_ticks(bank->cues[1].length_ticks, 0.5);
}

static void assert_beat_at(const ear_bank *bank, double time_s, int64_t bar, uint32_t beat) {
    ear_tempo_map map = ear_tempo_map_of(bank, extra_of(bank, root_of(bank, "e"))->timeline);
    double beats = ear_beat_at_time(map, time_s * EAR_CLOCK_HZ);
    ear_bar_place place = ear_place_of_beat(map, (int64_t)beats);
    assert_true(beats == (double)(int64_t)beats);
    assert_int_equal(place.bar, bar);
    assert_int_equal(place.beat, beat);
}

static void a_tempo_may_change_within_a_bar_and_a_meter_begins_one(void **state) {
    const ear_bank *bank = cook_song(*state,
                                     "tempo:\n"
                                     "  - {at: 0s, bpm: 120}\n"
                                     "  - {at: 1.25s, bpm: 60}\n"
                                     "  - {at: 4s, bpm: 60, meter: 3/8}\n",
                                     "");
    assert_beat_at(bank, 1.75, 0, 3);
    assert_beat_at(bank, 3.75, 1, 1);
    assert_beat_at(bank, 4, 2, 0);
    assert_beat_at(bank, 6, 3, 1);
}

static void a_meter_whose_time_is_rounded_up_begins_on_its_bar_line(void **state) {
    const ear_bank *bank = cook_song(*state,
                                     "tempo:\n"
                                     "  - {at: 0s, bpm: 140}\n"
                                     "  - {at: 1bar, bpm: 100}\n"
                                     "  - {at: 1.715s, bpm: 60, meter: 3/4}\n",
                                     "");
    assert_int_equal(bank->header->tempos.count, 2);
    assert_true(bank->tempos[1].beat == 4 && bank->tempos[1].bar == 1);
}

static void bars_follow_the_tempo_map(void **state) {
    const char *map = "tempo: [{at: 500ms, bpm: 120}, {at: 1bar, bpm: 60, meter: 3/4}]";
    assert_ticks(root_of(cook_song(*state, map, "bars: 2"), "e")->length.low, 5.5);
    assert_ticks(root_of(cook_song(*state, map, "bars: 2, pickup: 500ms"), "e")->length.low, 5);
}

static void each_language_has_a_timeline_and_equal_nodes_share_them(void **state) {
    save_clips(*state, "a.wav");
    sandbox_write(*state, "text/en.yaml", "cues: [{at: 0s, data: Hello}]");
    sandbox_write(*state, "text/de.yaml", "lead: 1s\ncues: [{at: 0s, data: Hallo}]");
    const ear_bank *bank =
        &cook_yaml(*state, "languages: [en, de, fr]\n"
                           "events:\n"
                           "  e: {file: a.wav, timeline: 'text/{language}.yaml'}\n"
                           "  f: {cycle: [a.wav], timeline: 'text/{language}.yaml'}\n")
             ->bank;
    const ear_bank_node *node = root_of(bank, "e");
    assert_true(node->flags & EAR_NODE_BY_LANGUAGE);
    const char *words[] = {"Hello", "Hallo", "Hello"};
    for (size_t i = 0; i < EAR_COUNT_OF(words); i++) {
        const ear_bank_cue *cue = &bank->cues[timeline_of(bank, node)[i].cues.first];
        assert_string_equal(ear_bank_text(bank, cue->data), words[i]);
    }
    assert_ptr_equal(timeline_of(bank, root_of(bank, "f")), timeline_of(bank, node));
    assert_ticks(event_named(bank, "e")->foresight_ticks, 1);
}

static void cues_in_beats_without_a_tempo_give_one_error(void **state) {
    save_clips(*state, "a.wav");
    sandbox_write(*state, "song.yaml", "cues:\n  - {at: 1beat}\n  - {at: 2beats}\n");
    const char *errors = cook_errors(*state, "events: {e: {file: a.wav, timeline: song.yaml}}");
    assert_contains(errors, "song.yaml:2:");
    assert_null(strstr(errors, "song.yaml:3:"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(cues_are_sorted_with_their_reach_and_their_ends),
        SANDBOX_TEST(cues_in_beats_count_from_the_downbeat),
        SANDBOX_TEST(a_tempo_may_change_within_a_bar_and_a_meter_begins_one),
        SANDBOX_TEST(a_meter_whose_time_is_rounded_up_begins_on_its_bar_line),
        SANDBOX_TEST(bars_follow_the_tempo_map),
        SANDBOX_TEST(each_language_has_a_timeline_and_equal_nodes_share_them),
        SANDBOX_TEST(cues_in_beats_without_a_tempo_give_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
