#include "clock/near.h"
#include "engine/game.h"

#define PROJECT                                                                                    \
    "events:\n"                                                                                    \
    "  song: {silence: 2s, timeline: song.yaml, loop: true}\n"                                     \
    "  bare: {silence: 2s, tempo: 100, meter: 3/4}\n"                                              \
    "  twin: {silence: 3s, tempo: 100, meter: 3/4}\n"                                              \
    "  plain: {silence: 2s}\n"

static ear_instance start(game *g, const char *timeline, const char *event) {
    sandbox_write(g->box, "song.yaml", timeline);
    game_build(g, PROJECT);
    game_start(g);
    ear_instance play = game_play(g, event);
    game_run(g, 256);
    return play;
}

static uint32_t add(const game *g, ear_instance play, double song_s, double length_s,
                    const char *key, const char *data) {
    uint32_t index = 0;
    assert_int_equal(ear_add_cue(g->engine, play, song_s, length_s, key, data, &index), EAR_OK);
    return index;
}

static const char *timeline_text(const game *g, ear_instance play) {
    size_t bytes = 0;
    assert_int_equal(ear_get_timeline_text(g->engine, play, NULL, 0, &bytes), EAR_ERROR_FULL);
    char *text = sandbox_keep(g->box, g_malloc(bytes));
    assert_int_equal(ear_get_timeline_text(g->engine, play, text, bytes, &bytes), EAR_OK);
    assert_int_equal(strlen(text) + 1, bytes);
    return text;
}

/* Each as KEY:INDEX@FRAME. */
static const char *cues_seen(const game *g, ear_notice_type type) {
    GString *seen = g_string_new("");
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (notice->type == type) {
            g_string_append_printf(seen, "%s:%u@%d ", notice->cue.key, notice->cue.index,
                                   (int)notice->frame);
        }
    }
    return g_strchomp(sandbox_keep(g->box, g_string_free(seen, FALSE)));
}

static void a_cue_added_at_the_heard_time_fires_on_the_next_pass(void **state) {
    game *g = *state;
    ear_instance play = start(g, "cues: [{at: 1.5s, key: old, length: 100ms}]", "song");
    ear_calibrate(g->engine, EAR_OFFSET_AUDIO, 0.024);
    game_run(g, 49152 - 256);
    double song_s = ear_get_position(g->engine, play, EAR_TIME_HEARD).song_s;
    assert_int_equal(add(g, play, song_s, 0.02, "new", "text"), 1);
    game_run(g, 140000);
    assert_string_equal(cues_seen(g, EAR_NOTICE_CUE), "old:0@72000 new:1@144000 old:0@168000");
    assert_string_equal(cues_seen(g, EAR_NOTICE_CUE_END), "old:0@76800 new:1@144960 old:0@172800");
}

static void a_cue_added_across_the_present_begins_late_and_leaves_others_be(void **state) {
    game *g = *state;
    ear_instance play = start(g, "cues: [{at: 500ms, key: old, length: 1s}]", "song");
    game_run(g, 49152 - 256);
    add(g, play, 0.25, 1.5, "new", NULL);
    game_run(g, 40000);
    assert_string_equal(cues_seen(g, EAR_NOTICE_CUE), "old:0@24000 new:1@49152");
    assert_string_equal(cues_seen(g, EAR_NOTICE_CUE_END), "old:0@72000 new:1@84000");
}

static void a_cue_added_at_the_very_frame_being_mixed_fires_at_most_once_a_pass(void **state) {
    game *g = *state;
    ear_instance play = start(g, "cues: []", "song");
    add(g, play, ear_get_position(g->engine, play, EAR_TIME_HEARD).song_s, 0, "now", NULL);
    game_run(g, 95000);
    size_t at_once = game_count(g, EAR_NOTICE_CUE);
    game_run(g, 96000);
    assert_in_range(at_once, 0, 1);
    assert_int_equal(game_count(g, EAR_NOTICE_CUE), at_once + 1);
}

static void more_batches_than_there_are_slots_lose_no_cue(void **state) {
    game *g = *state;
    ear_instance play = start(g, "cues: []", "song");
    for (int i = 0; i < 300; i++) {
        add(g, play, 1.9 - i * 0.003, 0, "tap", NULL);
        ear_update(g->engine);
    }
    game_run(g, 1024);
    game_run(g, 94000);
    assert_int_equal(game_count(g, EAR_NOTICE_CUE), 300);
    add(g, play, 0, 0, "unsent", NULL);
}

