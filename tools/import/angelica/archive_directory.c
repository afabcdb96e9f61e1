#include "import/angelica/archive_directory.h"

#include "source/failure.h"
#include "source/file_range.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#define VERSION 0x20002U
#define ENCRYPTED_FLAG 0x80000000U
#define USUAL_KEY_1 0xA8937462U
#define USUAL_KEY_2 0x59374231U

#define HEAD_BYTES 12
#define FOOT_BYTES 280
#define LENGTHS_BYTES 8
#define SHORT_RECORD_BYTES 272
#define RECORD_BYTES 276
#define MIN_PACKED_RECORD_BYTES 8
#define MAX_PACKED_RECORD_BYTES 320
#define SLACK_BYTES 65536 /* for padding between the directory and the foot */
#define MAX_MEMBERS 1000000

static uint32_t u32_at(const uint8_t *bytes) {
    return (uint32_t)unpack_number(bytes, 4, false);
}

/* The length of the record of the entry at `position`, or 0 if these keys show no entry there. */
static size_t record_length(const archive_directory *directory, size_t position) {
    if (position + LENGTHS_BYTES > directory->tail_bytes) {
        return 0;
    }
    const uint8_t *entry = directory->tail + position;
    uint32_t length = u32_at(entry) ^ directory->keys[0];
    bool is_entry = length == (u32_at(entry + 4) ^ directory->keys[0] ^ directory->keys[1]) &&
                    length >= MIN_PACKED_RECORD_BYTES && length <= MAX_PACKED_RECORD_BYTES &&
                    position + LENGTHS_BYTES + length <= directory->tail_bytes;
    return is_entry ? length : 0;
}

entry_result directory_next(archive_directory *directory, member_record *record) {
    size_t length = record_length(directory, directory->position);
    if (length == 0) {
        return ENTRY_LOST;
    }
    const uint8_t *bytes = directory->tail + directory->position + LENGTHS_BYTES;
    directory->position += LENGTHS_BYTES + length;
    uint8_t unpacked[RECORD_BYTES];
    if (length != RECORD_BYTES && length != SHORT_RECORD_BYTES) {
        uLongf unpacked_bytes = sizeof unpacked;
        if (uncompress(unpacked, &unpacked_bytes, bytes, length) != Z_OK ||
            unpacked_bytes < SHORT_RECORD_BYTES) {
            return ENTRY_DAMAGED;
        }
        bytes = unpacked;
    }
    const uint8_t *numbers = bytes + MEMBER_NAME_BYTES;
    *record = (member_record){.place = {u32_at(numbers), u32_at(numbers + 4), u32_at(numbers + 8)}};
    memcpy(record->name, bytes, MEMBER_NAME_BYTES);
    return ENTRY_READ;
}

static bool fills_tail_exactly(const archive_directory *directory) {
    size_t position = directory->position;
    for (uint32_t i = 0; i < directory->count; i++) {
        size_t length = record_length(directory, position);
        if (length == 0) {
            return false;
        }
        position += LENGTHS_BYTES + length;
    }
    return position == directory->tail_bytes;
}

/* Supposing where the directory starts gives both keys. They are right if the stated number of
 * entries then ends at the foot, to the byte. */
static bool recover_keys(archive_directory *directory, uint32_t masked_offset) {
    for (size_t start = 0; start + LENGTHS_BYTES <= directory->tail_bytes; start++) {
        directory->position = start;
        directory->keys[0] = masked_offset ^ (uint32_t)(directory->tail_offset + start);
        directory->keys[1] = u32_at(directory->tail + start) ^ u32_at(directory->tail + start + 4);
        archive_directory trial = *directory;
        member_record first;
        if (fills_tail_exactly(directory) && directory_next(&trial, &first) == ENTRY_READ) {
            return true;
        }
    }
    return false;
}

static bool try_usual_keys(archive_directory *directory, uint32_t masked_offset) {
    uint32_t offset = masked_offset ^ USUAL_KEY_1;
    directory->keys[0] = USUAL_KEY_1;
    directory->keys[1] = USUAL_KEY_2;
    directory->position = (size_t)(offset - directory->tail_offset);
    return offset >= directory->tail_offset && record_length(directory, directory->position) > 0;
}

static bool read_foot(const archive_parts *parts, uint8_t *foot, uint64_t *foot_offset,
                      GError **error) {
    uint8_t head[HEAD_BYTES];
    if (!archive_parts_read(parts, 0, head, sizeof head)) {
        return source_fail(error, "it is too short to be an archive");
    }
    if (memcmp(head, "version http", sizeof head) == 0) {
        return source_fail(error, "it is a Git LFS pointer, not the archive; run `git lfs pull`");
    }
    uint32_t end = u32_at(head + 4);
    if (end < HEAD_BYTES + FOOT_BYTES) {
        return source_fail(error, "it is not a .pck archive");
    }
    *foot_offset = end - FOOT_BYTES;
    if (!archive_parts_read(parts, *foot_offset, foot, FOOT_BYTES)) {
        return source_fail(error,
                           "it has %" PRIu64 " bytes and claims %u: it is truncated, lacks its "
                           ".pkx, or is not a .pck archive",
                           parts->bytes, end);
    }
    uint32_t version = u32_at(foot + FOOT_BYTES - 4);
    if (version != VERSION) {
        return source_fail(error, "it is not a .pck archive of version 0x%X, but says 0x%X",
                           VERSION, version);
    }
    return !(u32_at(foot + 12) & ENCRYPTED_FLAG) || source_fail(error, "it is encrypted");
}

bool directory_open(archive_directory *directory, const archive_parts *parts, GError **error) {
    uint8_t foot[FOOT_BYTES];
    uint64_t foot_offset = 0;
    if (!read_foot(parts, foot, &foot_offset, error)) {
        return false;
    }
    uint64_t count = u32_at(foot + FOOT_BYTES - 8);
    uint64_t room = foot_offset - HEAD_BYTES;
    if (count > MAX_MEMBERS) {
        return source_fail(error, "it claims %" PRIu64 " members, and the most is 1,000,000",
                           count);
    }
    if (count * (LENGTHS_BYTES + MIN_PACKED_RECORD_BYTES) > room) {
        return source_fail_damaged(error, "it claims %" PRIu64 " members", count);
    }
    uint32_t masked_offset = u32_at(foot + 8);
    directory->count = (uint32_t)count;
    directory->tail_bytes =
        (size_t)MIN(count * (LENGTHS_BYTES + MAX_PACKED_RECORD_BYTES) + SLACK_BYTES, room);
    directory->tail_offset = foot_offset - directory->tail_bytes;
    directory->tail = g_malloc(directory->tail_bytes);
    if (!archive_parts_read(parts, directory->tail_offset, directory->tail,
                            directory->tail_bytes)) {
        return source_fail(error, "its directory cannot be read");
    }
    return count == 0 || try_usual_keys(directory, masked_offset) ||
           recover_keys(directory, masked_offset) ||
           source_fail_damaged(error, "no keys make sense of its directory");
}

void directory_clear(archive_directory *directory) {
    g_free(directory->tail);
}
