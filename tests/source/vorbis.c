#include "fixture.h"

#include "base/memory.h"
#include "loader/decoder.h"

#define STEP (1.0 / 32768)

/* Bursts over a tone, so that the encoder uses both of its block sizes. */
static sound bursts(sandbox *box, size_t frames) {
    sound audio = sound_tone(box, frames, 440, 48000);
    for (size_t at = 3000; at < frames; at += 7000) {
        sound_add(audio, at, sound_noise(box, 300, (uint32_t)at));
    }
    return audio;
}

static void pages_sound_as_the_whole_file_does_at_any_length(void **state) {
    static const size_t lengths[] = {1, 100, 8191, 8192, 8193, 16384, 50001};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        blob file = encode_vorbis(*state, bursts(*state, lengths[i]), 0, NULL);
        heard result = hear(*state, file);
        assert_int_equal(result.media.frames, lengths[i]);
        assert_true(result.setup.bytes > 0);
        assert_sound_near(result.audio, sound_load(*state, sandbox_path(*state, "sound.bin")),
                          STEP);
        heard decoded = hear_as(*state, file, MEDIA_PCM);
        assert_int_equal(decoded.setup.bytes, 0);
        assert_sound_equal(decoded.audio, result.audio);
    }
}

static void a_vorbis_source_is_never_encoded_again(void **state) {
    blob file = encode_vorbis(*state, bursts(*state, 30000), 0, NULL);
    assert_sound_equal(hear_as(*state, file, MEDIA_VORBIS).audio, hear(*state, file).audio);
}

static void the_first_granule_position_trims_or_offsets_the_start(void **state) {
    sound audio = bursts(*state, 50000);
    sound whole = hear(*state, encode_vorbis(*state, audio, 0, NULL)).audio;
    assert_sound_equal(hear(*state, encode_vorbis(*state, audio, 1000000, NULL)).audio, whole);
    assert_sound_equal(hear(*state, encode_vorbis(*state, audio, -1500, NULL)).audio,
                       sound_part(whole, 1500, 50000));
}

static void a_chain_plays_each_link(void **state) {
    blob first = encode_vorbis(*state, bursts(*state, 20000), 0, NULL);
    blob second = encode_vorbis(*state, sound_tone(*state, 9000, 880, 48000), 0, NULL);
    sound both = hear(*state, blob_append(*state, first, second.data, second.bytes)).audio;
    assert_sound_near(sound_part(both, 0, 20000), hear(*state, first).audio, STEP);
    assert_sound_near(sound_part(both, 20000, both.frames), hear(*state, second).audio, STEP);

    blob slower = encode_vorbis(*state, sound_tone(*state, 9000, 880, 44100), 0, NULL);
    assert_contains(refusal(*state, blob_append(*state, first, slower.data, slower.bytes)),
                    "from 48000 to 44100 Hz");
}

static void tags_and_bitrate_hints_leave_the_setup_equal(void **state) {
    const char *comments[] = {"ARTIST=Somebody", NULL};
    blob tagged = encode_vorbis(*state, bursts(*state, 5000), 0, comments);
    patch_ogg_page(tagged, 0, blob_find(tagged, 0, "\1vorbis") + 20, "\1\2\3", 3);
    blob first = hear(*state, tagged).setup;
    blob second = hear(*state, encode_vorbis(*state, bursts(*state, 9000), 0, NULL)).setup;
    assert_int_equal(first.bytes, second.bytes);
    assert_memory_equal(first.data, second.data, first.bytes);
}

static void encoding_keeps_the_length_and_follows_the_quality(void **state) {
    sound audio = bursts(*state, 30001);
    sound_save(*state, "a.wav", audio);
    heard low = hear_file(*state, "a.wav", MEDIA_VORBIS, 0);
    heard high = hear_file(*state, "a.wav", MEDIA_VORBIS, 10);
    assert_int_equal(low.media.frames, 30001);
    assert_sound_near(high.audio, audio, 0.05);
    assert_true(low.data.bytes < high.data.bytes && high.data.bytes < 30001 * 2);
}

static void encoding_depends_only_on_the_sound(void **state) {
    sound audio = bursts(*state, 30000);
    heard wav = hear_as(*state, encode(*state, audio, WAV_16), MEDIA_VORBIS);
    heard flac = hear_as(*state, encode(*state, audio, FLAC_16), MEDIA_VORBIS);
    assert_false(flac.media.was_cached);
    assert_int_equal(wav.data.bytes, flac.data.bytes);
    assert_memory_equal(wav.data.data, flac.data.data, wav.data.bytes);
    assert_memory_equal(wav.media.content_key, flac.media.content_key, 16);
}

