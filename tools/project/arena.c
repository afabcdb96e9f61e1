#include "project/arena.h"

struct arena {
    GStringChunk *texts;
    GPtrArray *blocks;
    GPtrArray *lists;
    GPtrArray *arrays;
    GPtrArray *tables;
};

arena *arena_new(void) {
    arena *memory = g_new(arena, 1);
    *memory = (arena){
        .texts = g_string_chunk_new(65536),
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
    };
    return memory;
}

void arena_free(arena *memory) {
    g_ptr_array_unref(memory->tables);
    g_ptr_array_unref(memory->arrays);
    g_ptr_array_unref(memory->lists);
    g_ptr_array_unref(memory->blocks);
    g_string_chunk_free(memory->texts);
    g_free(memory);
}

static void *add(GPtrArray *owner, void *item) {
    g_ptr_array_add(owner, item);
    return item;
}

void *arena_keep(arena *memory, void *block) {
    return add(memory->blocks, block);
}

const char *arena_text(arena *memory, const char *text) {
    return g_string_chunk_insert(memory->texts, text);
}

GPtrArray *arena_list(arena *memory) {
    return add(memory->lists, g_ptr_array_new());
}

GArray *arena_array(arena *memory, size_t element_bytes) {
    return add(memory->arrays, g_array_new(FALSE, TRUE, (guint)element_bytes));
}

GHashTable *arena_table(arena *memory) {
    return add(memory->tables, g_hash_table_new(g_str_hash, g_str_equal));
}

GHashTable *arena_pointer_table(arena *memory) {
    return add(memory->tables, g_hash_table_new(NULL, NULL));
}
