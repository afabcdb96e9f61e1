#include "cook/footprint.h"

#include <inttypes.h>

static index_set set_new(uint32_t limit) {
    return (index_set){g_array_new(FALSE, FALSE, sizeof(uint32_t)), g_new0(bool, limit)};
}

static void set_free(index_set *set) {
    g_array_unref(set->members);
    g_free(set->has);
}

static void set_clear(index_set *set) {
    for (uint32_t i = 0; i < set->members->len; i++) {
        set->has[g_array_index(set->members, uint32_t, i)] = false;
    }
    g_array_set_size(set->members, 0);
}

/* False if it was there already. */
static bool set_add(index_set *set, uint32_t index) {
    if (set->has[index]) {
        return false;
    }
    set->has[index] = true;
    g_array_append_val(set->members, index);
    return true;
}

footprint *footprint_new(const ear_bank *bank) {
    footprint *cost = g_new0(footprint, 1);
    cost->bank = bank;
    cost->values = set_new(bank->header->values.count);
    cost->files = set_new(bank->header->files.count);
    return cost;
}

void footprint_free(footprint *cost) {
    if (cost) {
        set_free(&cost->values);
        set_free(&cost->files);
        g_free(cost);
    }
}

void footprint_clear(footprint *cost) {
    set_clear(&cost->values);
    set_clear(&cost->files);
    cost->names_language = false;
    cost->bytes = 0;
}

void footprint_add_value(footprint *cost, uint32_t value) {
    set_add(&cost->values, value);
    cost->names_language |= cost->bank->values[value].owner == EAR_LANGUAGE_SWITCH;
}

static bool is_needed(const footprint *cost, const ear_bank_leaf *leaf) {
    const ear_bank *bank = cost->bank;
    uint32_t implied =
        cost->names_language ? EAR_NONE : bank->switches[EAR_LANGUAGE_SWITCH].default_value;
    for (uint32_t i = 0; i < leaf->gate_count; i++) {
        uint32_t gate = bank->indices[leaf->values.first + i];
        if (!cost->values.has[gate] && gate != implied) {
            return false;
        }
    }
    return true;
}

void footprint_add_leaf(footprint *cost, uint32_t leaf) {
    ear_span files = cost->bank->leaves[leaf].files;
    for (uint32_t i = 0; i < files.count; i++) {
        uint32_t file = cost->bank->indices[files.first + i];
        if (set_add(&cost->files, file)) {
            cost->bytes += ear_bank_resident_bytes(cost->bank, file);
        }
    }
}

static void add_leaves(footprint *cost, uint32_t event, bool heeds_gates) {
    ear_span leaves = cost->bank->events[event].leaves;
    for (uint32_t leaf = leaves.first; leaf < leaves.first + leaves.count; leaf++) {
        if (!heeds_gates || is_needed(cost, &cost->bank->leaves[leaf])) {
            footprint_add_leaf(cost, leaf);
        }
    }
}

static void add_with_played(footprint *cost, uint32_t event, bool heeds_gates) {
    add_leaves(cost, event, heeds_gates);
    ear_span played = cost->bank->events[event].played;
    for (uint32_t i = 0; i < played.count; i++) {
        add_leaves(cost, cost->bank->indices[played.first + i], heeds_gates);
    }
}

void footprint_add_event(footprint *cost, uint32_t event) {
    add_with_played(cost, event, true);
}

void footprint_add_whole_event(footprint *cost, uint32_t event) {
    add_with_played(cost, event, false);
}

/* g_format_size would follow the locale, and put in a space that does not break. */
size_text size_text_of(uint64_t bytes) {
    static const char *const units[] = {"kB", "MB", "GB"};
    size_text size;
    if (bytes < 1000) {
        g_snprintf(size.text, sizeof size.text, "%" PRIu64 " B", bytes);
        return size;
    }
    size_t unit = 0;
    uint64_t tenth = 100;
    for (; unit + 1 < EAR_COUNT_OF(units) && bytes + tenth / 2 >= 10000 * tenth; unit++) {
        tenth *= 1000;
    }
    uint64_t tenths = (bytes + tenth / 2) / tenth;
    g_snprintf(size.text, sizeof size.text, "%" PRIu64 ".%" PRIu64 " %s", tenths / 10, tenths % 10,
               units[unit]);
    return size;
}
