#include "fixture.h"

#include <math.h>
#include <sys/stat.h>

enum {
    FRAMES = 30000
};

static const int every_container[] = {
    WAV_16, SF_FORMAT_RF64 | SF_FORMAT_PCM_16, AIFF_16, FLAC_16, OGG_VORBIS, OGG_OPUS, MP3};

static blob text_blob(const char *text) {
    return (blob){(uint8_t *)text, strlen(text)};
}

static blob with_size(sandbox *box, blob file, const char *id, uint32_t bytes) {
    return blob_splice(box, file, blob_find(file, 0, id) + 4, 4, &bytes, sizeof bytes);
}

static blob untagged_mp3(sandbox *box) {
    blob file = encode(box, sound_noise(box, FRAMES, 1), MP3);
    return blob_splice(box, file, 0, blob_find(file, 4, "\xFF\xFB"), NULL, 0);
}

static void a_file_cut_anywhere_is_refused(void **state) {
    sound noise = sound_noise(*state, FRAMES, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(every_container); i++) {
        blob file = encode(*state, noise, every_container[i]);
        for (size_t bytes = 1; bytes < file.bytes; bytes += 1 + bytes / 3) {
            assert_non_null(refusal(*state, (blob){file.data, bytes}));
        }
        assert_contains(refusal(*state, (blob){file.data, file.bytes * 2 / 3}), "truncated");
        assert_contains(refusal(*state, (blob){file.data, file.bytes - 1}), "truncated");
    }
}

static void a_cut_is_found_without_a_stated_length(void **state) {
    blob mp3 = untagged_mp3(*state);
    assert_contains(refusal(*state, (blob){mp3.data, mp3.bytes - 10}), "truncated");

    blob flac = encode(*state, sound_noise(*state, FRAMES, 1), FLAC_16);
    memset(flac.data + 22, 0, 20); /* its length and its MD5 sum */
    assert_int_equal(hear(*state, flac).media.frames, FRAMES);
    assert_contains(refusal(*state, (blob){flac.data, flac.bytes - 10}), "truncated");
}

static void a_hole_is_refused(void **state) {
    static const int formats[] = {FLAC_16, OGG_VORBIS, OGG_OPUS, MP3};
    sound noise = sound_noise(*state, FRAMES, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        blob file = encode(*state, noise, formats[i]);
        memset(file.data + file.bytes / 2, 0, 1500);
        assert_contains(refusal(*state, file), "damaged");
    }
    blob mp3 = untagged_mp3(*state);
    memset(mp3.data + mp3.bytes / 2, 0, 1500);
    assert_contains(refusal(*state, mp3), "damaged");
}

static void one_wrong_bit_fails_a_checksum(void **state) {
    static const int formats[] = {FLAC_16, OGG_VORBIS, OGG_OPUS};
    sound noise = sound_noise(*state, FRAMES, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        blob file = encode(*state, noise, formats[i]);
        for (size_t at = file.bytes - 1; at > 200; at = at * 2 / 3) {
            file.data[at] ^= 4;
            assert_contains(refusal(*state, file), "damaged");
            file.data[at] ^= 4;
        }
    }
    blob flac = encode(*state, noise, FLAC_16);
    flac.data[30] ^= 1;
    assert_contains(refusal(*state, flac), "MD5");
}

static void a_missing_ogg_page_is_refused(void **state) {
    blob file = encode_vorbis(*state, sound_noise(*state, 90000, 1), 0, NULL);
    size_t page = blob_find(file, file.bytes / 2, "OggS");
    size_t next = blob_find(file, page + 1, "OggS");
    assert_contains(refusal(*state, blob_splice(*state, file, page, next - page, NULL, 0)),
                    "missing");
    assert_contains(refusal(*state, (blob){file.data, page}), "truncated");
    assert_contains(refusal(*state, blob_append(*state, file, file.data, 20)), "truncated");

    blob chain = blob_append(*state, file, file.data, file.bytes);
    chain.data[file.bytes + 30] ^= 1;
    assert_contains(refusal(*state, chain), "damaged");
}

static void sizes_that_were_never_filled_in_are_accepted(void **state) {
    static const uint32_t sizes[] = {0, 0x7FFFF000, 0x7FFFFFFF, 0xFFFFFFFF};
    sound noise = sound_noise(*state, FRAMES, 1);
    blob wav = encode(*state, noise, WAV_16);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        blob wrong_total = with_size(*state, wav, "RIFF", sizes[i]);
        assert_sound_equal(hear(*state, wrong_total).audio, noise);
        assert_sound_equal(hear(*state, with_size(*state, wrong_total, "data", sizes[i])).audio,
                           noise);
    }
    blob aiff = with_size(*state, encode(*state, noise, AIFF_16), "SSND", 0);
    assert_sound_equal(hear(*state, aiff).audio, noise);
}