static void the_text_is_a_timeline_file_in_order_of_time(void **state) {
    game *g = *state;
    ear_instance play = start(g,
                              "tempo:\n"
                              "  - {at: 100ms, bpm: 120}\n"
                              "  - {at: 1beat, bpm: 133.33}\n"
                              "  - {at: 1bar, bpm: 90, meter: 7/8}\n"
                              "lead: 500ms\n"
                              "cues: [{at: 1s, key: E, length: open}, {at: 1beat, key: Q}]\n",
                              "song");
    add(g, play, 0.7500004, 0.125, "W", "any text");
    const char *text = timeline_text(g, play);
    assert_string_equal(text, "tempo:\n"
                              "  - {at: 0.1s, bpm: 120, meter: 4/4}\n"
                              "  - {at: 0.6s, bpm: 133.33}\n"
                              "  - {at: 1.9500337509s, bpm: 90, meter: 7/8}\n"
                              "lead: 0.5s\n"
                              "cues:\n"
                              "  - {at: 0.6s, key: \"Q\"}\n"
                              "  - {at: 0.75s, length: 0.125s, key: \"W\", data: \"any text\"}\n"
                              "  - {at: 1s, length: open, key: \"E\"}\n");
    game_run(g, 95000);
    ear_position before = ear_get_position(g->engine, play, EAR_TIME_HEARD);

    play = start(g, text, "song");
    assert_string_equal(timeline_text(g, play), text);
    game_run(g, 95000);
    assert_near(ear_get_position(g->engine, play, EAR_TIME_HEARD).beats, before.beats, 1e-6);
    assert_int_equal(ear_get_position(g->engine, play, EAR_TIME_HEARD).bar, before.bar);
}

static void any_text_is_read_back_as_it_was(void **state) {
    static const char *const texts[] = {
        "null",       "~",     "a: b, {c} # d", "\"quoted\" \\n",           " padded ",
        "two\nlines", "\t\r",  "\x01\x7F",      "\xC2\x85\xE2\x80\xA8",     "\xEF\xBB\xBF",
        "*alias &a",  "%s %n", "007",           "\xC3\xA9\xF0\x9F\x8E\xB5", ""};
    game *g = *state;
    ear_instance play = start(g, "cues: []", "song");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        add(g, play, (double)i / 7, 0, texts[i], texts[i]);
    }
    play = start(g, timeline_text(g, play), "song");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        ear_cue_match match;
        assert_int_equal(ear_nearest_cue(g->engine, play, texts[i], 0, &match), EAR_OK);
        assert_string_equal(match.data, texts[i]);
        assert_near(match.at_s, (double)i / 7, 0.5e-6);
    }
}

static void a_tempo_is_enough_and_the_text_outlasts_the_play(void **state) {
    game *g = *state;
    ear_instance play = start(g, "cues: []", "bare");
    add(g, play, 1, 0, "Q", NULL);
    game_run(g, 100000);
    assert_string_equal(cues_seen(g, EAR_NOTICE_CUE), "Q:0@48000");
    assert_int_equal(ear_add_cue(g->engine, play, 1, 0, "Q", NULL, NULL), EAR_ERROR_STALE);
    assert_string_equal(timeline_text(g, play), "tempo:\n  - {at: 0s, bpm: 100, meter: 3/4}\n"
                                                "cues:\n  - {at: 1s, key: \"Q\"}\n");
}

static void another_song_of_the_same_tempo_gets_none_of_the_cues(void **state) {
    game *g = *state;
    add(g, start(g, "cues: []", "bare"), 1, 0, "Q", NULL);
    game_play(g, "twin");
    game_run(g, 100000);
    assert_string_equal(cues_seen(g, EAR_NOTICE_CUE), "Q:0@48000");
}

static void what_cannot_be_recorded_is_refused(void **state) {
    static const char *const not_utf8[] = {"\xFF", "caf\xE9", "\xC0\x80", "\xED\xA0\x80", "\x80"};
    game *g = *state;
    ear_instance plain = start(g, "cues: []", "plain");
    ear_instance song = game_play(g, "song");
    assert_int_equal(ear_add_cue(g->engine, plain, 1, 0, "Q", NULL, NULL), EAR_ERROR_UNKNOWN);
    game_run(g, 256);
    assert_int_equal(ear_add_cue(g->engine, song, -1, 0, "Q", NULL, NULL), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_add_cue(g->engine, song, NAN, 0, "Q", NULL, NULL), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_add_cue(g->engine, song, 1, -2, "Q", NULL, NULL), EAR_ERROR_ARGUMENT);
    for (size_t i = 0; i < G_N_ELEMENTS(not_utf8); i++) {
        assert_int_equal(ear_add_cue(g->engine, song, 1, 0, "Q", not_utf8[i], NULL),
                         EAR_ERROR_ARGUMENT);
    }
    assert_string_equal(timeline_text(g, song), "cues: []\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_cue_added_at_the_heard_time_fires_on_the_next_pass),
        GAME_TEST(a_cue_added_across_the_present_begins_late_and_leaves_others_be),
        GAME_TEST(a_cue_added_at_the_very_frame_being_mixed_fires_at_most_once_a_pass),
        GAME_TEST(more_batches_than_there_are_slots_lose_no_cue),
        GAME_TEST(the_text_is_a_timeline_file_in_order_of_time),
        GAME_TEST(any_text_is_read_back_as_it_was),
        GAME_TEST(a_tempo_is_enough_and_the_text_outlasts_the_play),
        GAME_TEST(another_song_of_the_same_tempo_gets_none_of_the_cues),
        GAME_TEST(what_cannot_be_recorded_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
