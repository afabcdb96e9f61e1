#include "engine/save/format.h"

#include "base/hash.h"

#include <string.h>

enum {
    WORD_BYTES = 8,
    HALF_BYTES = 4,
    CHECKSUM_AT = 8,
    VERSION_AT = 16,
    PARTS_AT = 20
};

static const uint8_t WORD_COUNTS[EAR_SAVED_TYPE_END] = {
    [EAR_SAVED_VOLUME] = 2,   [EAR_SAVED_MONO] = 0,   [EAR_SAVED_LANGUAGE] = 1,
    [EAR_SAVED_OFFSETS] = 4,  [EAR_SAVED_SWITCH] = 2, [EAR_SAVED_PARAMETER] = 2,
    [EAR_SAVED_SNAPSHOT] = 1, [EAR_SAVED_CASE] = 1,   [EAR_SAVED_CHILD] = 2,
    [EAR_SAVED_ROUND] = 1,    [EAR_SAVED_MUSIC] = 3,
};

uint64_t ear_word_of_number(double number) {
    uint64_t word = 0;
    memcpy(&word, &number, sizeof word);
    return word;
}

double ear_number_of_word(uint64_t word) {
    double number = 0;
    memcpy(&number, &word, sizeof number);
    return number;
}

static void put(unsigned char *at, uint64_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        at[i] = (unsigned char)(value >> (8 * i));
    }
}

static uint64_t get(const unsigned char *at, size_t bytes) {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes; i++) {
        value |= (uint64_t)at[i] << (8 * i);
    }
    return value;
}

void ear_save_write(ear_save_writer *writer, ear_save_entry entry) {
    unsigned char *at = writer->bytes + writer->length;
    size_t words = WORD_COUNTS[entry.type];
    put(at, entry.type, HALF_BYTES);
    put(at + HALF_BYTES, words * WORD_BYTES, HALF_BYTES);
    for (size_t i = 0; i < words; i++) {
        put(at + (i + 1) * WORD_BYTES, entry.words[i], WORD_BYTES);
    }
    writer->length += (words + 1) * WORD_BYTES;
}

void ear_save_seal(ear_save_writer *writer, ear_save_parts parts) {
    unsigned char *bytes = writer->bytes;
    put(bytes, get((const unsigned char *)EAR_SAVE_MAGIC, WORD_BYTES), WORD_BYTES);
    put(bytes + VERSION_AT, EAR_SAVE_VERSION, HALF_BYTES);
    put(bytes + PARTS_AT, parts, HALF_BYTES);
    put(bytes + CHECKSUM_AT, ear_checksum(bytes + VERSION_AT, writer->length - VERSION_AT),
        WORD_BYTES);
}

ear_result ear_save_open(ear_save_reader *reader, const void *save, size_t bytes) {
    const unsigned char *start = save;
    if (bytes < EAR_SAVE_HEADER_BYTES || memcmp(start, EAR_SAVE_MAGIC, WORD_BYTES) != 0 ||
        get(start + CHECKSUM_AT, WORD_BYTES) !=
            ear_checksum(start + VERSION_AT, bytes - VERSION_AT)) {
        return EAR_ERROR_DAMAGED;
    }
    *reader = (ear_save_reader){.next = start + EAR_SAVE_HEADER_BYTES,
                                .left = bytes - EAR_SAVE_HEADER_BYTES,
                                .parts = (uint32_t)get(start + PARTS_AT, HALF_BYTES)};
    return get(start + VERSION_AT, HALF_BYTES) > EAR_SAVE_VERSION ? EAR_ERROR_VERSION : EAR_OK;
}

bool ear_save_read(ear_save_reader *reader, ear_save_entry *entry) {
    while (reader->left >= WORD_BYTES) {
        const unsigned char *at = reader->next;
        uint64_t type = get(at, HALF_BYTES);
        size_t body_bytes = (size_t)get(at + HALF_BYTES, HALF_BYTES);
        bool is_known = type >= EAR_SAVED_VOLUME && type < EAR_SAVED_TYPE_END;
        size_t words = is_known ? WORD_COUNTS[type] : 0;
        if (body_bytes > reader->left - WORD_BYTES || body_bytes < words * WORD_BYTES) {
            break;
        }
        reader->next += WORD_BYTES + body_bytes;
        reader->left -= WORD_BYTES + body_bytes;
        if (is_known) {
            *entry = (ear_save_entry){.type = (ear_save_entry_type)type};
            for (size_t i = 0; i < words; i++) {
                entry->words[i] = get(at + (i + 1) * WORD_BYTES, WORD_BYTES);
            }
            return true;
        }
    }
    reader->is_damaged = reader->left > 0;
    return false;
}