static void a_pad_byte_may_be_there_or_not(void **state) {
    sound noise = sound_noise(*state, 1000, 1);
    blob wav = encode(*state, noise, WAV_16);
    for (size_t bytes = 11; bytes <= 12; bytes++) {
        blob file =
            blob_splice(*state, wav, blob_find(wav, 0, "data"), 0, "note\3\0\0\0abc", bytes);
        assert_sound_equal(hear(*state, file).audio, noise);
    }
}

static void what_is_amiss_beyond_the_audio_is_a_warning(void **state) {
    blob wav = encode(*state, sound_steady(*state, FRAMES, 0.25F), WAV_16);
    assert_contains(hear(*state, with_size(*state, wav, "data", 400)).media.warning, "not played");
    blob cut = blob_append(*state, wav, "LIST\x50\0\0\0INFO", 12);
    cut = with_size(*state, cut, "RIFF", (uint32_t)wav.bytes + 0x50);
    assert_contains(hear(*state, cut).media.warning, "`LIST`");
}

static void samples_that_are_not_sound_are_refused(void **state) {
    sound noise = sound_noise(*state, FRAMES, 1);
    blob file = encode(*state, noise, WAV_FLOAT);
    const float wrong[] = {NAN, -INFINITY, 1e20F};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        memcpy(file.data + file.bytes - sizeof(float), &wrong[i], sizeof(float));
        const char *cause = i < 2 ? "NaN or infinite" : "+400 dBFS";
        assert_contains(refusal(*state, file), cause);
        assert_contains(hear_as(*state, file, MEDIA_VORBIS).media.error, cause);
    }
}

static void no_frames_and_too_many_are_refused(void **state) {
    blob empty = encode(*state, sound_part(sound_noise(*state, 1, 1), 0, 0), WAV_16);
    assert_contains(refusal(*state, empty), "0 frames");
    assert_contains(hear_as(*state, empty, MEDIA_VORBIS).media.error, "0 frames");
    assert_contains(refusal(*state, blob_append(*state, empty, "LIST\4\0\0\0INFO", 12)),
                    "0 frames");

    blob flac = encode(*state, sound_noise(*state, 100, 1), FLAC_16);
    flac.data[22] = 0x40; /* 2^30 more frames */
    assert_contains(refusal(*state, flac), "too long");
}

static void what_is_not_audio_says_what_it_is(void **state) {
    assert_contains(refusal(*state, text_blob("")), "empty");
    assert_contains(refusal(*state, text_blob("events: {}\n")), "not a WAV");
    assert_contains(refusal(*state, text_blob("version https://git-lfs.github.com/spec/v1\n")),
                    "git lfs pull");
    assert_contains(hear_file(*state, "absent", MEDIA_PCM, 0).media.error, "cannot be opened");
    assert_int_equal(mkfifo(sandbox_path(*state, "pipe"), 0600), 0);
    assert_contains(hear_file(*state, "pipe", MEDIA_PCM, 0).media.error, "not a regular file");
}

static void a_spoilt_header_gives_an_error_or_playable_pages(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    sound noise = sound_noise(*state, 2000, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(every_container); i++) {
        blob file = encode(*state, noise, every_container[i]);
        for (int round = 0; round < 60; round++) {
            blob spoilt = blob_append(*state, file, NULL, 0);
            spoilt.data[g_rand_int_range(random, 4, 100)] = (uint8_t)g_rand_int(random);
            heard result = hear_as(*state, spoilt, MEDIA_AS_IT_COMES);
            assert_true((result.media.error != NULL) != (result.audio.frames > 0));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_file_cut_anywhere_is_refused),
        SANDBOX_TEST(a_cut_is_found_without_a_stated_length),
        SANDBOX_TEST(a_hole_is_refused),
        SANDBOX_TEST(one_wrong_bit_fails_a_checksum),
        SANDBOX_TEST(a_missing_ogg_page_is_refused),
        SANDBOX_TEST(sizes_that_were_never_filled_in_are_accepted),
        SANDBOX_TEST(a_pad_byte_may_be_there_or_not),
        SANDBOX_TEST(what_is_amiss_beyond_the_audio_is_a_warning),
        SANDBOX_TEST(samples_that_are_not_sound_are_refused),
        SANDBOX_TEST(no_frames_and_too_many_are_refused),
        SANDBOX_TEST(what_is_not_audio_says_what_it_is),
        SANDBOX_TEST(a_spoilt_header_gives_an_error_or_playable_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
