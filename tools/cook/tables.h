/* A bank's tables while they grow. For one thread at a time. */
#ifndef EAR_TOOLS_TABLES_H
#define EAR_TOOLS_TABLES_H

#include "bank/bank.h"

#include <glib.h>

typedef struct bank_tables {
#define DECLARE_ARRAY(name, type) GArray *name;
    EAR_BANK_TABLES(DECLARE_ARRAY)
#undef DECLARE_ARRAY
    uint64_t media_bytes;
    GHashTable *shared; /* for tables_share */
} bank_tables;

void tables_init(bank_tables *tables);
void tables_clear(bank_tables *tables);

/* Appends a record, and returns its index. */
uint32_t table_add(GArray *table, const void *record);

/* From `first` to the table's present end. */
ear_span table_since(const GArray *table, uint32_t first);

/* Returns the text's offset. */
uint32_t tables_add_text(bank_tables *tables, const char *text);

/* As table_add and tables_add_text, but they give the place of an equal one that they added before.
 */
uint32_t tables_share(bank_tables *tables, GArray *table, const void *record);
uint32_t tables_share_text(bank_tables *tables, const char *text);

/* Opens the tables as the runtime would, with every check. The caller closes the bank, with the
 * system allocator. EAR_ERROR_FULL means that they pass EAR_MAX_TABLE_BYTES. */
ear_result tables_seal(const bank_tables *tables, ear_bank *bank);

#endif
