/* What a stream reads and holds, beside loads and other streams. */
#include "memory/rig.h"

#define HEAD_BYTES (3 * STEREO_PAGE_BYTES)

/* The last page of `one` is short, so that its read-ahead varies in size as it loops. */
static sound start(rig *r) {
    rig_files(r, "two three", 4 * SECOND * 4);
    rig_files(r, "level1 level2 level3", 500000);
    for (int i = 0; i < 60; i++) {
        rig_files(r, sandbox_keep(r->box, g_strdup_printf("crumb%d", i)), 8000);
    }
    sound one = rig_files(r, "one", 14 * STEREO_PAGE_BYTES + 400);
    rig_start(r, "settings: {keep: 0s}\n"
                 "events:\n"
                 "  one: {file: one.wav, stream: true}\n"
                 "  two: {file: two.wav, stream: true, volume: -90dB}\n"
                 "  three: {file: three.wav, stream: true, volume: -90dB}\n"
                 "  level: {random: level*.wav}\n"
                 "  crumbs: {random: crumb*.wav}\n");
    return one;
}

static void a_long_file_streams_and_a_load_reads_only_its_head(void **state) {
    rig *r = *state;
    rig_files(r, "long", 10 * SECOND * 4 + 4);
    rig_files(r, "deep", 4 * SECOND * 4);
    rig_start(r, "events: {long: long.wav, deep: {file: deep.wav, stream: true, prefetch: 2s}}");
    assert_int_equal(disk_reads(r->disk, NULL), 0);
    rig_do(r, "load long");
    assert_int_equal(rig_stats(r).media_bytes, HEAD_BYTES);
    rig_do(r, "load deep");
    rig_run(r, SECOND);
    assert_int_equal(disk_reads(r->disk, "long.wav"), 3);
    assert_int_equal(disk_reads(r->disk, "deep.wav"), 12);
}

static void a_loaded_stream_starts_at_once_and_reads_each_page_once(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.4;
    sound one = start(r);
    rig_send(r, "load one");
    rig_run(r, 200 * EAR_STEP_FRAMES - ear_pull_delay_frames(r->game->engine));
    rig_send(r, "play one");
    sound heard = rig_run(r, one.frames + SECOND);
    size_t first = 0;
    while (first < 2 * EAR_STEP_FRAMES && heard.samples[2 * first] == 0) {
        first++;
    }
    assert_sound_equal(sound_part(heard, first, first + one.frames), one);
    assert_int_equal(disk_reads(r->disk, NULL), 15);
    assert_int_equal(rig_stats(r).media_bytes, HEAD_BYTES);
}

static void a_stream_survives_loads_that_fill_the_budget(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.3;
    r->game->config.memory_bytes = 1000000;
    start(r);
    rig_do(r, "play one loop");
    rig_run(r, SECOND);
    rig_do(r, "load level; load crumbs");
    rig_run(r, 30 * SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "level:budget crumbs:budget");
    assert_string_equal(rig_said(r, EAR_NOTICE_UNDERRUN), "");
}

static void a_stream_plays_with_less_room_than_it_would_like(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.1;
    r->game->config.memory_bytes = HEAD_BYTES + 3 * STEREO_PAGE_BYTES;
    start(r);
    rig_do(r, "play two");
    rig_run(r, 5 * SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_END), "two:finished");
    assert_string_equal(rig_said(r, EAR_NOTICE_UNDERRUN), "");
}

static void streams_share_what_room_there_is(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.1;
    r->game->config.memory_bytes = 2 * HEAD_BYTES + 11 * STEREO_PAGE_BYTES;
    start(r);
    rig_do(r, "play one loop; play two loop; play three loop");
    rig_run(r, 10 * SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_START), "one.wav two.wav");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "three:budget");
    assert_string_equal(rig_said(r, EAR_NOTICE_UNDERRUN), "");
}

