#include "fixture.h"

enum {
    FRAMES = 1000
};

/* `warning` is a part of the one that is expected, or NULL. */
static void expect_loop(sandbox *box, blob file, uint32_t start, uint32_t end,
                        const char *warning) {
    cooked_media media = hear(box, file).media;
    assert_int_equal(media.loop_start, start);
    assert_int_equal(media.loop_end, end);
    if (warning) {
        assert_contains(media.warning, warning);
    } else {
        assert_null(media.warning);
    }
}

static blob wav_with_loop(sandbox *box, uint32_t first, uint32_t last, uint32_t type) {
    uint32_t smpl[17] = {[1] = 60, [9] = 1, [12] = type, [13] = first, [14] = last};
    memcpy(smpl, (const char[]){'s', 'm', 'p', 'l'}, 4);
    return blob_append(box, encode(box, sound_noise(box, FRAMES, 1), WAV_16), smpl, sizeof smpl);
}

static void a_smpl_loop_plays_its_last_frame(void **state) {
    expect_loop(*state, wav_with_loop(*state, 100, 899, 0), 100, 900, NULL);
    expect_loop(*state, wav_with_loop(*state, 100, FRAMES - 1, 0), 100, FRAMES, NULL);
    expect_loop(*state, wav_with_loop(*state, 100, FRAMES, 0), 100, FRAMES, NULL);
    expect_loop(*state, wav_with_loop(*state, 0, 0, 0), 0, FRAMES, NULL);
}

static void an_odd_smpl_loop_is_a_warning(void **state) {
    expect_loop(*state, wav_with_loop(*state, 100, FRAMES + 1, 0), 0, FRAMES, "outside");
    expect_loop(*state, wav_with_loop(*state, 100, UINT32_MAX, 0), 0, FRAMES, "outside");
    expect_loop(*state, wav_with_loop(*state, 500, 100, 0), 0, FRAMES, "empty");
    expect_loop(*state, wav_with_loop(*state, 100, 899, 1), 100, 900, "not a forward one");
}

static void a_cut_smpl_chunk_is_refused(void **state) {
    blob file = wav_with_loop(*state, 100, 899, 0);
    assert_contains(refusal(*state, (blob){file.data, file.bytes - 20}), "`smpl`");
}

static void an_aiff_loop_runs_between_its_markers(void **state) {
    static const char mark[] = "MARK\0\0\0\x16\0\2"
                               "\0\7\0\0\0\x64\2in\0"
                               "\0\x09\0\0\x03\x84\3out";
    char inst[28] = {'I', 'N', 'S', 'T', 0, 0, 0, 20, [17] = 1, [19] = 7, [21] = 9};
    blob file = encode(*state, sound_noise(*state, FRAMES, 1), AIFF_16);
    file = blob_append(*state, file, mark, sizeof mark - 1);
    expect_loop(*state, file, 0, FRAMES, NULL);
    expect_loop(*state, blob_append(*state, file, inst, sizeof inst), 100, 900, NULL);
    inst[21] = 8;
    expect_loop(*state, blob_append(*state, file, inst, sizeof inst), 0, FRAMES, "marker");
}

static void tags_give_a_loop_in_any_letter_case(void **state) {
    static const struct {
        const char *comments[3];
        const char *warning;
        uint32_t start;
        uint32_t end;
    } cases[] = {
        {{"LOOPSTART=100", "LOOPLENGTH=800"}, NULL, 100, 900},
        {{"looplength=800", "LoopStart= 100 "}, NULL, 100, 900},
        {{"LOOP_START=100", "LOOP_END=900"}, NULL, 100, 900},
        {{"LOOPSTART=100"}, NULL, 100, FRAMES},
        {{"LOOPSTART=100", "LOOPLENGTH=901"}, "outside", 0, FRAMES},
        {{"LOOPSTART=1000"}, "outside", 0, FRAMES},
        {{"LOOPSTART=0:01.5", "LOOPEND=900"}, "LOOPSTART=0:01.5", 0, FRAMES},
    };
    sound noise = sound_noise(*state, FRAMES, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        blob files[] = {encode_vorbis(*state, noise, 0, cases[i].comments),
                        encode_flac(*state, noise, 16, cases[i].comments)};
        for (size_t j = 0; j < G_N_ELEMENTS(files); j++) {
            expect_loop(*state, files[j], cases[i].start, cases[i].end, cases[i].warning);
        }
    }
}

static void opus_has_loop_tags_too(void **state) {
    blob file = encode(*state, sound_noise(*state, FRAMES, 1), OGG_OPUS);
    size_t page = blob_find(file, 1, "OggS");
    static const char tags[] = "OpusTags\0\0\0\0\1\0\0\0\x0D\0\0\0loopstart=100";
    patch_ogg_page(file, page, blob_find(file, 0, "OpusTags") - page, tags, sizeof tags);
    expect_loop(*state, file, 100, FRAMES, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_smpl_loop_plays_its_last_frame),
        SANDBOX_TEST(an_odd_smpl_loop_is_a_warning),
        SANDBOX_TEST(a_cut_smpl_chunk_is_refused),
        SANDBOX_TEST(an_aiff_loop_runs_between_its_markers),
        SANDBOX_TEST(tags_give_a_loop_in_any_letter_case),
        SANDBOX_TEST(opus_has_loop_tags_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
