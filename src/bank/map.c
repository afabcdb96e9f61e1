#include "bank/map.h"

#include <string.h>

static void map_names(const ear_bank_map *map, bool of_values) {
    for (uint32_t i = 0; i < map->from->header->names.count; i++) {
        const ear_bank_name *name = &map->from->names[i];
        bool is_number = name->id <= UINT32_MAX && name->scope == EAR_SCOPE_EVENT;
        if ((name->scope >= EAR_SCOPE_VALUES) != of_values || is_number) {
            continue;
        }
        uint32_t owner = of_values ? map->switches[name->scope - EAR_SCOPE_VALUES] : 0;
        uint32_t scope = of_values ? EAR_SCOPE_VALUES + owner : name->scope;
        uint32_t found = owner != EAR_NONE ? ear_bank_find(map->to, scope, name->id) : EAR_NONE;
        uint32_t *const tables[EAR_SCOPE_SIGNAL + 1] = {
            [EAR_SCOPE_EVENT] = map->references,   [EAR_SCOPE_BUS] = map->buses,
            [EAR_SCOPE_SWITCH] = map->switches,    [EAR_SCOPE_PARAMETER] = map->parameters,
            [EAR_SCOPE_SNAPSHOT] = map->snapshots,
        };
        if (found == EAR_NONE) {
            continue;
        }
        if (of_values) {
            map->references[ear_value_reference(map->from, name->index)] =
                ear_value_reference(map->to, found);
        } else if (scope == EAR_SCOPE_GROUP) {
            map->references[ear_group_reference(map->from, name->index)] =
                ear_group_reference(map->to, found);
        } else if (tables[scope]) {
            tables[scope][name->index] = found;
        }
    }
}

static bool have_one_path(const ear_bank_map *map, uint32_t from, uint32_t to) {
    uint32_t from_path = map->from->timelines[from].path;
    uint32_t to_path = map->to->timelines[to].path;
    return from_path != EAR_NONE && to_path != EAR_NONE &&
           strcmp(ear_bank_text(map->from, from_path), ear_bank_text(map->to, to_path)) == 0;
}

bool ear_timelines_match(const ear_bank_map *map, uint32_t from, uint32_t to) {
    if (from == EAR_NONE || to == EAR_NONE) {
        return from == to;
    }
    const ear_bank_timeline *a = &map->from->timelines[from];
    const ear_bank_timeline *b = &map->to->timelines[to];
    bool is_alike = a->cues.count == b->cues.count && a->tempos.count == b->tempos.count &&
                    a->lead_ticks == b->lead_ticks &&
                    (a->path == EAR_NONE ? b->path == EAR_NONE : have_one_path(map, from, to)) &&
                    memcmp(&map->from->tempos[a->tempos.first], &map->to->tempos[b->tempos.first],
                           a->tempos.count * sizeof(ear_bank_tempo)) == 0;
    for (uint32_t i = 0; is_alike && i < a->cues.count; i++) {
        const ear_bank_cue *x = &map->from->cues[a->cues.first + i];
        const ear_bank_cue *y = &map->to->cues[b->cues.first + i];
        is_alike = x->at_ticks == y->at_ticks && x->length_ticks == y->length_ticks &&
                   x->index == y->index;
    }
    return is_alike;
}

/* Timelines have no names, but keep their order, so each search begins where the last one ended. */
static void map_timelines(const ear_bank_map *map) {
    uint32_t count = map->to->header->timelines.count;
    uint32_t next = 0;
    for (uint32_t from = 0; from < map->from->header->timelines.count; from++) {
        for (uint32_t tried = 0; tried < count && map->timelines[from] == EAR_NONE; tried++) {
            uint32_t to = (next + tried) % count;
            if (have_one_path(map, from, to) || ear_timelines_match(map, from, to)) {
                map->timelines[from] = to;
                next = to + 1;
            }
        }
    }
}

static bool keeps_nodes(const ear_bank *from, const ear_bank *to) {
    bool keeps = from->header->nodes.count == to->header->nodes.count;
    for (uint32_t i = 0; keeps && i < from->header->nodes.count; i++) {
        const ear_bank_node *a = &from->nodes[i];
        const ear_bank_node *b = &to->nodes[i];
        keeps = a->kind == b->kind && a->children.first == b->children.first &&
                a->children.count == b->children.count;
    }
    return keeps;
}

static uint32_t *new_table(ear_arena *arena, uint32_t count) {
    uint32_t *table = EAR_NEW(arena, uint32_t, count);
    return table ? memset(table, 0xFF, count * sizeof *table) : NULL;
}

void ear_bank_map_init(ear_bank_map *map, ear_arena *arena, const ear_bank *from,
                       const ear_bank *to) {
    const ear_bank_header *header = from->header;
    *map = (ear_bank_map){.from = from, .to = to, .keeps_nodes = keeps_nodes(from, to)};
    map->references = new_table(arena, ear_reference_count(from));
    map->switches = new_table(arena, header->switches.count);
    map->parameters = new_table(arena, header->parameters.count);
    map->buses = new_table(arena, header->buses.count);
    map->snapshots = new_table(arena, header->snapshots.count);
    map->files = new_table(arena, header->files.count);
    map->timelines = new_table(arena, header->timelines.count);
    if (arena->failed) {
        return;
    }
    map_names(map, false);
    map->switches[EAR_LANGUAGE_SWITCH] = EAR_LANGUAGE_SWITCH;
    map_names(map, true);
    map_timelines(map);
    for (uint32_t file = 0; file < header->files.count; file++) {
        map->files[file] = ear_bank_find_file(to, ear_bank_text(from, from->files[file].path));
    }
}
