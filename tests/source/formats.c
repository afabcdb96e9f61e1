#include "fixture.h"

#include <math.h>

#define STEP (1.0 / 32768)

enum {
    FRAMES = 20001
};

static sound scaled(sandbox *box, sound audio, float gain) {
    sound copy = sound_silence(box, audio.frames, audio.channels, audio.rate_hz);
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        copy.samples[i] = audio.samples[i] * gain;
    }
    return copy;
}

static void sixteen_bits_stay_exact_in_every_lossless_format(void **state) {
    static const int formats[] = {WAV_16,
                                  WAV_16 | SF_ENDIAN_BIG,
                                  WAV_FLOAT,
                                  SF_FORMAT_WAV | SF_FORMAT_PCM_24,
                                  SF_FORMAT_WAV | SF_FORMAT_PCM_32,
                                  SF_FORMAT_WAV | SF_FORMAT_DOUBLE,
                                  SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
                                  SF_FORMAT_RF64 | SF_FORMAT_PCM_16,
                                  AIFF_16,
                                  AIFF_16 | SF_ENDIAN_LITTLE,
                                  SF_FORMAT_AIFF | SF_FORMAT_FLOAT,
                                  FLAC_16,
                                  SF_FORMAT_FLAC | SF_FORMAT_PCM_24};
    sound noise = sound_noise(*state, FRAMES, 1);
    noise.samples[0] = -1;
    noise.samples[1] = (float)(1 - STEP);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        heard result = hear(*state, encode(*state, noise, formats[i]));
        assert_sound_equal(result.audio, noise);
        assert_true(result.media.gain == 1);
        assert_null(result.media.warning);
    }
}

static void coarser_encodings_keep_their_sound_and_length(void **state) {
    static const int encodings[] = {SF_FORMAT_PCM_U8, SF_FORMAT_ULAW, SF_FORMAT_MS_ADPCM};
    sound tone = sound_tone(*state, FRAMES, 100, 22050);
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        blob file = encode(*state, tone, SF_FORMAT_WAV | encodings[i]);
        assert_sound_near(hear(*state, file).audio, tone, 0.02);
    }
    assert_sound_near(hear(*state, encode_flac(*state, tone, 12, NULL)).audio, tone, 1.0 / 4096);
}

static void a_short_last_block_of_adpcm_is_played(void **state) {
    sound tone = sound_tone(*state, 5100, 100, 22050);
    blob file = encode(*state, tone, SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM);
    size_t data = blob_find(file, 0, "data");
    file.bytes -= 500;
    uint32_t bytes = (uint32_t)(file.bytes - data - 8);
    memcpy(file.data + data + 4, &bytes, sizeof bytes);
    assert_sound_near(hear(*state, file).audio, tone, 0.02);
}

static void opus_and_mp3_are_gapless(void **state) {
    sound tone = sound_tone(*state, FRAMES, 440, 48000);
    sound opus = hear(*state, encode(*state, tone, OGG_OPUS)).audio;
    assert_int_equal(opus.frames, FRAMES);
    /* The encoder blurs the sudden end. */
    assert_sound_near(sound_part(opus, 0, FRAMES - 480), sound_part(tone, 0, FRAMES - 480), 0.1);
    assert_sound_near(hear(*state, encode(*state, tone, MP3)).audio, tone, 0.1);
}

static void the_gain_in_an_opus_header_is_applied(void **state) {
    blob file = encode(*state, sound_tone(*state, FRAMES, 440, 48000), OGG_OPUS);
    double before = sound_rms(hear(*state, file).audio);
    int16_t gain = -20 * 256;
    patch_ogg_page(file, 0, blob_find(file, 0, "OpusHead") + 16, &gain, sizeof gain);
    assert_true(fabs(sound_rms(hear(*state, file).audio) / before - 0.1) < 0.001);
}

static void a_vbr_mp3_without_its_tag_comes_whole(void **state) {
    /* A loud start makes any guess from the first frame's size far too short. */
    sound audio = sound_silence(*state, 96000, 2, 48000);
    sound_add(audio, 0, sound_noise(*state, 9600, 1));
    blob file = encode(*state, audio, MP3);
    file = blob_splice(*state, file, 0, blob_find(file, 4, "\xFF\xFB"), NULL, 0);
    assert_in_range(hear(*state, file).media.frames, 96000, 96000 + 3 * 1152);
}

static void a_wav_may_wrap_mp3_or_vorbis(void **state) {
    static const struct {
        int format;
        uint16_t encoding;
    } cases[] = {{MP3, 0x55}, {OGG_VORBIS, 0x674F}};
    sound tone = sound_tone(*state, FRAMES, 440, 48000);
    blob header = encode(*state, sound_part(tone, 0, 0), WAV_16);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        blob inner = encode(*state, tone, cases[i].format);
        memcpy(header.data + blob_find(header, 0, "fmt ") + 8, &cases[i].encoding, 2);
        memcpy(header.data + blob_find(header, 0, "data") + 4, &inner.bytes, 4);
        assert_sound_equal(hear(*state, blob_append(*state, header, inner.data, inner.bytes)).audio,
                           hear(*state, inner).audio);
    }
}

