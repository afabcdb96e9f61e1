/* From the indices of one bank to those of the next, by name. What has gone maps to EAR_NONE. */
#ifndef EAR_BANK_MAP_H
#define EAR_BANK_MAP_H

#include "bank/reference.h"
#include "base/memory.h"

typedef struct ear_bank_map {
    const ear_bank *from;
    const ear_bank *to;
    uint32_t *references; /* events, values and groups */
    uint32_t *switches;
    uint32_t *parameters;
    uint32_t *buses;
    uint32_t *snapshots;
    uint32_t *files;
    uint32_t *timelines;
    bool keeps_nodes; /* every node has its old index, kind and number of children */
} ear_bank_map;

/* The caller tests the arena. */
void ear_bank_map_init(ear_bank_map *map, ear_arena *arena, const ear_bank *from,
                       const ear_bank *to);

static inline uint32_t ear_mapped(const uint32_t *table, uint32_t index) {
    return index != EAR_NONE ? table[index] : EAR_NONE;
}

static inline uint32_t ear_mapped_value(const ear_bank_map *map, uint32_t value) {
    uint32_t reference =
        value != EAR_NONE ? map->references[ear_value_reference(map->from, value)] : EAR_NONE;
    return reference != EAR_NONE ? reference - ear_value_reference(map->to, 0) : EAR_NONE;
}

/* For a timeline whose tempos are wanted: EAR_NONE if it no longer has any. */
static inline uint32_t ear_mapped_grid(const ear_bank_map *map, uint32_t timeline) {
    uint32_t next = ear_mapped(map->timelines, timeline);
    return next != EAR_NONE && map->to->timelines[next].tempos.count > 0 ? next : EAR_NONE;
}

/* Whether two timelines have the same beats and cues. Either may be EAR_NONE. */
bool ear_timelines_match(const ear_bank_map *map, uint32_t from, uint32_t to);

#endif
