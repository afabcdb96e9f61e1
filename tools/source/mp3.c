#include "source/formats.h"

#include <inttypes.h>
#include <mpg123.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mpg123_handle, mpg123_delete)

enum {
    FRAME_HEADER_BYTES = 4,
    FEED_BYTES = 16384,
    MAX_FRAME_BYTES = 2881,
    DECODER_DELAY_FRAMES = 529
};

typedef struct mp3_reading {
    mpg123_handle *decoder;
    file_range file;
    audio_sink *sink;
    uint64_t next_frame_offset; /* 0 before the first */
    uint64_t stated_frames;     /* by a Xing or LAME tag; else 0 */
    uint64_t slack_frames;      /* by which a whole file may fall short of that */
} mp3_reading;

/* It is fed, and so never guesses a length from the file's size, which would cut a VBR file short.
 * The generic decoder gives the same samples on every processor. */
static mpg123_handle *open_decoder(void) {
    g_autoptr(mpg123_handle) decoder = mpg123_new("generic", NULL);
    long flags = MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2;
    if (!decoder || mpg123_param(decoder, MPG123_FLAGS, flags, 0) != MPG123_OK ||
        mpg123_open_feed(decoder) != MPG123_OK) {
        return NULL;
    }
    return g_steal_pointer(&decoder);
}

static file_range without_padding(file_range range) {
    for (uint8_t byte = 0; range_read_at(range, 0, &byte, 1) && byte == 0;) {
        range = range_part(range, 1, UINT64_MAX);
    }
    return range;
}

static bool starts_as_frame(file_range range) {
    uint8_t sync[2] = {0, 0xE0};
    return range_read(&range, sync, sizeof sync) > 0 && sync[0] == 0xFF && sync[1] >= 0xE0;
}

/* Files that were joined have tags between their frames. Anything else there was once sound. */
static bool check_frame_place(mp3_reading *reading, GError **error) {
    uint64_t offset = (uint64_t)mpg123_framepos(reading->decoder);
    uint64_t expected = reading->next_frame_offset;
    size_t body_bytes = 0;
    mpg123_framedata(reading->decoder, NULL, NULL, &body_bytes);
    reading->next_frame_offset = offset + FRAME_HEADER_BYTES + body_bytes;
    if (expected == 0 || offset == expected) {
        return true;
    }
    file_range gap = range_part(reading->file, expected, offset - expected);
    if (range_has_at(gap, 0, "TAG")) {
        gap = range_part(gap, 128, UINT64_MAX);
    }
    return range_before_tags(range_after_tags(gap)).bytes == 0 ||
           source_fail_damaged(error, "its audio breaks off at frame %" PRIu64,
                               reading->sink->frames);
}

/* Only a LAME tag is exact. Without its padding the decoder's delay is missing at the end, and
 * some writers of a Xing tag count the tag itself. */
static void note_stated_length(mp3_reading *reading) {
    off_t frames = mpg123_length(reading->decoder);
    long padding_frames = -1;
    mpg123_getstate(reading->decoder, MPG123_ENC_PADDING, &padding_frames, NULL);
    reading->stated_frames = frames > 0 ? (uint64_t)frames : 0;
    if (padding_frames < DECODER_DELAY_FRAMES) {
        reading->slack_frames = DECODER_DELAY_FRAMES + (uint64_t)mpg123_spf(reading->decoder);
    }
}

static bool take_frame(mp3_reading *reading, GError **error) {
    if (reading->next_frame_offset == 0) {
        note_stated_length(reading);
    }
    if (!check_frame_place(reading, error)) {
        return false;
    }
    long rate_hz = 0;
    int channels = 0;
    int encoding = 0;
    unsigned char *samples = NULL;
    size_t bytes = 0;
    if (mpg123_getformat(reading->decoder, &rate_hz, &channels, &encoding) != MPG123_OK ||
        encoding != MPG123_ENC_FLOAT_32 ||
        mpg123_framebyframe_decode(reading->decoder, NULL, &samples, &bytes) != MPG123_OK) {
        return source_fail_damaged(error, "%s", mpg123_strerror(reading->decoder));
    }
    channel_layout layout = {.channels = (uint32_t)channels};
    return audio_sink_begin(reading->sink, (uint32_t)rate_hz, &layout, error) &&
           (bytes == 0 ||
            audio_sink_write_interleaved(reading->sink, (const float *)(void *)samples,
                                         bytes / sizeof(float) / layout.channels, error));
}

static bool feed(mp3_reading *reading) {
    unsigned char bytes[FEED_BYTES];
    size_t count = range_read(&reading->file, bytes, sizeof bytes);
    return count > 0 && mpg123_feed(reading->decoder, bytes, count) == MPG123_OK;
}

static bool check_end(const mp3_reading *reading, GError **error) {
    uint64_t frames = reading->sink->frames;
    if (reading->next_frame_offset == 0) {
        return source_fail(error, "the file is truncated or damaged: it has no MP3 audio");
    }
    if (frames > 0 && frames == reading->stated_frames) {
        return true;
    }
    file_range rest = range_part(reading->file, reading->next_frame_offset, UINT64_MAX);
    if (range_after_tags(rest).bytes > MAX_FRAME_BYTES) {
        return source_fail_damaged(error, "its audio breaks off at frame %" PRIu64, frames);
    }
    if (frames + reading->slack_frames < reading->stated_frames) {
        return source_fail_truncated(error, "it has %" PRIu64 " of its %" PRIu64 " frames", frames,
                                     reading->stated_frames);
    }
    return !starts_as_frame(rest) ||
           source_fail_truncated(error, "its audio breaks off at frame %" PRIu64, frames);
}

bool read_mp3(file_range file, audio_sink *sink, source_notes *notes, GError **error) {
    g_autoptr(mpg123_handle) decoder = open_decoder();
    if (!decoder) {
        return source_fail(error, "libmpg123 cannot make a decoder for it");
    }
    mp3_reading reading = {
        .decoder = decoder, .file = without_padding(range_before_tags(file)), .sink = sink};
    for (;;) {
        int status = mpg123_framebyframe_next(decoder);
        if (status == MPG123_OK || status == MPG123_NEW_FORMAT) {
            if (!take_frame(&reading, error)) {
                return false;
            }
        } else if (status != MPG123_NEED_MORE || !feed(&reading)) {
            break;
        }
    }
    if (!starts_as_frame(range_part(reading.file, 0, 2))) {
        notes_warn(notes, "it begins with bytes that are not MP3 audio, which are not played");
    }
    return check_end(&reading, error);
}
