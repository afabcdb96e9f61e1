#include "replay/editions.h"

#include "base/memory.h"

struct editions {
    const capture_file *capture;
    const audio_bank *audio;
    GHashTable *audio_chunks; /* by checksum */
    GPtrArray *opened;
};

typedef struct edition {
    const editions *all;
    GBytes *tables;
    ear_bank bank;
    GHashTable *chunks; /* by offset */
} edition;

/* `key_offset` says which field of a chunk is its key. */
static GHashTable *index_chunks(const ear_bank *bank, size_t key_offset) {
    GHashTable *table = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint32_t pages = bank->header->pages.count;
    for (uint32_t i = 0; i < pages + bank->header->setups.count; i++) {
        const ear_bank_chunk *chunk = i < pages ? &bank->pages[i] : &bank->setups[i - pages];
        g_hash_table_insert(table, (char *)chunk + key_offset, (void *)chunk);
    }
    return table;
}

static void edition_free(void *memory) {
    edition *one = memory;
    ear_allocator allocator = ear_system_allocator();
    ear_bank_close(&one->bank, &allocator);
    g_clear_pointer(&one->chunks, g_hash_table_unref);
    g_free(one);
}

editions *editions_new(const capture_file *capture, const audio_bank *audio) {
    editions *all = g_new(editions, 1);
    *all =
        (editions){capture, audio, index_chunks(&audio->tables, offsetof(ear_bank_chunk, checksum)),
                   g_ptr_array_new_with_free_func(edition_free)};
    return all;
}

void editions_free(editions *all) {
    g_ptr_array_unref(all->opened);
    g_hash_table_unref(all->audio_chunks);
    g_free(all);
}

static bool copy_from(GBytes *bytes, uint64_t offset_bytes, void *into, size_t length) {
    const void *data = g_bytes_get_region(bytes, 1, offset_bytes, length);
    return data && memcpy(into, data, length);
}

static bool read_chunk(const editions *all, uint64_t checksum, void *into, size_t length) {
    const ear_bank_chunk *chunk = g_hash_table_lookup(all->audio_chunks, &checksum);
    if (chunk) {
        ear_reader reader = audio_reader(all->audio->file);
        return reader.read(reader.user,
                           all->audio->tables.header->table_bytes + chunk->offset_bytes, into,
                           length);
    }
    GBytes *kept = capture_block(all->capture->chunks, checksum);
    return kept && copy_from(kept, 0, into, length);
}

static bool read_edition(void *user, uint64_t offset_bytes, void *into, size_t length) {
    const edition *one = user;
    size_t table_bytes = g_bytes_get_size(one->tables);
    if (offset_bytes < table_bytes) {
        return copy_from(one->tables, offset_bytes, into, length);
    }
    /* Opening a bank reads its last byte, only to see that it is there. */
    if (length == 1) {
        return memset(into, 0, length);
    }
    uint64_t media_offset = offset_bytes - table_bytes;
    const ear_bank_chunk *chunk = g_hash_table_lookup(one->chunks, &media_offset);
    return chunk && read_chunk(one->all, chunk->checksum, into, length);
}

bool editions_reader(editions *all, uint64_t number, ear_reader *reader) {
    edition *one = g_new0(edition, 1);
    g_ptr_array_add(all->opened, one);
    *one = (edition){.all = all, .tables = capture_block(all->capture->tables, number)};
    *reader = (ear_reader){one, read_edition};
    ear_allocator allocator = ear_system_allocator();
    if (!one->tables || ear_bank_open(&one->bank, reader, &allocator) != EAR_OK) {
        return false;
    }
    one->chunks = index_chunks(&one->bank, offsetof(ear_bank_chunk, offset_bytes));
    return true;
}
