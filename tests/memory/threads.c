/* The loader on its own thread, held in a read so that the order of events is the test's. */
#include "memory/rig.h"

static sound start(rig *r, uint64_t memory_bytes) {
    r->game->config.output = EAR_OUTPUT_PULL;
    r->game->config.memory_bytes = memory_bytes;
    rig_files(r, "level1 level2 shot", 2 * STEREO_PAGE_BYTES);
    rig_files(r, "plug", 400);
    rig_files(r, "music", 30 * STEREO_PAGE_BYTES);
    sound cached = rig_files(r, "cached", 2 * STEREO_PAGE_BYTES);
    rig_start(r, "events:\n"
                 "  level: {random: level*.wav}\n"
                 "  shot: {file: shot.wav, patience: 1000s}\n"
                 "  cached: {file: cached.wav, patience: 1000s}\n"
                 "  plug: plug.wav\n"
                 "  music: {file: music.wav, stream: true, loop: true}\n");
    return cached;
}

static void load(rig *r, const char *command) {
    size_t answers = game_count(r->game, EAR_NOTICE_LOADED);
    rig_send(r, command);
    rig_run_until(r, game_count(r->game, EAR_NOTICE_LOADED) > answers);
}

static void block_in(rig *r, const char *command) {
    disk_allow(r->disk, 0);
    rig_send(r, command);
    rig_run_until(r, disk_is_blocked(r->disk));
}

static void refills_are_read_first_then_plays_then_loads(void **state) {
    rig *r = *state;
    start(r, EAR_FROM_PROJECT);
    load(r, "load music");
    disk_forget_reads(r->disk);
    block_in(r, "load level");
    rig_do(r, "play shot");
    rig_do(r, "play music");
    disk_allow(r->disk, DISK_UNLIMITED);
    wait_until(ear_is_ready(r->game->engine, ear_id_of("level")));
    assert_string_equal(disk_order(r->disk, r->box),
                        "level1.wav music.wav shot.wav level1.wav level2.wav");
}

static void a_blocked_read_holds_up_neither_the_mix_nor_the_questions(void **state) {
    rig *r = *state;
    start(r, EAR_FROM_PROJECT);
    load(r, "load cached");
    block_in(r, "load level");
    rig_send(r, "play cached");
    assert_true(sound_rms(rig_run(r, SECOND / 4)) > 0.05);
    assert_true(ear_is_ready(r->game->engine, ear_id_of("cached")));
    assert_false(ear_is_ready(r->game->engine, ear_id_of("level")));
    assert_int_equal(ear_file_holders(r->game->engine, "level1.wav", NULL, 0), 1);
}

static void a_play_that_gives_up_during_a_read_is_cached_for_the_next(void **state) {
    rig *r = *state;
    start(r, EAR_FROM_PROJECT);
    block_in(r, "load level");
    rig_send(r, "play plug");
    rig_run_until(r, game_count(r->game, EAR_NOTICE_REFUSED) == 1);
    rig_run(r, SECOND / 10);
    disk_allow(r->disk, DISK_UNLIMITED);
    wait_until(ear_is_ready(r->game->engine, ear_id_of("plug")));
    assert_int_equal(disk_reads(r->disk, "plug.wav"), 1);
}

/* Leaves the loader in a read, with a request to evict `cached` that it has yet to send. */
static sound block_before_eviction(rig *r) {
    sound cached = start(r, 3 * STEREO_PAGE_BYTES);
    load(r, "load cached");
    rig_do(r, "unload cached");
    block_in(r, "load plug; load shot");
    rig_forget_notices(r);
    return cached;
}

static void release_the_request(rig *r) {
    disk_allow(r->disk, DISK_UNLIMITED);
    wait_until(ear_is_ready(r->game->engine, ear_id_of("plug")));
}

static void a_play_just_before_a_request_to_evict_keeps_its_file(void **state) {
    rig *r = *state;
    sound cached = block_before_eviction(r);
    size_t delay_frames = ear_pull_delay_frames(r->game->engine);
    rig_send(r, "play cached");
    rig_run(r, EAR_STEP_FRAMES);
    release_the_request(r);
    sound heard = rig_run(r, cached.frames / 2);
    size_t from = EAR_STEP_FRAMES - delay_frames;
    assert_sound_equal(heard, sound_part(cached, from, from + heard.frames));
    assert_string_equal(rig_said(r, EAR_NOTICE_UNLOAD), "");
    rig_run_until(r, ear_is_ready(r->game->engine, ear_id_of("shot")));
}

