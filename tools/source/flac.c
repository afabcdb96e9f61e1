#include "source/formats.h"

#include <FLAC/stream_decoder.h>
#include <inttypes.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FLAC__StreamDecoder, FLAC__stream_decoder_delete)

#define MASK_COMMENT "WAVEFORMATEXTENSIBLE_CHANNEL_MASK="

typedef struct flac_reading {
    file_range file;
    audio_sink *sink;
    source_notes *notes;
    GError *error;
    uint64_t stated_frames; /* 0 if the writer did not know */
    uint32_t channel_mask;
    bool lost_its_place;
} flac_reading;

static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder *decoder, FLAC__byte to[],
                                             size_t *bytes, void *user) {
    (void)decoder;
    flac_reading *reading = user;
    *bytes = range_read(&reading->file, to, *bytes);
    return *bytes > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                      : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderTellStatus on_tell(const FLAC__StreamDecoder *decoder,
                                             FLAC__uint64 *offset, void *user) {
    (void)decoder;
    *offset = ((flac_reading *)user)->file.position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static void read_comment(flac_reading *reading, const char *comment, size_t bytes) {
    notes_read_comment(reading->notes, comment, bytes);
    if (comment && g_ascii_strncasecmp(comment, MASK_COMMENT, strlen(MASK_COMMENT)) == 0) {
        reading->channel_mask =
            (uint32_t)g_ascii_strtoull(comment + strlen(MASK_COMMENT), NULL, 16);
    }
}

static void on_metadata(const FLAC__StreamDecoder *decoder, const FLAC__StreamMetadata *block,
                        void *user) {
    (void)decoder;
    flac_reading *reading = user;
    if (block->type == FLAC__METADATA_TYPE_STREAMINFO) {
        reading->stated_frames = block->data.stream_info.total_samples;
    } else if (block->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
        const FLAC__StreamMetadata_VorbisComment *list = &block->data.vorbis_comment;
        for (uint32_t i = 0; i < list->num_comments; i++) {
            read_comment(reading, (const char *)list->comments[i].entry, list->comments[i].length);
        }
    }
}

static bool write_block(flac_reading *reading, const FLAC__FrameHeader *header,
                        const FLAC__int32 *const planes[]) {
    channel_layout layout = layout_of_mask(header->channels, reading->channel_mask);
    if (!audio_sink_begin(reading->sink, header->sample_rate, &layout, &reading->error)) {
        return false;
    }
    float scale = ldexpf(1, 1 - (int)header->bits_per_sample);
    g_autofree float *samples = g_new(float, (size_t)header->blocksize * header->channels);
    for (size_t i = 0; i < header->blocksize; i++) {
        for (size_t channel = 0; channel < header->channels; channel++) {
            samples[i * header->channels + channel] = (float)planes[channel][i] * scale;
        }
    }
    return audio_sink_write_interleaved(reading->sink, samples, header->blocksize, &reading->error);
}

static FLAC__StreamDecoderWriteStatus on_block(const FLAC__StreamDecoder *decoder,
                                               const FLAC__Frame *frame,
                                               const FLAC__int32 *const planes[], void *user) {
    (void)decoder;
    flac_reading *reading = user;
    return !reading->lost_its_place && write_block(reading, &frame->header, planes)
               ? FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE
               : FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
}

static void on_error(const FLAC__StreamDecoder *decoder, FLAC__StreamDecoderErrorStatus status,
                     void *user) {
    (void)decoder;
    (void)status;
    ((flac_reading *)user)->lost_its_place = true;
}

static bool start(FLAC__StreamDecoder *decoder, flac_reading *reading) {
    FLAC__stream_decoder_set_md5_checking(decoder, true);
    FLAC__stream_decoder_set_metadata_respond(decoder, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    FLAC__StreamDecoderInitStatus status =
        range_has_at(reading->file, 0, "OggS")
            ? FLAC__stream_decoder_init_ogg_stream(decoder, on_read, NULL, NULL, NULL, NULL,
                                                   on_block, on_metadata, on_error, reading)
            : FLAC__stream_decoder_init_stream(decoder, on_read, NULL, on_tell, NULL, NULL,
                                               on_block, on_metadata, on_error, reading);
    return status == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
           FLAC__stream_decoder_process_until_end_of_metadata(decoder) && !reading->lost_its_place;
}

/* Returns where the last whole block ends. In Ogg, which is checked already, that is the end. */
static uint64_t decode_blocks(FLAC__StreamDecoder *decoder, flac_reading *reading) {
    FLAC__uint64 whole_bytes = reading->file.bytes;
    uint64_t frames = 0;
    while (FLAC__stream_decoder_process_single(decoder) && reading->sink->frames > frames) {
        frames = reading->sink->frames;
        FLAC__stream_decoder_get_decode_position(decoder, &whole_bytes);
    }
    return whole_bytes;
}

bool read_flac(file_range file, audio_sink *sink, source_notes *notes, GError **error) {
    flac_reading reading = {.file = range_before_tags(file), .sink = sink, .notes = notes};
    g_autoptr(FLAC__StreamDecoder) decoder = FLAC__stream_decoder_new();
    if (!decoder || !start(decoder, &reading)) {
        return source_fail(error, "the file is truncated or damaged: its header cannot be read");
    }
    if (!audio_check_length(reading.stated_frames, error)) {
        return false;
    }
    uint64_t whole_bytes = decode_blocks(decoder, &reading);
    if (reading.error) {
        g_propagate_error(error, reading.error);
        return false;
    }
    bool is_whole = reading.stated_frames > 0 ? sink->frames >= reading.stated_frames
                                              : whole_bytes == reading.file.bytes;
    if (!is_whole) {
        return source_fail(
            error, "the file is truncated or damaged: its audio breaks off at frame %" PRIu64,
            sink->frames);
    }
    return FLAC__stream_decoder_finish(decoder) ||
           source_fail_damaged(error, "its audio does not match its MD5 sum");
}
