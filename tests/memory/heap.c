#include "memory/heap.h"

#include "loader/decoder.h"

#include <stdalign.h>

enum {
    POISON = 0x80
};

typedef struct header {
    alignas(max_align_t) size_t bytes;
} header;

/* libvorbis takes the rest of a decoder from malloc, where the hooks cannot see it. */
static int64_t counted_bytes(const heap *pool, size_t bytes) {
    return (int64_t)(bytes == pool->decoder_block_bytes ? EAR_DECODER_BYTES : bytes);
}

static void count(heap *pool, int64_t bytes) {
    pthread_mutex_lock(&pool->mutex);
    pool->live_bytes += bytes;
    pool->peak_bytes = MAX(pool->peak_bytes, pool->live_bytes);
    pthread_mutex_unlock(&pool->mutex);
}

static void *allocate(void *user, size_t bytes) {
    heap *pool = user;
    if (pool->largest_bytes > 0 && bytes > pool->largest_bytes) {
        return NULL;
    }
    header *block = g_malloc(sizeof *block + bytes);
    block->bytes = bytes;
    count(pool, counted_bytes(pool, bytes));
    return memset(block + 1, POISON, bytes);
}

static void release(void *user, void *memory) {
    header *block = (header *)memory - 1;
    count(user, -counted_bytes(user, block->bytes));
    memset(memory, POISON, block->bytes);
    g_free(block);
}

ear_allocator heap_open(heap *pool) {
    pthread_mutex_init(&pool->mutex, NULL);
    ear_allocator allocator = {.user = pool, .allocate = allocate, .release = release};
    assert_null(ear_decoder_open(&allocator, "", 0, &(ear_reason){0}));
    pool->decoder_block_bytes = (size_t)pool->peak_bytes;
    return allocator;
}

void heap_mark(heap *pool) {
    pthread_mutex_lock(&pool->mutex);
    pool->mark_bytes = pool->live_bytes;
    pool->peak_bytes = pool->live_bytes;
    pthread_mutex_unlock(&pool->mutex);
}

static int64_t past_mark(heap *pool, const int64_t *bytes) {
    pthread_mutex_lock(&pool->mutex);
    int64_t growth_bytes = *bytes - pool->mark_bytes;
    pthread_mutex_unlock(&pool->mutex);
    return growth_bytes;
}

int64_t heap_growth_bytes(heap *pool) {
    return past_mark(pool, &pool->live_bytes);
}

int64_t heap_peak_growth_bytes(heap *pool) {
    return past_mark(pool, &pool->peak_bytes);
}
