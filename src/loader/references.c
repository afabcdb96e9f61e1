#include "loader/references.h"

#include "bank/reference.h"

static bool is_referenced(const ear_loader *loader, uint32_t reference) {
    const ear_reference_state *state = &loader->references[reference];
    return state->loads > 0 || state->sets > 0 || state->inherited > 0;
}

/* For an event or a value. */
static uint32_t leaf_count(const ear_bank *bank, uint32_t reference) {
    const ear_bank_value *value = ear_referenced_value(bank, reference);
    return value ? value->leaves.count : bank->events[reference].leaves.count;
}

static uint32_t leaf_at(const ear_bank *bank, uint32_t reference, uint32_t place) {
    const ear_bank_value *value = ear_referenced_value(bank, reference);
    return value ? bank->indices[value->leaves.first + place]
                 : bank->events[reference].leaves.first + place;
}

bool ear_references_open_leaf(const ear_loader *loader, const ear_bank_leaf *leaf) {
    for (uint32_t i = 0; i < leaf->gate_count; i++) {
        uint32_t value = loader->bank->indices[leaf->values.first + i];
        if (!is_referenced(loader, ear_value_reference(loader->bank, value))) {
            return false;
        }
    }
    return true;
}

static void review_leaf(ear_loader *loader, uint32_t index) {
    const ear_bank_leaf *leaf = &loader->bank->leaves[index];
    bool is_loaded =
        is_referenced(loader, leaf->event) || loader->references[leaf->event].played_by > 0;
    bool is_needed = is_loaded && ear_references_open_leaf(loader, leaf);
    if (is_needed == loader->leaf_is_needed[index]) {
        return;
    }
    loader->leaf_is_needed[index] = is_needed;
    for (uint32_t i = 0; i < leaf->files.count; i++) {
        uint32_t file = loader->bank->indices[leaf->files.first + i];
        uint32_t *needs = &loader->files[file].needs;
        *needs = is_needed ? *needs + 1 : *needs - 1;
        ear_worklist_add(&loader->to_review, file);
    }
}

static void inherit(ear_loader *loader, uint32_t reference, bool gains);

/* Passes it on, if the reference has come or gone. */
static void follow_change(ear_loader *loader, uint32_t reference, bool was_referenced) {
    const ear_bank *bank = loader->bank;
    const ear_bank_group *group = ear_referenced_group(bank, reference);
    if (is_referenced(loader, reference) == was_referenced) {
        return;
    }
    if (group) {
        for (uint32_t i = 0; i < ear_group_size(group); i++) {
            inherit(loader, ear_group_member(bank, group, i), !was_referenced);
        }
        return;
    }
    EAR_FOR_EACH_REACHED(place, bank, reference) {
        uint32_t reached = ear_reached_by(bank, reference, place);
        uint32_t *played_by = &loader->references[reached].played_by;
        if (reached != reference) {
            *played_by = was_referenced ? *played_by - 1 : *played_by + 1;
        }
        for (uint32_t i = 0; i < leaf_count(bank, reached); i++) {
            review_leaf(loader, leaf_at(bank, reached, i));
        }
    }
}

static void inherit(ear_loader *loader, uint32_t reference, bool gains) {
    bool was_referenced = is_referenced(loader, reference);
    uint32_t *inherited = &loader->references[reference].inherited;
    *inherited = gains ? *inherited + 1 : *inherited - 1;
    follow_change(loader, reference, was_referenced);
}

void ear_references_preload(ear_loader *loader) {
    const ear_bank *bank = loader->bank;
    uint32_t language = bank->switches[EAR_LANGUAGE_SWITCH].default_value;
    if (language != EAR_NONE) {
        ear_references_update(loader,
                              &(ear_want){.index = ear_value_reference(bank, language), .sets = 1});
    }
    for (uint32_t event = 0; event < bank->header->events.count; event++) {
        if (bank->events[event].flags & EAR_EVENT_PRELOAD) {
            inherit(loader, event, true);
        }
    }
}

void ear_references_update(ear_loader *loader, const ear_want *want) {
    bool was_referenced = is_referenced(loader, want->index);
    ear_reference_state *state = &loader->references[want->index];
    state->loads = want->count;
    state->sets = want->sets;
    follow_change(loader, want->index, was_referenced);
}

static size_t list_own_files(const ear_loader *loader, uint32_t reference, uint32_t *files) {
    const ear_bank *bank = loader->bank;
    size_t count = 0;
    for (uint32_t i = 0; i < leaf_count(bank, reference); i++) {
        uint32_t leaf = leaf_at(bank, reference, i);
        ear_span span = loader->leaf_is_needed[leaf] ? bank->leaves[leaf].files : (ear_span){0, 0};
        for (uint32_t j = 0; files && j < span.count; j++) {
            files[count + j] = bank->indices[span.first + j];
        }
        count += span.count;
    }
    return count;
}

size_t ear_references_list_files(const ear_loader *loader, uint32_t reference, uint32_t *files) {
    const ear_bank *bank = loader->bank;
    const ear_bank_group *group = ear_referenced_group(bank, reference);
    size_t count = 0;
    if (group) {
        for (uint32_t i = 0; i < ear_group_size(group); i++) {
            count += ear_references_list_files(loader, ear_group_member(bank, group, i),
                                               files ? files + count : NULL);
        }
        return count;
    }
    EAR_FOR_EACH_REACHED(place, bank, reference) {
        count += list_own_files(loader, ear_reached_by(bank, reference, place),
                                files ? files + count : NULL);
    }
    return count;
}
