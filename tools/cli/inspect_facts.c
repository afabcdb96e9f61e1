#include "cli/inspect_facts.h"

#include "common/order.h"

static GArray *index_array_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static void append_indices(GArray *to, const ear_bank *bank, ear_span span) {
    g_array_append_vals(to, bank->indices + span.first, span.count);
}

static int by_index(const void *a, const void *b) {
    return ORDER_OF(*(const uint32_t *)a, *(const uint32_t *)b);
}

reference_set *references_new(void) {
    reference_set *set = g_new(reference_set, 1);
    *set = (reference_set){index_array_new(), index_array_new()};
    return set;
}

void references_free(reference_set *set) {
    if (set) {
        g_array_unref(set->events);
        g_array_unref(set->values);
        g_free(set);
    }
}

void references_add_group(reference_set *set, const ear_bank *bank, uint32_t group) {
    append_indices(set->events, bank, bank->groups[group].events);
    append_indices(set->values, bank, bank->groups[group].values);
}

bool references_assume_events(const reference_set *set) {
    return set->events->len == 0 && set->values->len > 0;
}

void cost_references(footprint *cost, const reference_set *set) {
    footprint_clear(cost);
    for (uint32_t i = 0; i < set->values->len; i++) {
        footprint_add_value(cost, g_array_index(set->values, uint32_t, i));
    }
    for (uint32_t i = 0; i < set->events->len; i++) {
        footprint_add_event(cost, g_array_index(set->events, uint32_t, i));
    }
    uint32_t also = references_assume_events(set) ? EAR_EVENT_ON_REFERENCE : 0U;
    for (uint32_t i = 0; i < cost->bank->header->events.count; i++) {
        if (cost->bank->events[i].flags & (EAR_EVENT_PRELOAD | also)) {
            footprint_add_event(cost, i);
        }
    }
}

void cost_event_loaded(footprint *cost, uint32_t event) {
    footprint_clear(cost);
    footprint_add_event(cost, event);
}

void cost_event_whole(footprint *cost, uint32_t event) {
    footprint_clear(cost);
    footprint_add_whole_event(cost, event);
}

GArray *sorted_files(const footprint *cost) {
    GArray *files = index_array_new();
    g_array_append_vals(files, cost->files.members->data, cost->files.members->len);
    g_array_sort(files, by_index);
    return files;
}

typedef struct keyed_leaf {
    GArray *values; /* sorted */
    uint32_t leaf;
} keyed_leaf;

static void clear_keyed(void *leaf) {
    g_array_unref(((keyed_leaf *)leaf)->values);
}

static void clear_merged(void *leaf) {
    g_array_unref(((merged_leaf *)leaf)->values);
    g_array_unref(((merged_leaf *)leaf)->files);
}

static int by_values(const void *a, const void *b) {
    const GArray *left = ((const keyed_leaf *)a)->values;
    const GArray *right = ((const keyed_leaf *)b)->values;
    for (uint32_t i = 0; i < left->len && i < right->len; i++) {
        int order = ORDER_OF(g_array_index(left, uint32_t, i), g_array_index(right, uint32_t, i));
        if (order != 0) {
            return order;
        }
    }
    return ORDER_OF(left->len, right->len);
}

static GArray *key_leaves(const ear_bank *bank, ear_span leaves) {
    GArray *keyed = g_array_new(FALSE, FALSE, sizeof(keyed_leaf));
    g_array_set_clear_func(keyed, clear_keyed);
    for (uint32_t i = 0; i < leaves.count; i++) {
        keyed_leaf entry = {index_array_new(), leaves.first + i};
        append_indices(entry.values, bank, bank->leaves[entry.leaf].values);
        g_array_sort(entry.values, by_index);
        g_array_append_val(keyed, entry);
    }
    g_array_sort(keyed, by_values);
    return keyed;
}

GArray *merge_leaves(footprint *scratch, uint32_t event) {
    g_autoptr(GArray) keyed = key_leaves(scratch->bank, scratch->bank->events[event].leaves);
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(merged_leaf));
    g_array_set_clear_func(merged, clear_merged);
    footprint_clear(scratch);
    for (uint32_t i = 0; i < keyed->len; i++) {
        const keyed_leaf *entry = &g_array_index(keyed, keyed_leaf, i);
        footprint_add_leaf(scratch, entry->leaf);
        if (i + 1 == keyed->len || by_values(entry, entry + 1) != 0) {
            merged_leaf leaf = {g_array_ref(entry->values), sorted_files(scratch), scratch->bytes};
            g_array_append_val(merged, leaf);
            footprint_clear(scratch);
        }
    }
    return merged;
}

uint64_t file_bank_bytes(const ear_bank *bank, uint32_t file) {
    const ear_bank_file *record = &bank->files[file];
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < ear_page_count(record->frames); i++) {
        bytes += bank->pages[record->first_page + i].bytes;
    }
    return bytes;
}

double file_seconds(const ear_bank_file *file) {
    return (double)file->frames / file->rate_hz;
}
