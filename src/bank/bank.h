/* A bank's tables in memory. They never change, so any thread may read them. */
#ifndef EAR_BANK_BANK_H
#define EAR_BANK_BANK_H

#include "bank/layout.h"

#include <earshot/engine.h>

typedef struct ear_bank {
    const ear_bank_header *header; /* holds each table's count */
#define EAR_DECLARE_VIEW(name, type) const type *name;
    EAR_BANK_TABLES(EAR_DECLARE_VIEW)
#undef EAR_DECLARE_VIEW
    uint32_t depth; /* of its deepest tree */
} ear_bank;

/* Reads and validates the tables, and no media. After EAR_OK every index in them can be trusted. */
ear_result ear_bank_open(ear_bank *bank, const ear_reader *reader, const ear_allocator *allocator);
void ear_bank_close(ear_bank *bank, const ear_allocator *allocator);

/* These give an index, or EAR_NONE. */
uint32_t ear_bank_find(const ear_bank *bank, uint32_t scope, ear_id id);
uint32_t ear_bank_find_file(const ear_bank *bank, const char *path);

static inline uint32_t ear_bank_find_value(const ear_bank *bank, uint32_t owner, ear_id id) {
    return ear_bank_find(bank, EAR_SCOPE_VALUES + owner, id);
}

static inline const char *ear_bank_text(const ear_bank *bank, uint32_t offset) {
    return bank->text + offset;
}

/* The part after SWITCH=. */
const char *ear_bank_value_name(const ear_bank *bank, uint32_t value);

static inline uint32_t ear_page_count(uint32_t frames) {
    return (frames + EAR_PAGE_FRAMES - 1) / EAR_PAGE_FRAMES;
}

/* What the file takes while it is resident: all of it, or a stream's heads. */
uint64_t ear_bank_resident_bytes(const ear_bank *bank, uint32_t file);

#endif
