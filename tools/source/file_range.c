#include "source/file_range.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

enum {
    ID3V1_BYTES = 128,
    ID3V2_HEADER_BYTES = 10,
    APE_FOOTER_BYTES = 32,
    LYRICS_DIGITS = 6,
    LYRICS_FOOTER_BYTES = 15
};

file_range range_part(file_range range, uint64_t offset, uint64_t bytes) {
    offset = MIN(offset, range.bytes);
    return (file_range){.fd = range.fd,
                        .first_byte = range.first_byte + offset,
                        .bytes = MIN(bytes, range.bytes - offset)};
}

size_t range_read(file_range *range, void *to, size_t bytes) {
    file_range part = range_part(*range, range->position, bytes);
    size_t done = 0;
    while (done < part.bytes) {
        ssize_t got = pread(part.fd, (char *)to + done, (size_t)part.bytes - done,
                            (off_t)(part.first_byte + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            break;
        }
    }
    range->position += done;
    return done;
}

bool range_read_at(file_range range, uint64_t offset, void *to, size_t bytes) {
    range.position = offset;
    return range_read(&range, to, bytes) == bytes;
}

bool range_has_at(file_range range, uint64_t offset, const char *text) {
    char found[64];
    size_t bytes = strlen(text);
    return bytes <= sizeof found && range_read_at(range, offset, found, bytes) &&
           memcmp(found, text, bytes) == 0;
}

bool range_seek(file_range *range, int64_t offset, int whence) {
    uint64_t origin = whence == SEEK_END ? range->bytes : range->position;
    uint64_t position = (whence == SEEK_SET ? 0 : origin) + (uint64_t)offset;
    if (position > INT64_MAX) {
        return false;
    }
    range->position = position;
    return true;
}

/* The whole length of the ID3v2 tag whose header or footer is at `offset`, or 0. */
static uint64_t id3v2_bytes(file_range range, uint64_t offset, const char *mark) {
    uint8_t header[ID3V2_HEADER_BYTES];
    if (!range_read_at(range, offset, header, sizeof header) || memcmp(header, mark, 3) != 0 ||
        header[3] > 4) {
        return 0;
    }
    uint64_t bytes = 0;
    for (size_t i = 6; i < sizeof header; i++) {
        bytes = bytes << 7 | (header[i] & 0x7FU);
    }
    bool has_footer = header[3] == 4 && (header[5] & 0x10U);
    return bytes + sizeof header + (has_footer ? sizeof header : 0);
}

static uint64_t ape_bytes(file_range range, uint64_t offset) {
    uint8_t footer[APE_FOOTER_BYTES];
    if (!range_read_at(range, offset, footer, sizeof footer) ||
        memcmp(footer, "APETAGEX", 8) != 0) {
        return 0;
    }
    bool has_header = footer[23] & 0x80U;
    return unpack_number(footer + 12, 4, false) + (has_header ? sizeof footer : 0);
}

static uint64_t lyrics_bytes(file_range range, uint64_t offset) {
    char digits[LYRICS_DIGITS + 1] = {0};
    if (!range_has_at(range, offset + LYRICS_DIGITS, "LYRICS200") ||
        !range_read_at(range, offset, digits, LYRICS_DIGITS)) {
        return 0;
    }
    return g_ascii_strtoull(digits, NULL, 10) + LYRICS_FOOTER_BYTES;
}

file_range range_after_tags(file_range range) {
    for (;;) {
        uint64_t bytes = MAX(id3v2_bytes(range, 0, "ID3"), ape_bytes(range, 0));
        if (bytes == 0) {
            return range;
        }
        range = range_part(range, bytes, UINT64_MAX);
    }
}

/* In a range too short for a footer, its offset wraps to one at which nothing can be read. */
static uint64_t last_tag_bytes(file_range range) {
    uint64_t bytes = ape_bytes(range, range.bytes - APE_FOOTER_BYTES);
    if (bytes == 0) {
        bytes = lyrics_bytes(range, range.bytes - LYRICS_FOOTER_BYTES);
    }
    if (bytes == 0) {
        bytes = id3v2_bytes(range, range.bytes - ID3V2_HEADER_BYTES, "3DI");
    }
    if (bytes == 0 && range_has_at(range, range.bytes - ID3V1_BYTES, "TAG")) {
        bytes = ID3V1_BYTES;
    }
    return bytes;
}

file_range range_before_tags(file_range range) {
    for (;;) {
        uint64_t bytes = last_tag_bytes(range);
        if (bytes == 0 || bytes > range.bytes) {
            return range;
        }
        range.bytes -= bytes;
    }
}
