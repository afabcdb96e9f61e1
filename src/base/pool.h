/* Fixed sets of indices. After their init, none of these allocates. */
#ifndef EAR_BASE_POOL_H
#define EAR_BASE_POOL_H

#include "base/maths.h"
#include "base/memory.h"

/* Hands out the indices below its capacity, the most recently returned first. */
typedef struct ear_pool {
    uint32_t *returned;
    uint32_t returned_count;
    uint32_t touched;
    uint32_t capacity;
} ear_pool;

static inline void ear_pool_init(ear_pool *pool, ear_arena *arena, uint32_t capacity) {
    *pool = (ear_pool){.returned = EAR_RESERVE(arena, uint32_t, capacity), .capacity = capacity};
}

static inline uint32_t ear_pool_used(const ear_pool *pool) {
    return pool->touched - pool->returned_count;
}

/* EAR_NONE when all are in use. */
static inline uint32_t ear_pool_take(ear_pool *pool) {
    if (pool->returned_count > 0) {
        return pool->returned[--pool->returned_count];
    }
    return pool->touched < pool->capacity ? pool->touched++ : EAR_NONE;
}

static inline void ear_pool_return(ear_pool *pool, uint32_t index) {
    pool->returned[pool->returned_count++] = index;
}

/* The indices that have changed, oldest first. Each is listed once, so it cannot overflow: this is
 * how a message is coalesced and never lost. */
typedef struct ear_worklist {
    uint32_t *items;
    bool *listed;
    uint32_t first;
    uint32_t count;
    uint32_t capacity;
} ear_worklist;

static inline void ear_worklist_init(ear_worklist *list, ear_arena *arena, uint32_t capacity) {
    *list = (ear_worklist){.capacity = capacity};
    list->items = EAR_NEW(arena, uint32_t, capacity);
    list->listed = EAR_NEW(arena, bool, capacity);
}

static inline void ear_worklist_add(ear_worklist *list, uint32_t index) {
    if (!list->listed[index]) {
        list->listed[index] = true;
        uint32_t place = list->first + list->count++;
        list->items[place < list->capacity ? place : place - list->capacity] = index;
    }
}

/* The list must not be empty. */
static inline uint32_t ear_worklist_take(ear_worklist *list) {
    uint32_t index = list->items[list->first];
    list->first = list->first + 1 < list->capacity ? list->first + 1 : 0;
    list->count--;
    list->listed[index] = false;
    return index;
}

#endif
