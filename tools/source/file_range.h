/* A run of bytes in an open file. Ranges are values: each has its own position, and none owns the
 * file. Files are read rather than mapped, because an editor may shorten one during a build. */
#ifndef EAR_TOOLS_SOURCE_FILE_RANGE_H
#define EAR_TOOLS_SOURCE_FILE_RANGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct file_range {
    int fd;
    uint64_t first_byte; /* in the file. Every other offset counts from here */
    uint64_t bytes;
    uint64_t position;
} file_range;

/* As much of the part as lies within the range. */
file_range range_part(file_range range, uint64_t offset, uint64_t bytes);

/* False unless all of the bytes were there. */
bool range_read_at(file_range range, uint64_t offset, void *to, size_t bytes);
bool range_has_at(file_range range, uint64_t offset, const char *text);

/* Like fread, and like fseek but true on success. */
size_t range_read(file_range *range, void *to, size_t bytes);
bool range_seek(file_range *range, int64_t offset, int whence);

/* The range less the ID3, APE and Lyrics3 tags that taggers put around any kind of audio. */
file_range range_after_tags(file_range range);
file_range range_before_tags(file_range range);

static inline uint64_t unpack_number(const uint8_t *from, size_t bytes, bool big_endian) {
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; i++) {
        number = number << 8 | from[big_endian ? i : bytes - 1 - i];
    }
    return number;
}

#endif
