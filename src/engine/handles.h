/* The callers' side of generational handles. A slot comes back only when playback has said that it
 * is done with it. */
#ifndef EAR_ENGINE_HANDLES_H
#define EAR_ENGINE_HANDLES_H

#include "base/pool.h"
#include "command/record.h"

typedef struct ear_handle_slot {
    uint32_t generation;
    bool is_alive;
} ear_handle_slot;

typedef struct ear_handles {
    ear_handle_slot *slots;
    ear_pool pool;
} ear_handles;

static inline void ear_handles_init(ear_handles *handles, ear_arena *arena, uint32_t count) {
    handles->slots = EAR_NEW(arena, ear_handle_slot, count);
    ear_pool_init(&handles->pool, arena, count);
}

/* 0 if every slot is in use. */
static inline uint64_t ear_handles_mint(ear_handles *handles) {
    uint32_t slot = ear_pool_take(&handles->pool);
    if (slot == EAR_NONE) {
        return 0;
    }
    handles->slots[slot].is_alive = true;
    return ear_handle(slot, ++handles->slots[slot].generation);
}

static inline bool ear_handles_is_alive(const ear_handles *handles, uint64_t handle) {
    uint32_t slot = ear_slot_of(handle);
    return slot < handles->pool.capacity && handles->slots[slot].is_alive &&
           handles->slots[slot].generation == ear_generation_of(handle);
}

static inline void ear_handles_make_stale(ear_handles *handles, uint64_t handle) {
    handles->slots[ear_slot_of(handle)].is_alive = false;
}

/* A slot whose generations have run out is retired, so that no handle ever comes twice. */
static inline void ear_handles_free(ear_handles *handles, uint64_t handle) {
    ear_handles_make_stale(handles, handle);
    if (ear_generation_of(handle) != UINT32_MAX) {
        ear_pool_return(&handles->pool, ear_slot_of(handle));
    }
}

#endif
