/* A game's allocator that remembers its peak, and spoils what is freed. Any thread may use it. */
#ifndef EAR_TESTS_HEAP_H
#define EAR_TESTS_HEAP_H

#include "support/sandbox.h"

#include <earshot/earshot.h>
#include <pthread.h>

typedef struct heap {
    pthread_mutex_t mutex;      /* ThreadSanitizer cannot see a GMutex */
    size_t decoder_block_bytes; /* a block of this size counts as a whole decoder */
    size_t largest_bytes;       /* larger requests are refused, unless this is 0 */
    int64_t live_bytes;
    int64_t mark_bytes;
    int64_t peak_bytes;
} heap;

/* The heap must be zeroed. Memory that is fresh or freed plays as a level of nearly -1. */
ear_allocator heap_open(heap *pool);

/* The next two count from here. */
void heap_mark(heap *pool);
int64_t heap_growth_bytes(heap *pool);
int64_t heap_peak_growth_bytes(heap *pool);

#endif