static void a_play_just_after_it_has_the_file_back_without_a_read(void **state) {
    rig *r = *state;
    block_before_eviction(r);
    release_the_request(r);
    rig_send(r, "play cached");
    rig_run_until(r, game_count(r->game, EAR_NOTICE_START) == 1);
    assert_string_equal(rig_said(r, EAR_NOTICE_UNLOAD), "cached.wav");
    assert_int_equal(disk_reads(r->disk, "cached.wav"), 2);
}

static void a_stream_outlasts_a_disk_that_stops(void **state) {
    rig *r = *state;
    start(r, EAR_FROM_PROJECT);
    load(r, "load music");
    block_in(r, "play music");
    rig_run(r, 2 * SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_UNDERRUN), "music.wav:late");
    assert_true(sound_peak(rig_run(r, 1000)) == 0);
    disk_allow(r->disk, DISK_UNLIMITED);
    rig_run_until(r, sound_peak(rig_run(r, EAR_STEP_FRAMES)) > 0);
}

static void a_stream_with_no_room_for_its_decoder_holds_nothing_back(void **state) {
    rig *r = *state;
    r->game->config.output = EAR_OUTPUT_PULL;
    rig_files(r, "song", 8 * STEREO_PAGE_BYTES);
    rig_files(r, "first second", 100000);
    rig_start(r, "settings: {memory: 300kB}\n"
                 "events:\n"
                 "  song: {file: song.wav, stream: true, loop: true, encode: vorbis}\n"
                 "  first: first.wav\n"
                 "  second: second.wav\n");
    load(r, "load song");
    load(r, "load first");
    rig_do(r, "play song");
    load(r, "load second");
    rig_run_until(r, game_count_answers(r->game) > 0);
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "song:budget");
}

static void an_engine_can_be_destroyed_in_the_middle_of_a_load(void **state) {
    rig *r = *state;
    start(r, EAR_FROM_PROJECT);
    block_in(r, "load level; play music");
    assert_true(heap_growth_bytes(&r->heap) > (int64_t)(4 * STEREO_PAGE_BYTES));
    disk_allow(r->disk, DISK_UNLIMITED);
    game_stop(r->game);
    assert_int_equal(r->heap.live_bytes, 0);
}

static void a_loaded_stream_whose_pages_do_not_fit_is_refused(void **state) {
    rig *r = *state;
    start(r, 4 * STEREO_PAGE_BYTES);
    load(r, "load music");
    rig_send(r, "play music");
    rig_run_until(r, game_count_answers(r->game) + game_count(r->game, EAR_NOTICE_START) > 0);
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "music:budget");
}

static void a_loaded_stream_starts_before_any_page_is_read_if_there_is_room(void **state) {
    rig *r = *state;
    start(r, 2000000);
    load(r, "load music");
    disk_allow(r->disk, 0);
    rig_do(r, "play music");
    assert_int_equal(game_count(r->game, EAR_NOTICE_START), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(refills_are_read_first_then_plays_then_loads),
        RIG_TEST(a_blocked_read_holds_up_neither_the_mix_nor_the_questions),
        RIG_TEST(a_play_that_gives_up_during_a_read_is_cached_for_the_next),
        RIG_TEST(a_play_just_before_a_request_to_evict_keeps_its_file),
        RIG_TEST(a_play_just_after_it_has_the_file_back_without_a_read),
        RIG_TEST(a_stream_outlasts_a_disk_that_stops),
        RIG_TEST(a_stream_with_no_room_for_its_decoder_holds_nothing_back),
        RIG_TEST(an_engine_can_be_destroyed_in_the_middle_of_a_load),
        RIG_TEST(a_loaded_stream_whose_pages_do_not_fit_is_refused),
        RIG_TEST(a_loaded_stream_starts_before_any_page_is_read_if_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
