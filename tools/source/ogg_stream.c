#include "source/ogg_stream.h"

#include <inttypes.h>

enum {
    READ_BYTES = 16384,
    VORBIS_CHANNELS_OFFSET = 11
};

typedef struct ogg_reading {
    file_range file;
    ogg_sync_state sync;
    uint64_t offset;      /* of what libogg has yet to look at */
    uint64_t whole_bytes; /* to the end of the last good page */
    bool has_audio;
    bool is_in_link;
    bool has_skipped; /* bytes that are no page, since the last page of audio */
    int serial;
    long next_page_number;
} ogg_reading;

static bool body_starts_with(const ogg_page *page, const char *text) {
    size_t bytes = strlen(text);
    return (size_t)page->body_len >= bytes && memcmp(page->body, text, bytes) == 0;
}

static ogg_codec codec_begun_by(const ogg_page *page) {
    static const char *const signatures[] = {
        [OGG_VORBIS] = "\001vorbis", [OGG_OPUS] = "OpusHead", [OGG_FLAC] = "\177FLAC"};
    for (ogg_codec codec = OGG_VORBIS; ogg_page_bos(page) && codec <= OGG_FLAC; codec++) {
        if (body_starts_with(page, signatures[codec])) {
            return codec;
        }
    }
    return OGG_OTHER;
}

/* libogg steps over whatever fails its CRC. */
static bool next_page(ogg_reading *reading, ogg_page *page) {
    for (;;) {
        long bytes = ogg_sync_pageseek(&reading->sync, page);
        reading->offset += (uint64_t)labs(bytes);
        if (bytes > 0) {
            return true;
        }
        if (bytes < 0) {
            reading->has_skipped = true;
            continue;
        }
        char *buffer = ogg_sync_buffer(&reading->sync, READ_BYTES);
        size_t count = buffer ? range_read(&reading->file, buffer, READ_BYTES) : 0;
        if (count == 0) {
            return false;
        }
        ogg_sync_wrote(&reading->sync, (long)count);
    }
}

static bool fail_at_hole(const ogg_reading *reading, GError **error) {
    return source_fail_damaged(error, "an Ogg page is corrupt or missing near byte %" PRIu64,
                               reading->file.first_byte + reading->whole_bytes);
}

static bool check_end(const ogg_reading *reading, GError **error) {
    file_range rest = range_part(reading->file, reading->whole_bytes, UINT64_MAX);
    if (reading->has_skipped && (reading->is_in_link || range_has_at(rest, 0, "OggS"))) {
        return fail_at_hole(reading, error);
    }
    if (reading->is_in_link || range_has_at(rest, 0, "OggS")) {
        return source_fail_truncated(error, "its Ogg stream breaks off at byte %" PRIu64,
                                     reading->file.first_byte + reading->file.bytes);
    }
    return reading->has_audio || source_fail(error, "it is Ogg, but has no Vorbis, Opus or FLAC");
}

/* Between links there may be more pages of other streams, but none that needs a lost start. */
static bool is_stray(const ogg_reading *reading, const ogg_page *page) {
    if (reading->is_in_link || ogg_page_bos(page)) {
        return false;
    }
    return reading->has_skipped ||
           (ogg_page_serialno(page) == reading->serial && page->body_len > 0);
}

static bool read_all(ogg_reading *reading, ogg_page_taker take, void *user, GError **error) {
    for (ogg_page page; next_page(reading, &page); reading->whole_bytes = reading->offset) {
        if (codec_begun_by(&page) != OGG_OTHER && !reading->is_in_link) {
            reading->has_audio = reading->is_in_link = true;
            reading->serial = ogg_page_serialno(&page);
            reading->next_page_number = ogg_page_pageno(&page);
        }
        if (is_stray(reading, &page)) {
            return fail_at_hole(reading, error);
        }
        if (!reading->is_in_link || ogg_page_serialno(&page) != reading->serial) {
            continue;
        }
        if (ogg_page_pageno(&page) != reading->next_page_number++) {
            return fail_at_hole(reading, error);
        }
        reading->has_skipped = false;
        reading->is_in_link = !ogg_page_eos(&page);
        if (!take(user, &page, error)) {
            return false;
        }
    }
    return check_end(reading, error);
}

bool ogg_read_pages(file_range file, ogg_page_taker take, void *user, GError **error) {
    ogg_reading reading = {.file = file};
    ogg_sync_init(&reading.sync);
    bool ok = read_all(&reading, take, user, error);
    ogg_sync_clear(&reading.sync);
    return ok;
}

static bool survey_page(void *user, ogg_page *page, GError **error) {
    ogg_survey *survey = user;
    ogg_codec codec = codec_begun_by(page);
    if (codec == OGG_OTHER) {
        return true;
    }
    if (survey->links++ > 0 && (codec != survey->codec || codec == OGG_FLAC)) {
        return source_fail(error,
                           "it is a chain of Ogg streams that are not all Vorbis or all Opus");
    }
    survey->codec = codec;
    if (page->body_len > VORBIS_CHANNELS_OFFSET) {
        survey->vorbis_channels = page->body[VORBIS_CHANNELS_OFFSET];
    }
    return true;
}

bool ogg_check(file_range file, ogg_survey *survey, GError **error) {
    *survey = (ogg_survey){0};
    return ogg_read_pages(file, survey_page, survey, error);
}
