#include "cook/tables.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Records in a row in a table. */
typedef struct shared_run {
    GArray *table;
    uint32_t first;
    size_t bytes;
} shared_run;

static const void *bytes_of(const shared_run *run) {
    return run->table->data + (size_t)run->first * g_array_get_element_size(run->table);
}

static guint hash_run(const void *run) {
    return (guint)ear_checksum(bytes_of(run), ((const shared_run *)run)->bytes);
}

static gboolean same_run(const void *a, const void *b) {
    const shared_run *left = a;
    const shared_run *right = b;
    return left->table == right->table && left->bytes == right->bytes &&
           memcmp(bytes_of(left), bytes_of(right), left->bytes) == 0;
}

void tables_init(bank_tables *tables) {
    *tables = (bank_tables){.shared = g_hash_table_new_full(hash_run, same_run, g_free, NULL)};
#define MAKE_ARRAY(name, type) tables->name = g_array_new(FALSE, TRUE, sizeof(type));
    EAR_BANK_TABLES(MAKE_ARRAY)
#undef MAKE_ARRAY
}

void tables_clear(bank_tables *tables) {
#define FREE_ARRAY(name, type) g_array_unref(tables->name);
    EAR_BANK_TABLES(FREE_ARRAY)
#undef FREE_ARRAY
    g_hash_table_unref(tables->shared);
}

uint32_t table_add(GArray *table, const void *record) {
    g_array_append_vals(table, record, 1);
    return table->len - 1;
}

ear_span table_since(const GArray *table, uint32_t first) {
    return (ear_span){first, table->len - first};
}

uint32_t tables_add_text(bank_tables *tables, const char *text) {
    uint32_t offset = tables->text->len;
    g_array_append_vals(tables->text, text, (guint)strlen(text) + 1);
    return offset;
}

/* Takes back the records from `first` on, if they repeat earlier ones. */
static uint32_t share_since(bank_tables *tables, GArray *table, uint32_t first) {
    shared_run run = {table, first, (size_t)(table->len - first) * g_array_get_element_size(table)};
    const shared_run *twin = g_hash_table_lookup(tables->shared, &run);
    if (twin) {
        g_array_set_size(table, first);
        return twin->first;
    }
    g_hash_table_add(tables->shared, g_memdup2(&run, sizeof run));
    return first;
}

uint32_t tables_share(bank_tables *tables, GArray *table, const void *record) {
    return share_since(tables, table, table_add(table, record));
}

uint32_t tables_share_text(bank_tables *tables, const char *text) {
    return share_since(tables, tables->text, tables_add_text(tables, text));
}

static ear_bank_table reserve(GArray *table, uint64_t *end_bytes) {
    ear_bank_table where = {(uint32_t)*end_bytes, table->len};
    *end_bytes += ((uint64_t)table->len * g_array_get_element_size(table) + 7) / 8 * 8;
    return where;
}

static void copy_table(ear_bank_header *image, ear_bank_table where, GArray *table) {
    if (table->len > 0) {
        memcpy((char *)image + where.offset_bytes, table->data,
               (size_t)table->len * g_array_get_element_size(table));
    }
}

/* NULL if the tables are too large. */
static ear_bank_header *make_image(const bank_tables *tables) {
    ear_bank_header header = {.version = EAR_BANK_VERSION, .media_bytes = tables->media_bytes};
    memcpy(header.magic, EAR_BANK_MAGIC, sizeof header.magic);
    uint64_t end_bytes = sizeof header;
#define RESERVE(name, type) header.name = reserve(tables->name, &end_bytes);
    EAR_BANK_TABLES(RESERVE)
#undef RESERVE
    if (end_bytes > EAR_MAX_TABLE_BYTES) {
        return NULL;
    }
    header.table_bytes = (uint32_t)end_bytes;

    ear_bank_header *image = g_malloc0(header.table_bytes);
    *image = header;
#define COPY(name, type) copy_table(image, header.name, tables->name);
    EAR_BANK_TABLES(COPY)
#undef COPY
    size_t skipped = offsetof(ear_bank_header, version);
    image->checksum = ear_checksum((char *)image + skipped, header.table_bytes - skipped);
    return image;
}

/* Opening only probes that the media is there, so zeros stand for it. */
static bool read_image(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const ear_bank_header *image = user;
    if (offset_bytes + bytes <= image->table_bytes) {
        memcpy(into, (const char *)image + offset_bytes, bytes);
    } else {
        memset(into, 0, bytes);
    }
    return true;
}

ear_result tables_seal(const bank_tables *tables, ear_bank *bank) {
    g_autofree ear_bank_header *image = make_image(tables);
    if (!image) {
        return EAR_ERROR_FULL;
    }
    ear_allocator allocator = ear_system_allocator();
    return ear_bank_open(bank, &(ear_reader){image, read_image}, &allocator);
}
