/* The cache, the budget, and plays that wait for their media. */
#include "memory/rig.h"

/* Each of a to d takes 100 kB and lasts about half a second. */
static void start(rig *r, const char *settings) {
    rig_files(r, "a b c d", 100000);
    rig_files(r, "big", 250000);
    g_autofree char *project = g_strdup_printf("settings: {%s}\n"
                                               "groups: {abc: [a, b, c]}\n"
                                               "events:\n"
                                               "  a: a.wav\n"
                                               "  b: b.wav\n"
                                               "  c: c.wav\n"
                                               "  d: {file: d.wav, patience: 1s}\n"
                                               "  big: {file: big.wav, patience: 1s}\n",
                                               settings);
    rig_start(r, project);
}

static void what_nothing_references_leaves_after_keep(void **state) {
    rig *r = *state;
    start(r, "keep: 2s");
    rig_do(r, "play a");
    rig_run(r, 2 * SECOND);
    rig_do(r, "play a");
    rig_run(r, 3 * SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_LOAD), "a.wav");
    assert_in_range(rig_frame_of(r, EAR_NOTICE_UNLOAD) - rig_frame_of(r, EAR_NOTICE_END),
                    2 * SECOND, 2 * SECOND + 2 * EAR_STEP_FRAMES);
}

static void the_least_recently_used_leaves_first_and_no_more_than_must(void **state) {
    rig *r = *state;
    start(r, "memory: 300kB");
    rig_do(r, "load a; unload a; load b; unload b; load c; unload c; play a");
    rig_run(r, SECOND);
    rig_do(r, "play d");
    assert_string_equal(rig_resident(r), "a.wav c.wav d.wav");
    rig_do(r, "load b");
    assert_string_equal(rig_resident(r), "a.wav b.wav d.wav");
}

static void what_cannot_fit_is_refused_and_leaves_the_cache_alone(void **state) {
    rig *r = *state;
    start(r, "memory: 300kB");
    rig_do(r, "load a; load b; unload b; play big; load big");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "big:budget big:budget");
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_REFUSED), 0);
    assert_string_equal(rig_resident(r), "a.wav b.wav");
    assert_int_equal(disk_reads(r->disk, "big.wav"), 0);
}

static void a_refused_load_counts_and_is_completed_when_there_is_room(void **state) {
    rig *r = *state;
    start(r, "memory: 300kB, keep: 0s");
    rig_do(r, "play d; load abc");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "abc:budget");
    assert_string_equal(rig_resident(r), "a.wav b.wav d.wav");
    rig_run(r, SECOND);
    assert_string_equal(rig_resident(r), "a.wav b.wav c.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "");
    rig_do(r, "load abc; unload abc; unload abc");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "abc");
    assert_string_equal(rig_resident(r), "");
}

static void the_games_budget_replaces_the_projects(void **state) {
    rig *r = *state;
    r->game->config.memory_bytes = 99999;
    start(r, "memory: 1MB");
    rig_do(r, "play a");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "a:budget");
    r->game->config.memory_bytes = 100000;
    rig_start(r, NULL);
    rig_do(r, "play a");
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "a.wav");
}

static void what_the_allocator_refuses_is_refused_as_budget(void **state) {
    rig *r = *state;
    start(r, "");
    r->heap.largest_bytes = 200000;
    rig_do(r, "load big; play big; play a");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "big:budget big:budget");
    r->heap.largest_bytes = 0;
    rig_do(r, "play big");
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "a.wav big.wav");
}

static void a_one_shot_waits_for_its_patience_and_a_loop_waits_on(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.4;
    start(r, "");
    rig_do(r, "play a; play b loop; play d");
    rig_run(r, SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "a:late");
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_REFUSED), SECOND / 4);
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "b.wav d.wav");
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_START), 19200);
    assert_int_equal(rig_frame_of(r, EAR_NOTICE_END), 19200 + 25000);
}

static void the_media_of_a_late_play_is_there_for_the_next(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.4;
    start(r, "");
    rig_do(r, "play a");
    rig_run(r, SECOND / 2);
    rig_do(r, "play a");
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "a.wav");
}

static void a_read_for_a_play_that_gave_up_yields_its_room(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.4;
    start(r, "memory: 300kB");
    rig_do(r, "play a");
    rig_run(r, SECOND / 4);
    rig_do(r, "play big");
    rig_run(r, SECOND / 2);
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "a:late");
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "big.wav");
}

/* Files of one quality share a decoder. */
static void start_vorbis(rig *r, const char *memory) {
    rig_files(r, "v1 v2 v3 v4 w x", 100000);
    rig_files(r, "filler1 filler2 filler3 filler4", 200000);
    g_autofree char *project = g_strdup_printf("settings: {memory: %s}\n"
                                               "groups: {mixed: [v, w, x]}\n"
                                               "events:\n"
                                               "  v: {random: v*.wav, encode: vorbis}\n"
                                               "  w: {file: w.wav, encode: {vorbis: 0}}\n"
                                               "  x: {file: x.wav, encode: {vorbis: 9}}\n"
                                               "  filler: {random: filler*.wav}\n",
                                               memory);
    rig_start(r, project);
}

static void a_decoder_counts_while_a_file_is_read(void **state) {
    rig *r = *state;
    start_vorbis(r, "299kB");
    rig_do(r, "play w");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "w:budget");
    r->game->config.memory_bytes = 300000;
    rig_start(r, NULL);
    rig_do(r, "play w");
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "w.wav");
    assert_int_equal(rig_stats(r).media_bytes, 100000);
    assert_in_range(heap_peak_growth_bytes(&r->heap), 300000, 300000 + RIG_SCRATCH_BYTES);
}

static void decoders_take_turns_when_there_is_room_for_one(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.05;
    start_vorbis(r, "800kB");
    rig_do(r, "load mixed");
    rig_run(r, SECOND / 4);
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "mixed");
    assert_int_equal(rig_stats(r).media_bytes, 600000);
}

static void a_full_cache_does_not_slow_a_load_of_vorbis(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.2;
    start_vorbis(r, "800kB");
    rig_do(r, "load filler");
    rig_run(r, SECOND / 4);
    rig_do(r, "unload filler; load v");
    rig_run(r, SECOND / 5);
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "filler v");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_nothing_references_leaves_after_keep),
        RIG_TEST(the_least_recently_used_leaves_first_and_no_more_than_must),
        RIG_TEST(what_cannot_fit_is_refused_and_leaves_the_cache_alone),
        RIG_TEST(a_refused_load_counts_and_is_completed_when_there_is_room),
        RIG_TEST(the_games_budget_replaces_the_projects),
        RIG_TEST(what_the_allocator_refuses_is_refused_as_budget),
        RIG_TEST(a_one_shot_waits_for_its_patience_and_a_loop_waits_on),
        RIG_TEST(the_media_of_a_late_play_is_there_for_the_next),
        RIG_TEST(a_read_for_a_play_that_gave_up_yields_its_room),
        RIG_TEST(a_decoder_counts_while_a_file_is_read),
        RIG_TEST(decoders_take_turns_when_there_is_room_for_one),
        RIG_TEST(a_full_cache_does_not_slow_a_load_of_vorbis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
