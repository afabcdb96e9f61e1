/* Records from one thread to one other, with no lock. The writer's records become visible together,
 * when it publishes them. */
#ifndef EAR_BASE_RING_H
#define EAR_BASE_RING_H

#include "base/memory.h"

#include <stdatomic.h>

typedef struct ear_ring {
    unsigned char *records;
    uint32_t record_bytes;
    uint32_t capacity;
    uint32_t written;
    _Atomic uint32_t published;
    _Atomic uint32_t taken;
} ear_ring;

/* The capacity is rounded up to a power of two. */
void ear_ring_init(ear_ring *ring, ear_arena *arena, uint32_t capacity, size_t record_bytes);

static inline void *ear_ring_slot(const ear_ring *ring, uint32_t count) {
    return ring->records + (size_t)(count & (ring->capacity - 1)) * ring->record_bytes;
}

/* The writer's side. Writing needs room. */
uint32_t ear_ring_room(const ear_ring *ring);
void ear_ring_write(ear_ring *ring, const void *record);
void ear_ring_publish(ear_ring *ring);

/* Writes a record that the caller then fills in. */
static inline void *ear_ring_append(ear_ring *ring) {
    return ear_ring_slot(ring, ring->written++);
}

/* The reader's side. Taking needs a record to be ready. */
uint32_t ear_ring_ready(const ear_ring *ring);
void ear_ring_take(ear_ring *ring, void *record);

/* A record that is ready, so far from the next to be taken. */
static inline void *ear_ring_peek(const ear_ring *ring, uint32_t place) {
    return ear_ring_slot(ring, atomic_load_explicit(&ring->taken, memory_order_relaxed) + place);
}

/* Takes a record without a copy. */
static inline void ear_ring_drop(ear_ring *ring) {
    uint32_t taken = atomic_load_explicit(&ring->taken, memory_order_relaxed);
    atomic_store_explicit(&ring->taken, taken + 1, memory_order_release);
}

#endif
