/* Indices ordered by a key, the least first, and ties by when they were set. */
#ifndef EAR_BASE_HEAP_H
#define EAR_BASE_HEAP_H

#include "base/memory.h"

typedef struct ear_heap_entry {
    int64_t key;
    uint32_t turn; /* it goes round, so ties keep their order for two billion turns */
    uint32_t item;
} ear_heap_entry;

typedef struct ear_heap {
    ear_heap_entry *entries; /* from 1 */
    uint32_t *places;        /* of each item, or 0 */
    uint32_t count;
    uint32_t turns;
    bool is_loose;
} ear_heap;

void ear_heap_init(ear_heap *heap, ear_arena *arena, uint32_t capacity);

/* Adds the item, or moves it. One that already has the key keeps its turn. */
void ear_heap_set(ear_heap *heap, uint32_t item, int64_t key);

/* As ear_heap_set for an item that is there, but quicker: it leaves the heap out of order. */
static inline void ear_heap_set_loosely(ear_heap *heap, uint32_t item, int64_t key) {
    ear_heap_entry *entry = &heap->entries[heap->places[item]];
    bool is_new = entry->key != key;
    entry->key = key;
    entry->turn = is_new ? heap->turns : entry->turn;
    heap->turns += is_new;
    heap->is_loose = true;
}

/* After that, and before asking for the least. */
void ear_heap_put_in_order(ear_heap *heap);

/* An item that is not there is ignored. */
void ear_heap_remove(ear_heap *heap, uint32_t item);

/* INT64_MAX for an item that is not there. */
static inline int64_t ear_heap_key(const ear_heap *heap, uint32_t item) {
    return heap->places[item] != 0 ? heap->entries[heap->places[item]].key : INT64_MAX;
}

/* INT64_MAX when it is empty. */
static inline int64_t ear_heap_least_key(const ear_heap *heap) {
    return heap->count > 0 ? heap->entries[1].key : INT64_MAX;
}

/* The heap must not be empty. */
static inline uint32_t ear_heap_least(const ear_heap *heap) {
    return heap->entries[1].item;
}

#endif
