#include "source/chunks.h"

#include <inttypes.h>

enum {
    FILE_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    ID_BYTES = 4,
    MAX_COPIED_BYTES = 8192,
    MAX_PADDING_BYTES = 4096
};

uint64_t chunk_number(const chunk_list *list, file_range body, uint64_t offset, size_t bytes) {
    uint8_t packed[sizeof(uint64_t)];
    return range_read_at(body, offset, packed, bytes)
               ? unpack_number(packed, bytes, list->big_endian)
               : 0;
}

static const file_chunk *chunk_named(const chunk_list *list, const char *id) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->chunks[i].id, id) == 0) {
            return &list->chunks[i];
        }
    }
    return NULL;
}

file_range chunks_find(const chunk_list *list, const char *id) {
    const file_chunk *chunk = chunk_named(list, id);
    return chunk ? chunk->body : (file_range){.fd = -1};
}

/* Reads the start of a chunk, if that is what the bytes look like. Its body may be cut short. */
static bool read_chunk(const chunk_list *list, file_range file, uint64_t offset, file_chunk *chunk,
                       uint64_t *stated_bytes) {
    uint8_t header[CHUNK_HEADER_BYTES];
    if (!range_read_at(file, offset, header, sizeof header)) {
        return false;
    }
    *stated_bytes = unpack_number(header + ID_BYTES, 4, list->big_endian);
    *chunk = (file_chunk){.body = range_part(file, offset + sizeof header, *stated_bytes)};
    memcpy(chunk->id, header, ID_BYTES);
    for (size_t i = 0; i < ID_BYTES; i++) {
        if (!g_ascii_isprint(chunk->id[i])) {
            return false;
        }
    }
    return true;
}

static bool is_whole_chunk(const chunk_list *list, file_range file, uint64_t offset) {
    file_chunk chunk;
    uint64_t stated_bytes = 0;
    return read_chunk(list, file, offset, &chunk, &stated_bytes) &&
           chunk.body.bytes == stated_bytes;
}

/* A chunk of odd size should be followed by a pad byte, which some writers leave out. */
static uint64_t offset_after(const chunk_list *list, file_range file, file_range body) {
    uint64_t end = body.first_byte - file.first_byte + body.bytes;
    bool is_padded = body.bytes % 2 == 1 &&
                     (is_whole_chunk(list, file, end + 1) || !is_whole_chunk(list, file, end));
    return is_padded ? end + 1 : end;
}

/* What tools write to a pipe in place of a size, some of them rounded down to whole frames. */
static bool is_placeholder(uint64_t bytes) {
    static const uint64_t marks[] = {0x7F000000, 0x7FFFF000, 0x7FFFFFFF, 0xFFFFFFFF};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (bytes + MAX_PADDING_BYTES > marks[i] && bytes < marks[i] + MAX_PADDING_BYTES) {
            return true;
        }
    }
    return false;
}

static bool size_audio(chunk_list *list, file_range file, uint64_t body_offset,
                       uint64_t stated_bytes, file_range *body, GError **error) {
    file_range rest = range_part(file, body_offset, UINT64_MAX);
    if (list->long_audio_bytes > 0 && list->long_audio_bytes < INT64_MAX) {
        stated_bytes = list->long_audio_bytes;
    } else if (stated_bytes <= list->audio_header_bytes) {
        list->was_streamed = !is_whole_chunk(list, rest, stated_bytes);
    } else {
        list->was_streamed =
            is_placeholder(stated_bytes) && !is_whole_chunk(list, rest, stated_bytes);
    }
    *body = list->was_streamed ? range_before_tags(rest) : range_part(rest, 0, stated_bytes);
    return list->was_streamed || body->bytes == stated_bytes ||
           source_fail_truncated(error, "it has %" PRIu64 " of its %" PRIu64 " bytes of audio",
                                 body->bytes, stated_bytes);
}

/* A recorder that crashes leaves audio past the size that it last wrote. */
static void warn_of_leftovers(file_range leftovers, source_notes *notes) {
    uint64_t bytes = range_before_tags(range_after_tags(leftovers)).bytes;
    if (bytes > MAX_PADDING_BYTES) {
        notes_warn(notes, "its last %" PRIu64 " bytes belong to no chunk, and are not played",
                   bytes);
    }
}

/* The audio is whole, but a loop may have followed. Mere junk lies outside the file's stated size.
 */
static void warn_if_cut(const chunk_list *list, file_range file, const char *id,
                        source_notes *notes) {
    if (chunk_number(list, file, ID_BYTES, 4) > file.bytes) {
        notes_warn(notes, "the file is truncated after its audio, within its `%s` chunk", id);
    }
}

static bool is_of_use(const char *id) {
    static const char *const ids[CHUNK_KINDS + 1] = {"fmt ", "fact", "data", "smpl", "COMM",
                                                     "CHAN", "SSND", "INST", "MARK", NULL};
    return g_strv_contains(ids, id);
}

bool chunks_read(chunk_list *list, file_range file, source_notes *notes, GError **error) {
    uint64_t offset = FILE_HEADER_BYTES;
    file_chunk chunk;
    for (uint64_t stated_bytes = 0; read_chunk(list, file, offset, &chunk, &stated_bytes);
         offset = offset_after(list, file, chunk.body)) {
        bool is_new = is_of_use(chunk.id) && !chunk_named(list, chunk.id);
        if (is_new && strcmp(chunk.id, list->audio_id) == 0) {
            if (!size_audio(list, file, offset + CHUNK_HEADER_BYTES, stated_bytes, &chunk.body,
                            error)) {
                return false;
            }
        } else if (chunk.body.bytes < stated_bytes) {
            if (is_new) {
                return source_fail_truncated(error, "it ends within its `%s` chunk", chunk.id);
            }
            warn_if_cut(list, file, chunk.id, notes);
            break;
        }
        if (is_new) {
            list->chunks[list->count++] = chunk;
        }
    }
    if (!chunk_named(list, list->audio_id)) {
        return source_fail(error, "the file is truncated or damaged: it has no `%s` chunk",
                           list->audio_id);
    }
    warn_of_leftovers(range_part(file, offset, UINT64_MAX), notes);
    return true;
}

void chunk_append_number(const chunk_list *list, GByteArray *to, uint64_t number, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        uint8_t byte = (uint8_t)(number >> 8 * (list->big_endian ? bytes - 1 - i : i));
        g_byte_array_append(to, &byte, 1);
    }
}

void chunk_append_start(const chunk_list *list, GByteArray *to, const char *id, uint64_t bytes) {
    g_byte_array_append(to, (const uint8_t *)id, ID_BYTES);
    chunk_append_number(list, to, MIN(bytes, UINT32_MAX), 4);
}

void chunk_append_copy(const chunk_list *list, GByteArray *to, const char *id) {
    file_range body = chunks_find(list, id);
    uint8_t bytes[MAX_COPIED_BYTES] = {0};
    size_t count = range_read(&body, bytes, sizeof bytes);
    count += count % 2;
    if (count > 0) {
        chunk_append_start(list, to, id, count);
        g_byte_array_append(to, bytes, (guint)count);
    }
}
