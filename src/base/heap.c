#include "base/heap.h"

void ear_heap_init(ear_heap *heap, ear_arena *arena, uint32_t capacity) {
    *heap = (ear_heap){0};
    heap->entries = EAR_RESERVE(arena, ear_heap_entry, (size_t)capacity + 1);
    heap->places = EAR_NEW(arena, uint32_t, capacity);
}

static bool precedes(const ear_heap_entry *a, const ear_heap_entry *b) {
    return a->key != b->key ? a->key < b->key : a->turn - b->turn > INT32_MAX;
}

static void put(ear_heap *heap, uint32_t place, ear_heap_entry entry) {
    heap->entries[place] = entry;
    heap->places[entry.item] = place;
}

static void sink(ear_heap *heap, uint32_t place, ear_heap_entry entry) {
    for (uint32_t child = place * 2; child <= heap->count; place = child, child *= 2) {
        if (child < heap->count && precedes(&heap->entries[child + 1], &heap->entries[child])) {
            child++;
        }
        if (!precedes(&heap->entries[child], &entry)) {
            break;
        }
        put(heap, place, heap->entries[child]);
    }
    put(heap, place, entry);
}

static void settle(ear_heap *heap, uint32_t place, ear_heap_entry entry) {
    for (; place > 1 && precedes(&entry, &heap->entries[place / 2]); place /= 2) {
        put(heap, place, heap->entries[place / 2]);
    }
    sink(heap, place, entry);
}

void ear_heap_put_in_order(ear_heap *heap) {
    for (uint32_t place = heap->is_loose ? heap->count / 2 : 0; place > 0; place--) {
        sink(heap, place, heap->entries[place]);
    }
    heap->is_loose = false;
}

void ear_heap_set(ear_heap *heap, uint32_t item, int64_t key) {
    uint32_t place = heap->places[item];
    if (place == 0) {
        place = ++heap->count;
    } else if (heap->entries[place].key == key) {
        return;
    }
    settle(heap, place, (ear_heap_entry){key, heap->turns++, item});
}

void ear_heap_remove(ear_heap *heap, uint32_t item) {
    uint32_t place = heap->places[item];
    if (place == 0) {
        return;
    }
    heap->places[item] = 0;
    ear_heap_entry last = heap->entries[heap->count--];
    if (place <= heap->count) {
        settle(heap, place, last);
    }
}