static void tags_around_a_file_change_nothing(void **state) {
    static const int formats[] = {MP3, FLAC_16, WAV_16, OGG_VORBIS, OGG_OPUS};
    uint8_t cover[10 + 16384] = {'I', 'D', '3', 3, 0, 0, 0, 1, 0, 0};
    for (size_t i = 10; i < sizeof cover; i++) {
        cover[i] = i % 2 ? 0xFB : 0xFF; /* what an MP3 frame starts with */
    }
    const char id3v1[128] = "TAG";
    sound tone = sound_tone(*state, FRAMES, 440, 48000);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        blob file = encode(*state, tone, formats[i]);
        blob tagged = blob_splice(*state, file, 0, 0, cover, sizeof cover);
        heard result = hear(*state, blob_append(*state, tagged, id3v1, sizeof id3v1));
        assert_sound_equal(result.audio, hear(*state, file).audio);
        assert_null(result.media.warning);
    }
}

static void peaks_over_full_scale_are_kept(void **state) {
    sound loud = scaled(*state, sound_tone(*state, FRAMES, 440, 48000), 5.1F);
    heard result = hear(*state, encode(*state, loud, WAV_FLOAT));
    assert_true(result.media.gain == 4);
    assert_sound_near(result.audio, loud, 2 * STEP);
}

static void quiet_material_keeps_its_resolution(void **state) {
    sound quiet = scaled(*state, sound_noise(*state, FRAMES, 1), 1.0F / 256);
    quiet.samples[0] = 1.5F / 1024;
    assert_sound_equal(hear(*state, encode_flac(*state, quiet, 24, NULL)).audio, quiet);
}

static void rates_are_kept_within_their_limits(void **state) {
    static const uint32_t rates[] = {7999, 8000, 192000, 192001};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        blob file = encode(*state, sound_tone(*state, 100, 440, rates[i]), WAV_16);
        if (rates[i] % 1000 == 0) {
            assert_int_equal(hear(*state, file).media.rate_hz, rates[i]);
            assert_int_equal(hear_as(*state, file, MEDIA_VORBIS).media.rate_hz, rates[i]);
        } else {
            assert_contains(refusal(*state, file), "sample rate");
        }
    }
}

/* Each channel sounds in turn. */
static sound roll_call(sandbox *box, uint32_t channels) {
    sound audio = sound_silence(box, 8000 * (size_t)channels, channels, 48000);
    for (size_t i = 0; i < audio.frames; i++) {
        audio.samples[i * channels + i / 8000] = (float)(0.5 * sin((double)i * G_PI / 300));
    }
    return audio;
}

/* A letter for each channel: L and R at full level, l and r at half power, C, or - for none. */
static void expect_places(sound mixed, const char *places) {
    assert_int_equal(mixed.channels, 2);
    for (size_t channel = 0; places[channel]; channel++) {
        for (size_t side = 0; side < 2; side++) {
            double power = 0;
            for (size_t i = 2500; i < 5500; i++) {
                power += pow(mixed.samples[(channel * 8000 + i) * 2 + side], 2) / (3000 * 0.125);
            }
            double half = strchr(side ? "rC" : "lC", places[channel]) ? 0.5 : 0;
            assert_float_equal(power, (places[channel] == "LR"[side] ? 1 : half), 0.08);
        }
    }
}

static void surround_mixes_down_in_each_formats_own_order(void **state) {
    sound six = roll_call(*state, 6);
    expect_places(hear(*state, encode(*state, six, WAV_16)).audio, "LRC-lr");
    expect_places(hear(*state, encode(*state, six, AIFF_16)).audio, "LRC-lr");
    expect_places(hear(*state, encode(*state, six, FLAC_16)).audio, "LRC-lr");
    /* libvorbisenc leaks when it encodes six. */
    expect_places(hear(*state, encode_vorbis(*state, roll_call(*state, 5), 0, NULL)).audio,
                  "LCRlr");
    expect_places(hear(*state, encode(*state, six, OGG_OPUS)).audio, "LCRlr-");
    expect_places(hear(*state, encode(*state, roll_call(*state, 10), WAV_16)).audio, "lrlrlrlrlr");
}

static void a_channel_mask_overrides_the_usual_order(void **state) {
    sound four = roll_call(*state, 4);
    blob wav = encode(*state, four, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16);
    expect_places(hear(*state, wav).audio, "LRlr");
    wav.data[blob_find(wav, 0, "fmt ") + 28] = 0x0F;
    expect_places(hear(*state, wav).audio, "LRC-");
    const char *comments[] = {"WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x000F", NULL};
    expect_places(hear(*state, encode_flac(*state, four, 16, comments)).audio, "LRC-");
    blob aiff = encode(*state, four, AIFF_16);
    aiff = blob_splice(*state, aiff, 12, 0, "CHAN\0\0\0\x0C\0\x01\0\0\0\0\0\x0F\0\0\0\0", 20);
    expect_places(hear(*state, aiff).audio, "LRC-");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(sixteen_bits_stay_exact_in_every_lossless_format),
        SANDBOX_TEST(coarser_encodings_keep_their_sound_and_length),
        SANDBOX_TEST(a_short_last_block_of_adpcm_is_played),
        SANDBOX_TEST(opus_and_mp3_are_gapless),
        SANDBOX_TEST(the_gain_in_an_opus_header_is_applied),
        SANDBOX_TEST(a_vbr_mp3_without_its_tag_comes_whole),
        SANDBOX_TEST(a_wav_may_wrap_mp3_or_vorbis),
        SANDBOX_TEST(tags_around_a_file_change_nothing),
        SANDBOX_TEST(peaks_over_full_scale_are_kept),
        SANDBOX_TEST(quiet_material_keeps_its_resolution),
        SANDBOX_TEST(rates_are_kept_within_their_limits),
        SANDBOX_TEST(surround_mixes_down_in_each_formats_own_order),
        SANDBOX_TEST(a_channel_mask_overrides_the_usual_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
