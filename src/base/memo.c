#include "base/memo.h"

#include "base/random.h"

#include <string.h>

void ear_memo_init(ear_memo *memo, ear_arena *arena, uint32_t capacity) {
    memo->entries = EAR_RESERVE(arena, ear_memo_entry, capacity);
    memo->buckets = EAR_NEW(arena, uint32_t, capacity);
    memo->use_links = EAR_RESERVE(arena, ear_link, capacity);
    ear_pool_init(&memo->pool, arena, capacity);
}

/* The link that leads to an entry, or that would. */
static uint32_t *find(const ear_memo *memo, uint64_t owner, uint32_t key) {
    uint32_t *link = &memo->buckets[ear_random_below(owner, key, memo->pool.capacity)];
    while (*link != 0) {
        ear_memo_entry *entry = &memo->entries[*link - 1];
        if (entry->owner == owner && entry->key == key) {
            break;
        }
        link = &entry->next_in_bucket;
    }
    return link;
}

uint64_t ear_memo_get(const ear_memo *memo, uint64_t owner, uint32_t key) {
    uint32_t found = *find(memo, owner, key);
    return found != 0 ? memo->entries[found - 1].value : 0;
}

static uint32_t take_entry(ear_memo *memo) {
    uint32_t index = ear_pool_take(&memo->pool);
    if (index == EAR_NONE) {
        index = memo->by_use.first;
        const ear_memo_entry *oldest = &memo->entries[index];
        *find(memo, oldest->owner, oldest->key) = oldest->next_in_bucket;
        ear_list_remove(&memo->by_use, memo->use_links, index);
    }
    return index;
}

void ear_memo_set(ear_memo *memo, uint64_t owner, uint32_t key, uint64_t value) {
    uint32_t index = *find(memo, owner, key) - 1;
    if (index == EAR_NONE) {
        index = take_entry(memo);
        memo->entries[index] = (ear_memo_entry){.owner = owner, .key = key};
        *find(memo, owner, key) = index + 1;
    } else {
        ear_list_remove(&memo->by_use, memo->use_links, index);
    }
    ear_list_append(&memo->by_use, memo->use_links, index);
    memo->entries[index].value = value;
}

void ear_memo_clear(ear_memo *memo) {
    memset(memo->buckets, 0, memo->pool.capacity * sizeof *memo->buckets);
    memo->pool.touched = 0;
    memo->by_use = (ear_list){0};
}