static void overshoot_is_not_clipped(void **state) {
    sound square = sound_silence(*state, 20000, 1, 48000);
    for (size_t i = 0; i < square.frames; i++) {
        square.samples[i] = i / 50 % 2 ? 0.9999F : -1;
    }
    heard result = hear_as(*state, encode(*state, square, WAV_16), MEDIA_VORBIS);
    assert_true(result.media.gain == 2);
    assert_true(sound_peak(result.audio) > 1.01);
}

static bool decodes(ear_decoder *decoder, uint32_t channels, ear_bank_chunk chunk, blob data,
                    int16_t samples[2][EAR_PAGE_FRAMES]) {
    ear_bank_file file = {.channels = channels, .gain = 1};
    g_autofree void *exact = g_memdup2(data.data + chunk.offset_bytes, chunk.bytes);
    int16_t *const planes[2] = {samples[0], samples[1]};
    return ear_decode_page(decoder, &file, &chunk, exact, planes, EAR_PAGE_FRAMES);
}

static void a_bad_page_is_refused_and_spoils_no_other(void **state) {
    heard result = hear(*state, encode_vorbis(*state, bursts(*state, 20000), 0, NULL));
    ear_allocator allocator = ear_system_allocator();
    ear_decoder *decoder =
        ear_decoder_open(&allocator, result.setup.data, result.setup.bytes, &(ear_reason){0});
    ear_bank_chunk page = result.media.pages[1];
    int16_t first[2][EAR_PAGE_FRAMES];
    int16_t later[2][EAR_PAGE_FRAMES];
    assert_true(decodes(decoder, 2, page, result.data, first));

    ear_bank_chunk cut = page;
    cut.bytes--;
    ear_bank_chunk skipped = page;
    skipped.skip_frames = UINT32_MAX;
    assert_false(decodes(decoder, 2, cut, result.data, later));
    assert_false(decodes(decoder, 2, skipped, result.data, later));
    assert_false(decodes(decoder, 1, page, result.data, later));
    assert_false(decodes(NULL, 2, page, result.data, later));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 200; i++) {
        blob spoilt = blob_append(*state, result.data, NULL, 0);
        size_t at = page.offset_bytes + g_rand_int(random) % page.bytes;
        spoilt.data[at] = (uint8_t)g_rand_int(random);
        decodes(decoder, 2, page, spoilt, later);
        assert_true(decodes(decoder, 2, page, result.data, later));
        assert_memory_equal(first, later, sizeof first);
    }
    ear_decoder_close(decoder, &allocator);
}

static void a_bad_setup_is_refused(void **state) {
    blob setup = hear(*state, encode_vorbis(*state, bursts(*state, 100), 0, NULL)).setup;
    ear_allocator allocator = ear_system_allocator();
    for (size_t bytes = 0; bytes < setup.bytes; bytes += 37) {
        assert_null(ear_decoder_open(&allocator, setup.data, bytes, &(ear_reason){0}));
    }
    int refused = 0;
    for (size_t at = 0; at < setup.bytes; at += 11) {
        setup.data[at] ^= 0x55;
        ear_decoder *decoder =
            ear_decoder_open(&allocator, setup.data, setup.bytes, &(ear_reason){0});
        refused += decoder == NULL;
        ear_decoder_close(decoder, &allocator);
        setup.data[at] ^= 0x55;
    }
    assert_true(refused > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(pages_sound_as_the_whole_file_does_at_any_length),
        SANDBOX_TEST(a_vorbis_source_is_never_encoded_again),
        SANDBOX_TEST(the_first_granule_position_trims_or_offsets_the_start),
        SANDBOX_TEST(a_chain_plays_each_link),
        SANDBOX_TEST(tags_and_bitrate_hints_leave_the_setup_equal),
        SANDBOX_TEST(encoding_keeps_the_length_and_follows_the_quality),
        SANDBOX_TEST(encoding_depends_only_on_the_sound),
        SANDBOX_TEST(overshoot_is_not_clipped),
        SANDBOX_TEST(a_bad_page_is_refused_and_spoils_no_other),
        SANDBOX_TEST(a_bad_setup_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
