/* Reads that fail, and media that is damaged. */
#include "memory/rig.h"
#include "support/render.h"

static const char PROJECT[] = "groups: {both: [bad, good]}\n"
                              "events:\n"
                              "  bad: bad.wav\n"
                              "  good: good.wav\n"
                              "  duet: {layers: [bad.wav, good.wav]}\n"
                              "  packed: {layers: packed*.wav, encode: vorbis}\n"
                              "  long: {file: long.wav, stream: true}\n";

typedef struct sources {
    sound good;
    sound stream;
} sources;

static sources start(rig *r) {
    rig_files(r, "packed1 packed2", 8000);
    sources made = {.good = rig_files(r, "bad good", 100000)};
    made.stream = rig_files(r, "long", 12 * STEREO_PAGE_BYTES);
    rig_start(r, PROJECT);
    return made;
}

static sound hear(rig *r, const char *commands, size_t frames) {
    size_t delay_frames = ear_pull_delay_frames(r->game->engine);
    rig_send(r, commands);
    return sound_part(rig_run(r, delay_frames + frames), delay_frames, delay_frames + frames);
}

static void a_failed_read_names_its_file_and_the_rest_loads(void **state) {
    rig *r = *state;
    start(r);
    disk_break(r->disk, DISK_FAILS, "bad.wav", 2);
    rig_do(r, "load both");
    rig_run(r, SECOND);
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "bad.wav:unreadable");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "both:unreadable");
    assert_string_equal(rig_said(r, EAR_NOTICE_LOADED), "");
    assert_string_equal(rig_resident(r), "good.wav");
    assert_int_equal(rig_stats(r).media_bytes, 100000);
    assert_int_equal(disk_reads(r->disk, "bad.wav"), 3);
}

static void damaged_media_is_never_heard_and_all_else_plays_on(void **state) {
    rig *r = *state;
    sound good = start(r).good;
    disk_break(r->disk, DISK_CORRUPTS, "bad.wav", 3);
    assert_sound_equal(hear(r, "play bad; play good", good.frames), good);
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "bad.wav:damaged");
    assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "bad:damaged");
}

static void a_layer_plays_without_its_damaged_fellow(void **state) {
    rig *r = *state;
    sound good = start(r).good;
    disk_break(r->disk, DISK_CORRUPTS, "bad.wav", DISK_EVERY_PAGE);
    assert_sound_equal(hear(r, "play duet", good.frames), good);
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "bad.wav:damaged");
}

static void the_next_load_or_play_tries_again(void **state) {
    static const char *const RETRIES[] = {"load bad", "play bad"};
    rig *r = *state;
    start(r);
    for (size_t i = 0; i < G_N_ELEMENTS(RETRIES); i++) {
        rig_start(r, NULL);
        disk_break(r->disk, DISK_FAILS, "bad.wav", 0);
        rig_do(r, "load bad");
        disk_break(r->disk, DISK_WORKS, "bad.wav", 0);
        assert_string_equal(rig_resident(r), "");
        rig_do(r, RETRIES[i]);
        assert_string_equal(rig_resident(r), "bad.wav");
        assert_string_equal(rig_said(r, EAR_NOTICE_REFUSED), "bad:unreadable");
    }
}

static void damaged_vorbis_headers_name_each_file_that_needs_them(void **state) {
    rig *r = *state;
    start(r);
    disk_break_setups(r->disk, DISK_CORRUPTS);
    rig_do(r, "load packed");
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "packed1.wav:damaged packed2.wav:damaged");
    assert_int_equal(rig_stats(r).media_bytes, 0);
}

static void a_stream_plays_around_a_damaged_page(void **state) {
    rig *r = *state;
    sound stream = start(r).stream;
    size_t gap = 6 * (size_t)EAR_PAGE_FRAMES;
    size_t after = gap + EAR_PAGE_FRAMES + SECOND / 20;
    disk_break(r->disk, DISK_CORRUPTS, "long.wav", 6);
    sound heard = hear(r, "play long", stream.frames);
    assert_sound_equal(sound_part(heard, 0, gap - 1000), sound_part(stream, 0, gap - 1000));
    assert_true(sound_peak(sound_part(heard, gap, gap + EAR_PAGE_FRAMES)) == 0);
    assert_sound_equal(sound_part(heard, after, stream.frames),
                       sound_part(stream, after, stream.frames));
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "long.wav:damaged");
}

static void a_damaged_preload_is_reported_and_the_game_starts(void **state) {
    rig *r = *state;
    rig_files(r, "bad", 4000);
    rig_start(r, "events: {bad: {file: bad.wav, preload: true}}");
    disk_break(r->disk, DISK_CORRUPTS, "bad.wav", 0);
    rig_start(r, NULL);
    assert_string_equal(rig_resident(r), "");
    assert_string_equal(rig_said(r, EAR_NOTICE_ERROR), "bad.wav:damaged");
}

static void render_names_a_damaged_file_and_exits_with_1(void **state) {
    rig *r = *state;
    start(r);
    const ear_bank *bank = disk_bank(r->disk);
    uint32_t page = bank->files[ear_bank_find_file(bank, "bad.wav")].first_page;
    size_t length = 0;
    char *bytes = sandbox_read(r->box, "test.bank", &length);
    bytes[bank->header->table_bytes + bank->pages[page].offset_bytes] ^= 1;
    sandbox_write_bytes(r->box, "spoilt.bank", bytes, length);
    sandbox_write(r->box, "good.scene", "0s play good\n");
    sandbox_write(r->box, "bad.scene", "0s play good\n0s play bad\n");
    assert_int_equal(run_earshot(r->box, "render spoilt.bank good.scene -o out.wav").status, 0);
    program_run run = run_earshot(r->box, "render spoilt.bank bad.scene -o out.wav");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "bad.wav");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_failed_read_names_its_file_and_the_rest_loads),
        RIG_TEST(damaged_media_is_never_heard_and_all_else_plays_on),
        RIG_TEST(a_layer_plays_without_its_damaged_fellow),
        RIG_TEST(the_next_load_or_play_tries_again),
        RIG_TEST(damaged_vorbis_headers_name_each_file_that_needs_them),
        RIG_TEST(a_stream_plays_around_a_damaged_page),
        RIG_TEST(a_damaged_preload_is_reported_and_the_game_starts),
        RIG_TEST(render_names_a_damaged_file_and_exits_with_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
