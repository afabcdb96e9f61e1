#include "cook/footprint.h"

footprint *footprint_new(const ear_bank *bank) {
    footprint *cost = g_new0(footprint, 1);
    cost->bank = bank;
    cost->referenced = g_new0(bool, bank->header->values.count);
    cost->resident = g_new0(bool, bank->header->files.count);
    return cost;
}

void footprint_free(footprint *cost) {
    if (cost) {
        g_free(cost->referenced);
        g_free(cost->resident);
        g_free(cost);
    }
}

void footprint_add_value(footprint *cost, uint32_t value) {
    cost->referenced[value] = true;
    cost->names_language |= cost->bank->values[value].owner == EAR_LANGUAGE_SWITCH;
}

static bool is_needed(const footprint *cost, const ear_bank_leaf *leaf) {
    const ear_bank *bank = cost->bank;
    uint32_t implied =
        cost->names_language ? EAR_NONE : bank->switches[EAR_LANGUAGE_SWITCH].default_value;
    for (uint32_t i = 0; i < leaf->gate_count; i++) {
        uint32_t gate = bank->indices[leaf->values.first + i];
        if (!cost->referenced[gate] && gate != implied) {
            return false;
        }
    }
    return true;
}

static void add_files(footprint *cost, ear_span files) {
    for (uint32_t i = 0; i < files.count; i++) {
        uint32_t file = cost->bank->indices[files.first + i];
        if (!cost->resident[file]) {
            cost->resident[file] = true;
            cost->file_count++;
            cost->bytes += ear_bank_resident_bytes(cost->bank, file);
        }
    }
}

void footprint_add_event(footprint *cost, uint32_t event) {
    ear_span leaves = cost->bank->events[event].leaves;
    for (uint32_t i = 0; i < leaves.count; i++) {
        const ear_bank_leaf *leaf = &cost->bank->leaves[leaves.first + i];
        if (is_needed(cost, leaf)) {
            add_files(cost, leaf->files);
        }
    }
}