static void a_stream_that_has_stopped_leaves_its_room_to_a_load(void **state) {
    rig *r = *state;
    r->game->config.memory_bytes = 60 * 8000;
    start(r);
    rig_do(r, "play one loop; play one loop from=1s; load crumbs");
    rig_run(r, SECOND);
    rig_do(r, "stop one");
    assert_true(ear_is_ready(r->game->engine, ear_id_of("crumbs")));
}

static void read_ahead_follows_pitch(void **state) {
    rig *r = *state;
    r->game->config.io_delay_s = 0.6;
    rig_files(r, "fast", 12 * SECOND * 4);
    rig_start(r, "events: {fast: {file: fast.wav, prefetch: 2s, patience: 1s}}");
    rig_do(r, "play fast pitch=19st");
    rig_run(r, 5 * SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_END), "fast:finished");
    assert_string_equal(rig_said(r, EAR_NOTICE_UNDERRUN), "");
    rig_start(r, NULL);
    rig_do(r, "play fast pitch=-24st");
    rig_run(r, SECOND);
    assert_int_equal(disk_reads(r->disk, NULL), 12 + 4);
}

static void assert_stays_under_1_mb(rig *r, uint32_t rate_hz, const char *properties) {
    static const int PITCHES_ST[] = {-48, 0, 17, 48};
    sound noise = sound_noise(r->box, 80 * (size_t)EAR_PAGE_FRAMES, 1);
    noise.rate_hz = rate_hz;
    sound_save(r->box, sandbox_keep(r->box, g_strdup_printf("at%u.wav", rate_hz)), noise);
    g_autofree char *project = g_strdup_printf(
        "events: {s: {file: at%u.wav, stream: true, loop: true, %s}}", rate_hz, properties);
    g_autofree char *seek = g_strdup_printf("seek s %fs", 40.0 * EAR_PAGE_FRAMES / rate_hz);
    rig_start(r, project);
    for (size_t i = 0; i < G_N_ELEMENTS(PITCHES_ST); i++) {
        rig_do(r, sandbox_keep(r->box, g_strdup_printf("play s pitch=%dst", PITCHES_ST[i])));
        rig_run(r, SECOND / 8);
        rig_do(r, seek);
        rig_do(r, "release s sync=now");
        rig_do(r, "stop s");
    }
    assert_int_equal(game_count(r->game, EAR_NOTICE_END), G_N_ELEMENTS(PITCHES_ST));
    assert_string_equal(rig_said(r, EAR_NOTICE_UNDERRUN), "");
    assert_in_range(r->peak_media_bytes, 1, 999999);
    assert_in_range(heap_peak_growth_bytes(&r->heap), 1, 999999 + RIG_SCRATCH_BYTES);
}

static void a_stream_holds_under_1_mb_at_any_pitch(void **state) {
    assert_stays_under_1_mb(*state, 8000, "encode: pcm");
    assert_stays_under_1_mb(*state, 48000, "encode: pcm");
    assert_stays_under_1_mb(*state, 44100, "encode: vorbis, loop_start: 3s, loop_end: 12s");
    assert_stays_under_1_mb(*state, 192000, "encode: vorbis");
}

static void a_stream_at_a_high_rate_holds_under_1_mb_with_an_inner_loop(void **state) {
    assert_stays_under_1_mb(*state, 96000, "encode: vorbis, loop_start: 1.5s, loop_end: 5s");
    assert_stays_under_1_mb(*state, 192000, "encode: pcm, loop_start: 0.8s, loop_end: 2.5s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_long_file_streams_and_a_load_reads_only_its_head),
        RIG_TEST(a_loaded_stream_starts_at_once_and_reads_each_page_once),
        RIG_TEST(a_stream_survives_loads_that_fill_the_budget),
        RIG_TEST(a_stream_plays_with_less_room_than_it_would_like),
        RIG_TEST(streams_share_what_room_there_is),
        RIG_TEST(a_stream_that_has_stopped_leaves_its_room_to_a_load),
        RIG_TEST(read_ahead_follows_pitch),
        RIG_TEST(a_stream_holds_under_1_mb_at_any_pitch),
        RIG_TEST(a_stream_at_a_high_rate_holds_under_1_mb_with_an_inner_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
