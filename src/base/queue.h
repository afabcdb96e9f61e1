/* Records, first in and first out, that grow on the heap. Not for the audio thread. */
#ifndef EAR_BASE_QUEUE_H
#define EAR_BASE_QUEUE_H

#include "base/memory.h"

typedef struct ear_queue {
    unsigned char *records;
    size_t record_bytes;
    size_t capacity;
    size_t first;
    size_t count;
} ear_queue;

/* Makes room for one more record, or returns false. */
bool ear_queue_reserve(ear_queue *queue, const ear_allocator *allocator);

/* Needs room. */
void ear_queue_push(ear_queue *queue, const void *record);

/* The record so far from the front. It stays valid until the next reserve or push. */
static inline void *ear_queue_at(const ear_queue *queue, size_t index) {
    return queue->records + ((queue->first + index) & (queue->capacity - 1)) * queue->record_bytes;
}

/* Pushes a record that the caller then fills in. */
static inline void *ear_queue_append(ear_queue *queue) {
    return ear_queue_at(queue, queue->count++);
}

/* Removes the front record, and returns it as ear_queue_at does. */
static inline void *ear_queue_pop(ear_queue *queue) {
    void *record = ear_queue_at(queue, 0);
    queue->first++;
    queue->count--;
    return record;
}

void ear_queue_free(ear_queue *queue, const ear_allocator *allocator);

#endif
