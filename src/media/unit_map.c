#include "media/unit_map.h"

#include <string.h>

static uint64_t setup_checksum(const ear_bank *bank, const ear_bank_file *file) {
    return file->setup != EAR_NONE ? bank->setups[file->setup].checksum : 0;
}

static bool sound_the_same(const ear_bank_map *map, const ear_bank_file *a,
                           const ear_bank_file *b) {
    bool is_same = a->channels == b->channels && a->frames == b->frames && a->gain == b->gain &&
                   setup_checksum(map->from, a) == setup_checksum(map->to, b);
    for (uint32_t page = 0; is_same && page < ear_page_count(a->frames); page++) {
        const ear_bank_chunk *x = &map->from->pages[a->first_page + page];
        const ear_bank_chunk *y = &map->to->pages[b->first_page + page];
        is_same = x->checksum == y->checksum && x->skip_frames == y->skip_frames;
    }
    return is_same;
}

static bool have_same_heads(const ear_bank_map *map, const ear_bank_file *a,
                            const ear_bank_file *b) {
    return a->heads.count == b->heads.count &&
           memcmp(&map->from->heads[a->heads.first], &map->to->heads[b->heads.first],
                  a->heads.count * sizeof(ear_bank_head)) == 0;
}

uint32_t *ear_map_units(ear_arena *arena, const ear_bank_map *map, const ear_exchange *from,
                        const ear_exchange *to) {
    uint32_t *units = EAR_NEW(arena, uint32_t, from->unit_count);
    if (!units) {
        return NULL;
    }
    memset(units, 0xFF, from->unit_count * sizeof *units);
    for (uint32_t file = 0; file < map->from->header->files.count; file++) {
        uint32_t next = map->files[file];
        const ear_bank_file *a = &map->from->files[file];
        if (next == EAR_NONE || !sound_the_same(map, a, &map->to->files[next])) {
            continue;
        }
        const ear_bank_file *b = &map->to->files[next];
        units[file] = have_same_heads(map, a, b) ? next : EAR_NONE;
        uint32_t pages = a->flags & b->flags & EAR_FILE_STREAMS ? ear_page_count(a->frames) : 0;
        for (uint32_t page = 0; page < pages; page++) {
            units[from->first_page_units[file] + page] = to->first_page_units[next] + page;
        }
    }
    return units;
}
