/* Indices ordered by a key, the least first, and ties by when they were set. */
#ifndef EAR_BASE_HEAP_H
#define EAR_BASE_HEAP_H

#include "base/memory.h"

typedef struct ear_heap_entry {
    int64_t key;
    uint64_t turn;
    uint32_t item;
} ear_heap_entry;

typedef struct ear_heap {
    ear_heap_entry *entries; /* from 1 */
    uint32_t *places;        /* of each item, or 0 */
    uint32_t count;
    uint64_t turns;
} ear_heap;

void ear_heap_init(ear_heap *heap, ear_arena *arena, uint32_t capacity);

/* Adds the item, or moves it. One that already has the key keeps its turn. */
void ear_heap_set(ear_heap *heap, uint32_t item, int64_t key);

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
