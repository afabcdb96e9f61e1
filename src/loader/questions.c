/* The game's questions about what is in memory. */
#include "bank/reference.h"
#include "loader/references.h"

static const ear_bank_leaf *leaf_of(const ear_bank *bank, uint32_t event, uint32_t place) {
    return &bank->leaves[bank->events[event].leaves.first + place];
}

static bool is_resident(const ear_loader *loader, uint32_t file) {
    return loader->units[file].state == EAR_UNIT_RESIDENT;
}

static bool has_own_files(const ear_loader *loader, uint32_t event) {
    const ear_bank *bank = loader->bank;
    for (uint32_t i = 0; i < bank->events[event].leaves.count; i++) {
        const ear_bank_leaf *leaf = leaf_of(bank, event, i);
        uint32_t count = ear_references_open_leaf(loader, leaf) ? leaf->files.count : 0;
        for (uint32_t j = 0; j < count; j++) {
            if (!is_resident(loader, bank->indices[leaf->files.first + j])) {
                return false;
            }
        }
    }
    return true;
}

bool ear_loader_is_ready(ear_loader *loader, uint32_t event) {
    bool is_ready = true;
    ear_mutex_lock(loader->mutex);
    EAR_FOR_EACH_REACHED(place, loader->bank, event) {
        is_ready = is_ready && has_own_files(loader, ear_reached_by(loader->bank, event, place));
    }
    ear_mutex_unlock(loader->mutex);
    return is_ready;
}

typedef struct file_list {
    ear_file_info *files;
    size_t capacity;
    size_t count;
} file_list;

static void add_file(file_list *list, ear_loader *loader, uint32_t file) {
    const ear_bank *bank = loader->bank;
    if (loader->files[file].question == loader->question) {
        return;
    }
    loader->files[file].question = loader->question;
    if (list->count < list->capacity) {
        list->files[list->count] = (ear_file_info){
            .path = ear_bank_text(bank, bank->files[file].path),
            .bytes = ear_bank_resident_bytes(bank, file),
            .streams = bank->files[file].flags & EAR_FILE_STREAMS,
            .resident = is_resident(loader, file),
        };
    }
    list->count++;
}

size_t ear_loader_event_files(ear_loader *loader, uint32_t event, ear_file_info *files,
                              size_t capacity) {
    const ear_bank *bank = loader->bank;
    file_list list = {.files = files, .capacity = capacity};
    ear_mutex_lock(loader->mutex);
    loader->question++;
    EAR_FOR_EACH_REACHED(place, bank, event) {
        uint32_t reached = ear_reached_by(bank, event, place);
        for (uint32_t i = 0; i < bank->events[reached].leaves.count; i++) {
            ear_span span = leaf_of(bank, reached, i)->files;
            for (uint32_t j = 0; j < span.count; j++) {
                add_file(&list, loader, bank->indices[span.first + j]);
            }
        }
    }
    ear_mutex_unlock(loader->mutex);
    return list.count;
}

ear_file_use ear_loader_file_use(ear_loader *loader, uint32_t file) {
    ear_mutex_lock(loader->mutex);
    const ear_file_state *state = &loader->files[file];
    uint8_t stage = loader->units[file].state;
    bool has_room =
        stage == EAR_UNIT_LOADING || stage == EAR_UNIT_RESIDENT || stage == EAR_UNIT_EVICTING;
    uint64_t bytes = has_room ? ear_bank_resident_bytes(loader->bank, file) : 0;
    ear_file_use use = {bytes + state->page_bytes,
                        state->needs > 0 || loader->units[file].pins > 0};
    ear_mutex_unlock(loader->mutex);
    return use;
}

static bool leaf_has_file(const ear_bank *bank, const ear_bank_leaf *leaf, uint32_t file) {
    for (uint32_t i = 0; i < leaf->files.count; i++) {
        if (bank->indices[leaf->files.first + i] == file) {
            return true;
        }
    }
    return false;
}

/* Marks the events and values of the needed leaves that have the file. */
static void mark_references(ear_loader *loader, uint32_t file) {
    const ear_bank *bank = loader->bank;
    loader->question++;
    for (uint32_t i = 0; i < bank->header->leaves.count; i++) {
        const ear_bank_leaf *leaf = &bank->leaves[i];
        if (loader->leaf_is_needed[i] && leaf_has_file(bank, leaf, file)) {
            loader->references[leaf->event].question = loader->question;
            for (uint32_t j = 0; j < leaf->gate_count; j++) {
                uint32_t value = bank->indices[leaf->values.first + j];
                loader->references[ear_value_reference(bank, value)].question = loader->question;
            }
        }
    }
}

static bool is_marked(const ear_loader *loader, uint32_t reference) {
    const ear_bank_group *group = ear_referenced_group(loader->bank, reference);
    for (uint32_t i = 0; group && i < ear_group_size(group); i++) {
        if (is_marked(loader, ear_group_member(loader->bank, group, i))) {
            return true;
        }
    }
    EAR_FOR_EACH_REACHED(place, loader->bank, reference) {
        if (loader->references[ear_reached_by(loader->bank, reference, place)].question ==
            loader->question) {
            return true;
        }
    }
    return false;
}

typedef struct holder_list {
    ear_holder *holders;
    size_t capacity;
    size_t count;
} holder_list;

static void add_holder(holder_list *list, ear_holder_type type, uint32_t count, const char *what) {
    if (count > 0 && list->count < list->capacity) {
        list->holders[list->count] = (ear_holder){type, count, what};
    }
    list->count += count > 0;
}

static void add_holders_of(holder_list *list, const ear_loader *loader, uint32_t reference) {
    const ear_bank *bank = loader->bank;
    const ear_reference_state *state = &loader->references[reference];
    const char *what = ear_reference_name(bank, reference);
    if (ear_referenced_group(bank, reference)) {
        add_holder(list, EAR_HOLDER_GROUP, state->loads, what);
    } else if (ear_referenced_value(bank, reference)) {
        add_holder(list, EAR_HOLDER_VALUE, state->loads, what);
        add_holder(list, EAR_HOLDER_SET, state->sets, what);
    } else {
        add_holder(list, EAR_HOLDER_EVENT, state->loads, what);
        add_holder(list, EAR_HOLDER_PRELOAD,
                   (bank->events[reference].flags & EAR_EVENT_PRELOAD) != 0, what);
    }
}

size_t ear_loader_file_holders(ear_loader *loader, uint32_t file, ear_holder *holders,
                               size_t capacity) {
    holder_list list = {.holders = holders, .capacity = capacity};
    ear_mutex_lock(loader->mutex);
    mark_references(loader, file);
    for (uint32_t reference = 0; reference < ear_reference_count(loader->bank); reference++) {
        if (is_marked(loader, reference)) {
            add_holders_of(&list, loader, reference);
        }
    }
    add_holder(&list, EAR_HOLDER_PLAYING, loader->units[file].pins, NULL);
    ear_mutex_unlock(loader->mutex);
    return list.count;
}
