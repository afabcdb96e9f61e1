#include "source/entry.h"

#include "bank/bank.h"
#include "base/hash.h"
#include "source/file_range.h"

#include <errno.h>
#include <unistd.h>

enum {
    MAX_WARNING_BYTES = 4096
};

typedef struct entry_header {
    uint64_t checksum; /* of the rest of this */
    uint64_t tail_checksum;
    cache_key key;
    cache_key content;
    uint64_t data_bytes;
    uint32_t rate_hz;
    uint32_t channels;
    uint32_t frames;
    uint32_t loop_start;
    uint32_t loop_end;
    float gain;
    uint32_t setup_bytes;
    uint32_t warning_bytes;
} entry_header;

struct entry_writer {
    int fd;
    uint64_t data_bytes;
    XXH3_state_t *content;
    GByteArray *tail; /* so far, the table of pages */
    GByteArray *setup;
};

static uint64_t header_checksum(const entry_header *header) {
    return ear_checksum(&header->tail_checksum, sizeof *header - sizeof header->checksum);
}

entry_writer *entry_writer_new(int fd) {
    entry_writer *writer = g_new(entry_writer, 1);
    *writer = (entry_writer){fd, 0, XXH3_createState(), g_byte_array_new(), g_byte_array_new()};
    entry_writer_rewind(writer);
    return writer;
}

void entry_writer_free(entry_writer *writer) {
    XXH3_freeState(writer->content);
    g_byte_array_unref(writer->tail);
    g_byte_array_unref(writer->setup);
    g_free(writer);
}

void entry_writer_rewind(entry_writer *writer) {
    writer->data_bytes = 0;
    XXH3_128bits_reset(writer->content);
    g_byte_array_set_size(writer->tail, 0);
}

static bool write_at(int fd, uint64_t offset, const void *data, size_t bytes, GError **error) {
    for (size_t done = 0; done < bytes;) {
        ssize_t count = pwrite(fd, (const char *)data + done, bytes - done, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            g_set_error(error, SOURCE_ERROR, SOURCE_ERROR_STORAGE,
                        "its cooked audio cannot be stored: %s", g_strerror(errno));
            return false;
        }
    }
    return true;
}

static bool check_chunk_size(size_t bytes, GError **error) {
    return bytes <= EAR_MAX_CHUNK_BYTES ||
           source_fail_damaged(error, "its Vorbis packets are too large to be sound");
}

bool entry_writer_set_setup(entry_writer *writer, GBytes *setup, GError **error) {
    size_t bytes = g_bytes_get_size(setup);
    g_byte_array_set_size(writer->setup, 0);
    g_byte_array_append(writer->setup, g_bytes_get_data(setup, NULL), (guint)bytes);
    return check_chunk_size(bytes, error);
}

bool entry_writer_add_page(entry_writer *writer, const void *data, size_t bytes,
                           uint32_t skip_frames, GError **error) {
    ear_bank_chunk page = {.offset_bytes = writer->data_bytes,
                           .checksum = ear_checksum(data, bytes),
                           .bytes = (uint32_t)bytes,
                           .skip_frames = skip_frames};
    g_byte_array_append(writer->tail, (const uint8_t *)&page, sizeof page);
    XXH3_128bits_update(writer->content, data, bytes);
    writer->data_bytes += bytes;
    return check_chunk_size(bytes, error) &&
           write_at(writer->fd, sizeof(entry_header) + page.offset_bytes, data, bytes, error);
}

bool entry_writer_finish(entry_writer *writer, cache_key key, const cooked_media *facts,
                         GError **error) {
    GByteArray *tail = writer->tail;
    uint32_t warning_bytes = facts->warning ? (uint32_t)strlen(facts->warning) : 0;
    g_byte_array_append(tail, writer->setup->data, writer->setup->len);
    g_byte_array_append(tail, (const uint8_t *)facts->warning, warning_bytes);
    entry_header header = {.tail_checksum = ear_checksum(tail->data, tail->len),
                           .key = key,
                           .content = XXH3_128bits_digest(writer->content),
                           .data_bytes = writer->data_bytes,
                           .rate_hz = facts->rate_hz,
                           .channels = facts->channels,
                           .frames = facts->frames,
                           .loop_start = facts->loop_start,
                           .loop_end = facts->loop_end,
                           .gain = facts->gain,
                           .setup_bytes = writer->setup->len,
                           .warning_bytes = warning_bytes};
    header.checksum = header_checksum(&header);
    return write_at(writer->fd, sizeof header + header.data_bytes, tail->data, tail->len, error) &&
           write_at(writer->fd, 0, &header, sizeof header, error);
}

static file_range all_of(int fd) {
    return (file_range){.fd = fd, .bytes = INT64_MAX};
}

static bool read_header(int fd, cache_key key, entry_header *header) {
    return range_read_at(all_of(fd), 0, header, sizeof *header) &&
           header->checksum == header_checksum(header) && XXH128_isEqual(header->key, key) &&
           header->frames > 0 && header->frames <= EAR_MAX_FILE_FRAMES &&
           header->setup_bytes <= EAR_MAX_CHUNK_BYTES && header->warning_bytes <= MAX_WARNING_BYTES;
}

/* The pages, the setup and the warning stay in the block that they are read into. A setup owns it.
 */
bool entry_read(int fd, cache_key key, cooked_media *media) {
    entry_header header;
    if (!read_header(fd, key, &header)) {
        return false;
    }
    size_t table_bytes = ear_page_count(header.frames) * sizeof(ear_bank_chunk);
    size_t tail_bytes = table_bytes + header.setup_bytes + header.warning_bytes;
    void *block = g_malloc0(tail_bytes + 1);
    if (!range_read_at(all_of(fd), sizeof header + header.data_bytes, block, tail_bytes) ||
        ear_checksum(block, tail_bytes) != header.tail_checksum) {
        g_free(block);
        return false;
    }
    const char *setup = (const char *)block + table_bytes;
    *media = (cooked_media){
        .warning = header.warning_bytes > 0 ? setup + header.setup_bytes : NULL,
        .rate_hz = header.rate_hz,
        .channels = header.channels,
        .frames = header.frames,
        .loop_start = header.loop_start,
        .loop_end = header.loop_end,
        .gain = header.gain,
        .setup = header.setup_bytes > 0
                     ? g_bytes_new_with_free_func(setup, header.setup_bytes, g_free, block)
                     : NULL,
        .pages = block,
        .data_bytes = header.data_bytes,
        .content_key = {header.content.low64, header.content.high64}};
    return true;
}

void entry_clear(cooked_media *media) {
    if (media->setup) {
        g_bytes_unref(media->setup);
    } else {
        g_free((void *)media->pages);
    }
    *media = (cooked_media){0};
}

bool entry_read_page(int fd, const ear_bank_chunk *page, GByteArray *to) {
    g_byte_array_set_size(to, MIN(page->bytes, EAR_MAX_CHUNK_BYTES));
    return range_read_at(all_of(fd), sizeof(entry_header) + page->offset_bytes, to->data,
                         to->len) &&
           ear_checksum(to->data, to->len) == page->checksum;
}
