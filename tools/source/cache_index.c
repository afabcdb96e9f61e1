#include "source/cache_index.h"

#include <glib/gstdio.h>

/* A build of a project with a mistake in it may name few of its files, so those that still exist
 * are kept through this many builds that add to the cache without using them. */
#define MAX_IDLE_BUILDS 4U

/* On disk, the index is a checksum, then each record followed by its path and a NUL. */
typedef struct index_record {
    uint64_t recipe;
    fingerprint print;
    uint64_t idle_builds;
} index_record;

typedef struct index_row {
    const char *path;
    index_record record;
    bool is_used;
} index_row;

struct cache_index {
    char *file;
    uint64_t version;
    GStringChunk *paths;
    GHashTable *rows; /* a set */
    bool has_changed;
};

cache_key cache_entry_key(const fingerprint *print, uint64_t recipe) {
    return XXH3_128bits_withSeed(&print->content, sizeof print->content, recipe);
}

static guint hash_row(const void *item) {
    const index_row *row = item;
    return (guint)XXH3_64bits_withSeed(row->path, strlen(row->path), row->record.recipe);
}

static gboolean rows_match(const void *first, const void *second) {
    const index_row *a = first;
    const index_row *b = second;
    return a->record.recipe == b->record.recipe && strcmp(a->path, b->path) == 0;
}

static index_row *find_row(const cache_index *index, const char *path, uint64_t recipe) {
    return g_hash_table_lookup(index->rows, &(index_row){.path = path, .record.recipe = recipe});
}

static index_row *add_row(cache_index *index, const char *path, index_record record) {
    index_row *row = g_new(index_row, 1);
    *row = (index_row){.path = g_string_chunk_insert(index->paths, path), .record = record};
    g_hash_table_add(index->rows, row);
    return row;
}

static void read_rows(cache_index *index) {
    g_autofree char *text = NULL;
    size_t bytes = 0;
    uint64_t checksum = 0;
    if (!g_file_get_contents(index->file, &text, &bytes, NULL) || bytes < sizeof checksum) {
        return;
    }
    size_t at = sizeof checksum;
    memcpy(&checksum, text, at);
    if (checksum != XXH3_64bits_withSeed(text + at, bytes - at, index->version)) {
        return;
    }
    for (index_record record; at + sizeof record < bytes;) {
        memcpy(&record, text + at, sizeof record);
        const char *path = text + at + sizeof record;
        add_row(index, path, record);
        at += sizeof record + strlen(path) + 1;
    }
}

cache_index *cache_index_load(const char *cache_folder, uint64_t version) {
    cache_index *index = g_new(cache_index, 1);
    *index = (cache_index){.file = g_build_filename(cache_folder, "index", NULL),
                           .version = version,
                           .paths = g_string_chunk_new(65536),
                           .rows = g_hash_table_new_full(hash_row, rows_match, g_free, NULL)};
    read_rows(index);
    return index;
}

void cache_index_free(cache_index *index) {
    g_hash_table_unref(index->rows);
    g_string_chunk_free(index->paths);
    g_free(index->file);
    g_free(index);
}

fingerprint cache_index_find(const cache_index *index, const char *path, uint64_t recipe) {
    const index_row *row = find_row(index, path, recipe);
    return row ? row->record.print : (fingerprint){0};
}

void cache_index_use(cache_index *index, const char *path, uint64_t recipe,
                     const fingerprint *print) {
    index_row *row = find_row(index, path, recipe);
    if (!row) {
        row = add_row(index, path, (index_record){.recipe = recipe});
    }
    index_record record = {.recipe = recipe, .print = *print};
    index->has_changed |= memcmp(&row->record, &record, sizeof record) != 0;
    row->record = record;
    row->is_used = true;
}

static bool is_worth_keeping(const index_row *row, const char *project_folder) {
    g_autofree char *path = g_build_filename(project_folder, row->path, NULL);
    file_stamp stamp;
    return row->record.idle_builds <= MAX_IDLE_BUILDS && stamp_of_path(path, &stamp) &&
           memcmp(&stamp, &row->record.print.stamp, sizeof stamp) == 0;
}

static void drop_idle_rows(cache_index *index, const char *project_folder, bool cache_grew) {
    GHashTableIter rows;
    g_hash_table_iter_init(&rows, index->rows);
    for (void *item = NULL; g_hash_table_iter_next(&rows, &item, NULL);) {
        index_row *row = item;
        if (row->is_used) {
            continue;
        }
        row->record.idle_builds += cache_grew ? 1 : 0;
        if (!is_worth_keeping(row, project_folder)) {
            g_hash_table_iter_remove(&rows);
            index->has_changed = true;
        }
    }
}

GArray *cache_index_save(cache_index *index, const char *project_folder, bool cache_grew) {
    drop_idle_rows(index, project_folder, cache_grew);
    if (!index->has_changed && !cache_grew) {
        return NULL;
    }
    GArray *wanted = g_array_new(false, false, sizeof(cache_key));
    uint64_t checksum = 0;
    g_autoptr(GString) text = g_string_new_len((const char *)&checksum, sizeof checksum);
    GHashTableIter rows;
    g_hash_table_iter_init(&rows, index->rows);
    for (void *item = NULL; g_hash_table_iter_next(&rows, &item, NULL);) {
        const index_row *row = item;
        cache_key key = cache_entry_key(&row->record.print, row->record.recipe);
        g_array_append_val(wanted, key);
        g_string_append_len(text, (const char *)&row->record, sizeof row->record);
        g_string_append_len(text, row->path, (gssize)strlen(row->path) + 1);
    }
    checksum = XXH3_64bits_withSeed(text->str + sizeof checksum, text->len - sizeof checksum,
                                    index->version);
    memcpy(text->str, &checksum, sizeof checksum);
    /* This neither waits for the disk nor shortens an old file. If two builds mix their writes, the
     * checksum fails, and the next build reads every source again. */
    g_unlink(index->file);
    g_file_set_contents_full(index->file, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                             0666, NULL);
    index->has_changed = false;
    return wanted;
}
