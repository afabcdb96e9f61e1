/* Allocation through the game's hooks. Never for the audio thread. */
#ifndef EAR_BASE_MEMORY_H
#define EAR_BASE_MEMORY_H

#include <earshot/engine.h>

/* malloc and free. */
ear_allocator ear_system_allocator(void);

/* Zeroed memory for `count` items, or NULL. A count of 0 is no failure. */
void *ear_allocate(const ear_allocator *allocator, size_t count, size_t item_bytes);

/* NULL is ignored. */
void ear_free(const ear_allocator *allocator, void *memory);

/* Allocations that are freed together. A failure is remembered, so that a caller can make many and
 * test `failed` once before it uses any. */
typedef struct ear_arena {
    ear_allocator allocator;
    union ear_arena_block *newest;
    bool failed;
} ear_arena;

void *ear_arena_allocate(ear_arena *arena, size_t count, size_t item_bytes);

/* It begins on a cache line, so that no vector straddles two. */
void *ear_arena_allocate_aligned(ear_arena *arena, size_t count, size_t item_bytes);

/* For a pool whose items are set as they are taken, from the first on. It is not cleared. Only its
 * first eighth is touched now, so the rest takes no room until a busy scene reaches it. */
void *ear_arena_reserve(ear_arena *arena, size_t count, size_t item_bytes);

void ear_arena_free(ear_arena *arena);

#define EAR_NEW(arena, type, count) ((type *)ear_arena_allocate((arena), (count), sizeof(type)))
#define EAR_NEW_ALIGNED(arena, type, count)                                                        \
    ((type *)ear_arena_allocate_aligned((arena), (count), sizeof(type)))
#define EAR_RESERVE(arena, type, count) ((type *)ear_arena_reserve((arena), (count), sizeof(type)))

#endif
