/* Audio files, from their chunks and tags to the pages that the runtime decodes. */
#include "fuzz/target.h"

enum {
    OGG_HEADER_BYTES = 27
};

static void mend_ogg_checksums(blob file) {
    for (size_t at = 0; at + OGG_HEADER_BYTES <= file.bytes; at++) {
        const uint8_t *page = file.data + at;
        size_t header_bytes = OGG_HEADER_BYTES + (size_t)page[OGG_HEADER_BYTES - 1];
        if (memcmp(page, "OggS", 4) != 0 || at + header_bytes > file.bytes) {
            continue;
        }
        size_t page_bytes = header_bytes;
        for (size_t i = OGG_HEADER_BYTES; i < header_bytes; i++) {
            page_bytes += page[i];
        }
        if (at + page_bytes <= file.bytes) {
            patch_ogg_page(file, at, 0, "O", 1);
        }
    }
}

static bool run_audio(fuzz_rig *rig, blob input) {
    mend_ogg_checksums(input);
    cooked_media media = hear_as(rig->box, input, MEDIA_AS_IT_COMES).media;
    if (media.error) {
        assert_true(*media.error);
        return false;
    }
    assert_in_range(media.rate_hz, EAR_MIN_RATE_HZ, EAR_MAX_RATE_HZ);
    assert_in_range(media.loop_end, media.loop_start + 1, media.frames);
    assert_true(media.gain > 0 && media.gain <= G_MAXFLOAT);
    return true;
}

static void add(GPtrArray *seeds, blob file) {
    g_ptr_array_add(seeds, g_bytes_new(file.data, file.bytes));
}

static blob with_tags(sandbox *box, blob file) {
    static const char id3[20] = "ID3\4\0\0\0\0\0\12";
    static const char ape[32] = "APETAGEX\xD0\7\0\0\x20";
    static const char lyrics[] = "LYRICSBEGIN000011LYRICS200";
    static const char id3v1[128] = "TAG";
    file = blob_splice(box, file, 0, 0, id3, sizeof id3);
    file = blob_append(box, file, ape, sizeof ape);
    file = blob_append(box, file, lyrics, strlen(lyrics));
    return blob_append(box, file, id3v1, sizeof id3v1);
}

static void make_audio(fuzz_rig *rig, GPtrArray *seeds) {
    static const int formats[] = {WAV_FLOAT,
                                  WAV_16 | SF_ENDIAN_BIG,
                                  SF_FORMAT_RF64 | SF_FORMAT_PCM_24,
                                  SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
                                  AIFF_16,
                                  SF_FORMAT_AIFF | SF_FORMAT_FLOAT,
                                  OGG_OPUS,
                                  MP3};
    static const char *const loop[] = {"LOOPSTART=8", "LOOPLENGTH=16", NULL};
    sandbox *box = rig->box;
    sound audio = sound_noise(box, 48, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        add(seeds, encode(box, audio, formats[i]));
    }
    sound_save_looped(box, "looped.wav", audio, 8, 40);
    add(seeds, blob_read(box, "looped.wav"));
    add(seeds,
        encode(box, (sound){audio.samples, 16, 6, 48000}, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16));
    add(seeds, encode_flac(box, audio, 16, loop));
    add(seeds, with_tags(box, encode(box, audio, MP3)));
    blob vorbis = encode_vorbis(box, (sound){audio.samples, 96, 1, 8000}, 0, loop);
    blob next_link = encode_vorbis(box, (sound){audio.samples, 64, 1, 8000}, 0, NULL);
    add(seeds, vorbis);
    add(seeds, blob_append(box, vorbis, next_link.data, next_link.bytes));
}

const fuzz_target AUDIO_TARGET = {"audio", run_audio, make_audio};
