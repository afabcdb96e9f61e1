#include "base/queue.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 256
};

bool ear_queue_reserve(ear_queue *queue, const ear_allocator *allocator) {
    if (queue->count < queue->capacity) {
        return true;
    }
    size_t capacity = queue->capacity > 0 ? queue->capacity * 2 : FIRST_CAPACITY;
    unsigned char *records = ear_allocate(allocator, capacity, queue->record_bytes);
    if (!records) {
        return false;
    }
    for (size_t i = 0; i < queue->count; i++) {
        memcpy(records + i * queue->record_bytes, ear_queue_at(queue, i), queue->record_bytes);
    }
    ear_free(allocator, queue->records);
    queue->records = records;
    queue->capacity = capacity;
    queue->first = 0;
    return true;
}

void ear_queue_push(ear_queue *queue, const void *record) {
    memcpy(ear_queue_append(queue), record, queue->record_bytes);
}

void ear_queue_free(ear_queue *queue, const ear_allocator *allocator) {
    ear_free(allocator, queue->records);
    *queue = (ear_queue){.record_bytes = queue->record_bytes};
}
