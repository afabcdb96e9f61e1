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

/* The writer's side. Writing needs room. */
uint32_t ear_ring_room(const ear_ring *ring);
void ear_ring_write(ear_ring *ring, const void *record);
void ear_ring_publish(ear_ring *ring);

/* The reader's side. Taking needs a record to be ready. */
uint32_t ear_ring_ready(const ear_ring *ring);
void ear_ring_take(ear_ring *ring, void *record);

/* A record that is ready, so far from the next to be taken. */
void *ear_ring_peek(const ear_ring *ring, uint32_t place);

#endif
