#include "bank/bank.h"

#include "bank/validate.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

static ear_result read_header(const ear_reader *reader, ear_bank_header *header) {
    if (!reader->read(reader->user, 0, header->magic, sizeof header->magic)) {
        return EAR_ERROR_READ;
    }
    if (memcmp(header->magic, EAR_BANK_MAGIC, sizeof header->magic) != 0) {
        return EAR_ERROR_NOT_A_BANK;
    }
    if (!reader->read(reader->user, 0, header, sizeof *header)) {
        return EAR_ERROR_DAMAGED;
    }
    if (header->version > EAR_BANK_VERSION) {
        return EAR_ERROR_VERSION;
    }
    if (header->version == 0 || header->table_bytes < sizeof *header ||
        header->table_bytes > EAR_MAX_TABLE_BYTES || header->media_bytes > INT64_MAX / 2) {
        return EAR_ERROR_DAMAGED;
    }
    /* A bank that was cut short is refused now, and not in the middle of a level. */
    char last = 0;
    uint64_t last_offset = header->table_bytes + header->media_bytes - 1;
    return reader->read(reader->user, last_offset, &last, 1) ? EAR_OK : EAR_ERROR_DAMAGED;
}

/* Each table begins where the last one ended, so none can overlap another. */
static const void *view(const ear_bank_header *header, ear_bank_table table, size_t record_bytes,
                        uint64_t *end_bytes, bool *fits) {
    *fits = *fits && table.offset_bytes == *end_bytes;
    *end_bytes += ((uint64_t)table.count * record_bytes + 7) / 8 * 8;
    *fits = *fits && *end_bytes <= header->table_bytes;
    return *fits ? (const char *)header + table.offset_bytes : NULL;
}

static ear_result read_tables(ear_bank *bank, ear_bank_header *image, uint32_t table_bytes,
                              const ear_reader *reader) {
    if (!reader->read(reader->user, 0, image, table_bytes)) {
        return EAR_ERROR_READ;
    }
    size_t skipped = offsetof(ear_bank_header, version);
    bool fits = image->table_bytes == table_bytes &&
                image->checksum == ear_checksum((char *)image + skipped, table_bytes - skipped);
    uint64_t end_bytes = sizeof *image;
#define EAR_MAKE_VIEW(name, type)                                                                  \
    bank->name = view(image, image->name, sizeof(type), &end_bytes, &fits);
    EAR_BANK_TABLES(EAR_MAKE_VIEW)
#undef EAR_MAKE_VIEW
    return fits && end_bytes == table_bytes ? EAR_OK : EAR_ERROR_DAMAGED;
}

ear_result ear_bank_open(ear_bank *bank, const ear_reader *reader, const ear_allocator *allocator) {
    *bank = (ear_bank){0};
    ear_bank_header header;
    ear_result result = read_header(reader, &header);
    if (result != EAR_OK) {
        return result;
    }
    ear_bank_header *image = allocator->allocate(allocator->user, header.table_bytes);
    if (!image) {
        return EAR_ERROR_MEMORY;
    }
    bank->header = image;
    result = read_tables(bank, image, header.table_bytes, reader);
    if (result == EAR_OK) {
        result = ear_bank_validate(bank, allocator);
    }
    if (result != EAR_OK) {
        ear_bank_close(bank, allocator);
    }
    return result;
}

void ear_bank_close(ear_bank *bank, const ear_allocator *allocator) {
    ear_free(allocator, (void *)bank->header);
    *bank = (ear_bank){0};
}

uint32_t ear_bank_find(const ear_bank *bank, uint32_t scope, ear_id id) {
    uint32_t low = 0;
    uint32_t high = bank->header->names.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const ear_bank_name *name = &bank->names[middle];
        if (name->scope == scope && name->id == id) {
            return name->index;
        }
        if (name->scope < scope || (name->scope == scope && name->id < id)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return EAR_NONE;
}

uint32_t ear_bank_find_file(const ear_bank *bank, const char *path) {
    uint32_t low = 0;
    uint32_t high = bank->header->files.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(ear_bank_text(bank, bank->files[middle].path), path);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return EAR_NONE;
}

const char *ear_bank_value_name(const ear_bank *bank, uint32_t value) {
    const char *name = ear_bank_text(bank, bank->values[value].name);
    const char *equals = strchr(name, '=');
    return equals ? equals + 1 : name;
}

uint64_t ear_bank_resident_bytes(const ear_bank *bank, uint32_t file) {
    const ear_bank_file *record = &bank->files[file];
    const ear_bank_head *last = &bank->heads[record->heads.first + record->heads.count - 1];
    return ((uint64_t)last->frames_before + last->frames) * record->channels * sizeof(int16_t);
}
