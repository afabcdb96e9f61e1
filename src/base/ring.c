#include "base/ring.h"

#include <string.h>

void ear_ring_init(ear_ring *ring, ear_arena *arena, uint32_t capacity, size_t record_bytes) {
    ring->capacity = 1;
    while (ring->capacity < capacity) {
        ring->capacity *= 2;
    }
    ring->records = ear_arena_allocate(arena, ring->capacity, record_bytes);
    ring->record_bytes = (uint32_t)record_bytes;
    ring->written = 0;
    atomic_init(&ring->published, 0);
    atomic_init(&ring->taken, 0);
}

uint32_t ear_ring_room(const ear_ring *ring) {
    uint32_t taken = atomic_load_explicit(&ring->taken, memory_order_acquire);
    return ring->capacity - (ring->written - taken);
}

void ear_ring_write(ear_ring *ring, const void *record) {
    memcpy(ear_ring_append(ring), record, ring->record_bytes);
}

void ear_ring_publish(ear_ring *ring) {
    atomic_store_explicit(&ring->published, ring->written, memory_order_release);
}

uint32_t ear_ring_ready(const ear_ring *ring) {
    return atomic_load_explicit(&ring->published, memory_order_acquire) -
           atomic_load_explicit(&ring->taken, memory_order_relaxed);
}

void ear_ring_take(ear_ring *ring, void *record) {
    memcpy(record, ear_ring_peek(ring, 0), ring->record_bytes);
    ear_ring_drop(ring);
}
