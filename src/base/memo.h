/* A fixed table from pairs of numbers to a number. When it is full, the entry that has gone unused
 * longest is forgotten. After its init it does not allocate. */
#ifndef EAR_BASE_MEMO_H
#define EAR_BASE_MEMO_H

#include "base/list.h"
#include "base/pool.h"

typedef struct ear_memo_entry {
    uint64_t owner;
    uint32_t key;
    uint32_t next_in_bucket; /* these count from 1, so that 0 is none */
    uint64_t value;
} ear_memo_entry;

typedef struct ear_memo {
    ear_memo_entry *entries;
    uint32_t *buckets;
    ear_pool pool;
    ear_list by_use;
    ear_link *use_links;
} ear_memo;

void ear_memo_init(ear_memo *memo, ear_arena *arena, uint32_t capacity);

/* 0 for what it does not have. */
uint64_t ear_memo_get(const ear_memo *memo, uint64_t owner, uint32_t key);

void ear_memo_set(ear_memo *memo, uint64_t owner, uint32_t key, uint64_t value);

void ear_memo_clear(ear_memo *memo);

#endif
