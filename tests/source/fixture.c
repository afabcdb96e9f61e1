#include "fixture.h"

#include "bank/bank.h"
#include "base/hash.h"
#include "base/memory.h"
#include "loader/decoder.h"

#include <FLAC/metadata.h>
#include <FLAC/stream_encoder.h>
#include <glib/gstdio.h>
#include <math.h>
#include <vorbis/vorbisenc.h>

blob blob_read(sandbox *box, const char *name) {
    blob file = {0};
    file.data = (uint8_t *)sandbox_read(box, name, &file.bytes);
    return file;
}

void blob_save(sandbox *box, const char *name, blob file) {
    FILE *stream = fopen(sandbox_path(box, name), "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(file.data, 1, file.bytes, stream), file.bytes);
    assert_int_equal(fclose(stream), 0);
}

blob blob_splice(sandbox *box, blob file, size_t offset, size_t removed, const void *inserted,
                 size_t inserted_bytes) {
    assert_true(offset + removed <= file.bytes);
    GByteArray *copy = g_byte_array_sized_new(1);
    g_byte_array_append(copy, file.data, (guint)offset);
    g_byte_array_append(copy, inserted, (guint)inserted_bytes);
    g_byte_array_append(copy, file.data + offset + removed, (guint)(file.bytes - offset - removed));
    size_t bytes = copy->len;
    return (blob){sandbox_keep(box, g_byte_array_free(copy, false)), bytes};
}

blob blob_append(sandbox *box, blob file, const void *more, size_t bytes) {
    return blob_splice(box, file, file.bytes, 0, more, bytes);
}

size_t blob_find(blob file, size_t from, const char *text) {
    for (size_t i = from; i + strlen(text) <= file.bytes; i++) {
        if (memcmp(file.data + i, text, strlen(text)) == 0) {
            return i;
        }
    }
    fail_msg("no \"%s\" in the file", text);
    return 0;
}

blob encode(sandbox *box, sound audio, int format) {
    SF_INFO info = {
        .samplerate = (int)audio.rate_hz, .channels = (int)audio.channels, .format = format};
    SNDFILE *file = sf_open(sandbox_path(box, "encoded"), SFM_WRITE, &info);
    assert_non_null(file);
    /* Only with this does libsndfile scale by a power of two. */
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    assert_int_equal(sf_writef_float(file, audio.samples, (sf_count_t)audio.frames), audio.frames);
    assert_int_equal(sf_close(file), 0);
    return blob_read(box, "encoded");
}

blob encode_flac(sandbox *box, sound audio, uint32_t bits, const char *const *comments) {
    FLAC__StreamMetadata *tags = FLAC__metadata_object_new(FLAC__METADATA_TYPE_VORBIS_COMMENT);
    for (; comments && *comments; comments++) {
        FLAC__StreamMetadata_VorbisComment_Entry entry = {(uint32_t)strlen(*comments),
                                                          (FLAC__byte *)*comments};
        assert_true(FLAC__metadata_object_vorbiscomment_append_comment(tags, entry, true));
    }
    FLAC__StreamEncoder *encoder = FLAC__stream_encoder_new();
    FLAC__stream_encoder_set_channels(encoder, audio.channels);
    FLAC__stream_encoder_set_bits_per_sample(encoder, bits);
    FLAC__stream_encoder_set_sample_rate(encoder, audio.rate_hz);
    FLAC__stream_encoder_set_metadata(encoder, &tags, 1);
    assert_int_equal(
        FLAC__stream_encoder_init_file(encoder, sandbox_path(box, "encoded"), NULL, NULL), 0);
    g_autofree int32_t *samples = g_new(int32_t, audio.frames * audio.channels);
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        samples[i] = (int32_t)lround(ldexp(audio.samples[i], (int)bits - 1));
    }
    assert_true(FLAC__stream_encoder_process_interleaved(encoder, samples, (uint32_t)audio.frames));
    assert_true(FLAC__stream_encoder_finish(encoder));
    FLAC__stream_encoder_delete(encoder);
    FLAC__metadata_object_delete(tags);
    return blob_read(box, "encoded");
}

static blob flush_pages(sandbox *box, blob file, ogg_stream_state *stream) {
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        file = blob_append(box, file, page.header, (size_t)page.header_len);
        file = blob_append(box, file, page.body, (size_t)page.body_len);
    }
    return file;
}

static void put_vorbis_headers(vorbis_dsp_state *state, ogg_stream_state *stream,
                               const char *const *comments) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    for (; comments && *comments; comments++) {
        vorbis_comment_add(&comment, *comments);
    }
    ogg_packet headers[3];
    vorbis_analysis_headerout(state, &comment, &headers[0], &headers[1], &headers[2]);
    for (size_t i = 0; i < 3; i++) {
        ogg_stream_packetin(stream, &headers[i]);
    }
    vorbis_comment_clear(&comment);
}

