#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define CACHE_LINE_BYTES 64

union ear_arena_block {
    union ear_arena_block *older;
    unsigned char keeps_malloc_alignment[16];
};

static void *system_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void system_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

ear_allocator ear_system_allocator(void) {
    return (ear_allocator){.allocate = system_allocate, .release = system_release};
}

static bool is_too_large(size_t count, size_t item_bytes) {
    return item_bytes > 0 && count > SIZE_MAX / 2 / item_bytes;
}

void *ear_allocate(const ear_allocator *allocator, size_t count, size_t item_bytes) {
    if (is_too_large(count, item_bytes)) {
        return NULL;
    }
    size_t bytes = count * item_bytes;
    void *memory = allocator->allocate(allocator->user, bytes > 0 ? bytes : 1);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void ear_free(const ear_allocator *allocator, void *memory) {
    if (memory) {
        allocator->release(allocator->user, memory);
    }
}

/* Clears the first of so many equal parts. */
static void *add_block(ear_arena *arena, size_t count, size_t item_bytes, size_t parts) {
    union ear_arena_block *block = NULL;
    if (!arena->failed && !is_too_large(count, item_bytes)) {
        block =
            arena->allocator.allocate(arena->allocator.user, sizeof *block + count * item_bytes);
    }
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    return memset(block + 1, 0, count * item_bytes / parts);
}

void *ear_arena_allocate(ear_arena *arena, size_t count, size_t item_bytes) {
    return add_block(arena, count, item_bytes, 1);
}

void *ear_arena_reserve(ear_arena *arena, size_t count, size_t item_bytes) {
    return add_block(arena, count, item_bytes, 8);
}

void *ear_arena_allocate_aligned(ear_arena *arena, size_t count, size_t item_bytes) {
    size_t bytes =
        is_too_large(count, item_bytes) ? SIZE_MAX : count * item_bytes + CACHE_LINE_BYTES;
    char *memory = ear_arena_allocate(arena, bytes, 1);
    return memory ? memory + (0 - (uintptr_t)memory) % CACHE_LINE_BYTES : NULL;
}

void ear_arena_free(ear_arena *arena) {
    while (arena->newest) {
        union ear_arena_block *block = arena->newest;
        arena->newest = block->older;
        ear_free(&arena->allocator, block);
    }
}
