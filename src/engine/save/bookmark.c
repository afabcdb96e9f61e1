#include "engine/save/bookmark.h"

static const ear_bank_link *link_at(const ear_bank *bank, const ear_bank_node *node,
                                    uint32_t place) {
    return &bank->links[node->children.first + place];
}

/* A bookmark goes on through an item that holds a choice. */
static const ear_bank_node *node_at(const ear_bank *bank, uint32_t index) {
    const ear_bank_node *node = &bank->nodes[index];
    if (node->kind != EAR_NODE_ITEM) {
        return node;
    }
    const ear_bank_node *body = &bank->nodes[link_at(bank, node, 0)->node];
    bool chooses = body->kind == EAR_NODE_SWITCH || body->kind == EAR_NODE_RANDOM ||
                   body->kind == EAR_NODE_SHUFFLE || body->kind == EAR_NODE_CYCLE;
    return chooses ? body : node;
}

static const ear_bank_node *child_at(const ear_bank *bank, const ear_bank_node *node,
                                     uint32_t place) {
    return node_at(bank, link_at(bank, node, place)->node);
}

/* The kind of step that leads down from a node, or EAR_SAVED_MUSIC where a bookmark ends. */
static ear_save_entry_type step_from(const ear_bank_node *node) {
    switch (node->kind) {
    case EAR_NODE_SWITCH:
        return EAR_SAVED_CASE;
    case EAR_NODE_LOOP:
        return EAR_SAVED_ROUND;
    case EAR_NODE_SEQUENCE:
    case EAR_NODE_RANDOM:
    case EAR_NODE_SHUFFLE:
    case EAR_NODE_CYCLE:
        return EAR_SAVED_CHILD;
    default:
        return EAR_SAVED_MUSIC;
    }
}

/* The first file at or below the node whose path has the id `wanted`, or any path for EAR_NO_ID.
 * Gives the id of its path, or EAR_NO_ID. */
static ear_id find_file(const ear_bank *bank, const ear_bank_node *node, ear_id wanted) {
    if (node->kind == EAR_NODE_FILE) {
        const ear_bank_file *file = &bank->files[bank->clips[node->subject].file];
        ear_id id = ear_id_of(ear_bank_text(bank, file->path));
        return wanted == EAR_NO_ID || wanted == id ? id : EAR_NO_ID;
    }
    ear_id found = EAR_NO_ID;
    for (uint32_t i = 0; found == EAR_NO_ID && i < node->children.count; i++) {
        found = find_file(bank, child_at(bank, node, i), wanted);
    }
    return found;
}

static ear_id name_of_child(const ear_bank *bank, const ear_bank_node *node, uint32_t place) {
    if (node->kind != EAR_NODE_SWITCH) {
        return find_file(bank, child_at(bank, node, place), EAR_NO_ID);
    }
    uint32_t value = link_at(bank, node, place)->value;
    return ear_id_of(value != EAR_NONE ? ear_bank_text(bank, bank->values[value].name) : "other");
}

static ear_save_entry name_step(const ear_bank *bank, const ear_bank_node *node, uint32_t place) {
    if (node->kind == EAR_NODE_LOOP) {
        return (ear_save_entry){EAR_SAVED_ROUND, {place}};
    }
    ear_save_entry step = {step_from(node), {name_of_child(bank, node, place)}};
    for (uint32_t before = 0; before < place; before++) {
        step.words[1] += name_of_child(bank, node, before) == step.words[0];
    }
    return step;
}

ear_named_steps ear_name_steps(const ear_bank *bank, uint32_t event,
                               const ear_placed_steps *steps) {
    ear_named_steps names = {0};
    const ear_bank_node *node = node_at(bank, bank->events[event].root);
    for (; names.count < steps->count && step_from(node) != EAR_SAVED_MUSIC; names.count++) {
        uint32_t place = steps->places[names.count];
        names.entries[names.count] = name_step(bank, node, place);
        node = child_at(bank, node, node->kind == EAR_NODE_LOOP ? 0 : place);
    }
    names.is_at_item = step_from(node) == EAR_SAVED_MUSIC;
    return names;
}

/* Where there are now fewer children of that name, it takes the last. */
static uint32_t find_child(const ear_bank *bank, const ear_bank_node *node,
                           const ear_save_entry *step) {
    uint32_t found = EAR_NONE;
    uint64_t equals = 0;
    for (uint32_t i = 0; i < node->children.count && equals <= step->words[1]; i++) {
        if (name_of_child(bank, node, i) == step->words[0]) {
            found = i;
            equals++;
        }
    }
    return found;
}

/* A list within a list changes its name with its first song. The next step will tell. */
static uint32_t find_changed_list(const ear_bank *bank, const ear_bank_node *node, ear_id name) {
    for (uint32_t i = 0; i < node->children.count; i++) {
        if (name != EAR_NO_ID && find_file(bank, child_at(bank, node, i), name) == name) {
            return i;
        }
    }
    return node->children.count == 1 ? 0 : EAR_NONE;
}

static uint32_t find_place(const ear_bank *bank, const ear_bank_node *node,
                           const ear_save_entry *step, bool is_last) {
    if (step->type != step_from(node)) {
        return EAR_NONE;
    }
    if (step->type == EAR_SAVED_ROUND) {
        uint32_t last_round = node->plays == EAR_FOREVER ? EAR_NONE - 1 : node->plays - 1;
        return step->words[0] < last_round ? (uint32_t)step->words[0] : last_round;
    }
    uint32_t place = find_child(bank, node, step);
    bool may_be_list = place == EAR_NONE && step->type == EAR_SAVED_CHILD && !is_last;
    return may_be_list ? find_changed_list(bank, node, step->words[0]) : place;
}

/* A loop that the project has gained since starts its first round, and one that it has lost is
 * passed over. */
bool ear_place_steps(const ear_bank *bank, uint32_t event, const ear_named_steps *names,
                     ear_placed_steps *steps) {
    const ear_bank_node *node = node_at(bank, bank->events[event].root);
    uint32_t next = 0;
    for (steps->count = 0; steps->count < EAR_MAX_BOOKMARK_STEPS;) {
        bool is_loop = node->kind == EAR_NODE_LOOP;
        bool has_round = next < names->count && names->entries[next].type == EAR_SAVED_ROUND;
        if (has_round && !is_loop) {
            next++;
            continue;
        }
        if (next == names->count && !(is_loop && names->is_at_item)) {
            break;
        }
        uint32_t place = 0;
        if (is_loop == has_round) {
            place = find_place(bank, node, &names->entries[next], next + 1 == names->count);
            next++;
        }
        if (place == EAR_NONE) {
            return false;
        }
        steps->places[steps->count++] = place;
        node = child_at(bank, node, is_loop ? 0 : place);
    }
    return next == names->count && names->is_at_item == (step_from(node) == EAR_SAVED_MUSIC);
}