blob encode_vorbis(sandbox *box, sound audio, int64_t granule_shift, const char *const *comments) {
    vorbis_info info;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    vorbis_info_init(&info);
    assert_int_equal(vorbis_encode_init_vbr(&info, audio.channels, audio.rate_hz, 0.5F), 0);
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    ogg_stream_init(&stream, (int)audio.frames);
    put_vorbis_headers(&state, &stream, comments);
    blob file = flush_pages(box, (blob){(uint8_t *)"", 0}, &stream);
    float **planes = vorbis_analysis_buffer(&state, (int)audio.frames);
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        planes[i % audio.channels][i / audio.channels] = audio.samples[i];
    }
    vorbis_analysis_wrote(&state, (int)audio.frames);
    vorbis_analysis_wrote(&state, 0);
    for (ogg_packet packet; vorbis_analysis_blockout(&state, &block) == 1;) {
        vorbis_analysis(&block, &packet);
        packet.granulepos += granule_shift;
        ogg_stream_packetin(&stream, &packet);
        if (packet.e_o_s || packet.packetno % 16 == 0) {
            file = flush_pages(box, file, &stream);
        }
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&state);
    vorbis_info_clear(&info);
    return file;
}

void patch_ogg_page(blob file, size_t page_offset, size_t offset, const void *bytes, size_t count) {
    ogg_page page = {.header = file.data + page_offset};
    memcpy(page.header + offset, bytes, count);
    page.header_len = 27 + page.header[26];
    page.body = page.header + page.header_len;
    for (long i = 27; i < page.header_len; i++) {
        page.body_len += page.header[i];
    }
    ogg_page_checksum_set(&page);
}

/* Last page first, to show that none leans on the one before it. */
static sound decode_pages(sandbox *box, const heard *result) {
    const cooked_media *media = &result->media;
    ear_allocator allocator = ear_system_allocator();
    ear_decoder *decoder =
        ear_decoder_open(&allocator, result->setup.data, result->setup.bytes, &(ear_reason){0});
    assert_true((decoder != NULL) == (result->setup.bytes > 0));
    ear_bank_file file = {.channels = media->channels, .gain = media->gain};
    sound audio = sound_silence(box, media->frames, media->channels, media->rate_hz);
    int16_t samples[2][EAR_PAGE_FRAMES];
    int16_t *const planes[2] = {samples[0], samples[1]};
    for (uint32_t page = ear_page_count(media->frames); page-- > 0;) {
        const ear_bank_chunk *chunk = &media->pages[page];
        const uint8_t *bytes = result->data.data + chunk->offset_bytes;
        uint32_t frames = MIN(EAR_PAGE_FRAMES, media->frames - page * EAR_PAGE_FRAMES);
        assert_int_equal(ear_checksum(bytes, chunk->bytes), chunk->checksum);
        assert_true(ear_decode_page(decoder, &file, chunk, bytes, planes, frames));
        float *to = audio.samples + (size_t)page * EAR_PAGE_FRAMES * file.channels;
        for (uint32_t i = 0; i < frames * file.channels; i++) {
            int16_t sample = planes[i % file.channels][i / file.channels];
            to[i] = (float)sample * file.gain / 32768;
        }
    }
    ear_decoder_close(decoder, &allocator);
    return audio;
}

heard hear_result(sandbox *box, media_store *store, const cooked_media *media) {
    heard result = {.media = *media};
    result.media.error = sandbox_keep(box, g_strdup(media->error));
    result.media.warning = sandbox_keep(box, g_strdup(media->warning));
    result.media.setup = NULL;
    if (media->error) {
        return result;
    }
    result.media.pages = sandbox_keep(
        box, g_memdup2(media->pages, ear_page_count(media->frames) * sizeof *media->pages));
    if (media->setup) {
        const void *setup = g_bytes_get_data(media->setup, &result.setup.bytes);
        result.setup.data = sandbox_keep(box, g_memdup2(setup, result.setup.bytes));
    }
    char *data = NULL;
    FILE *stream = open_memstream(&data, &result.data.bytes);
    assert_true(media_write_data(store, media, stream, NULL));
    assert_int_equal(fclose(stream), 0);
    result.data.data = sandbox_keep(box, data);
    assert_int_equal(result.data.bytes, media->data_bytes);
    result.audio = decode_pages(box, &result);
    return result;
}

heard hear_file(sandbox *box, const char *name, media_encoding encoding, float quality) {
    g_autoptr(media_store) store = media_store_open(box->folder);
    media_job job = {.path = name, .encoding = encoding, .quality = quality};
    media_cook(store, &job, 1, NULL, NULL);
    return hear_result(box, store, job.result);
}

/* The name says nothing of the format. */
heard hear_as(sandbox *box, blob file, media_encoding encoding) {
    g_unlink(sandbox_path(box, "sound.bin"));
    blob_save(box, "sound.bin", file);
    return hear_file(box, "sound.bin", encoding, 6);
}

heard hear(sandbox *box, blob file) {
    heard result = hear_as(box, file, MEDIA_AS_IT_COMES);
    if (result.media.error) {
        fail_msg("refused: %s", result.media.error);
    }
    return result;
}

const char *refusal(sandbox *box, blob file) {
    return hear_as(box, file, MEDIA_AS_IT_COMES).media.error;
}
