/* Walks each event's cooked tree, pairing each path of switch values with the files at its end. */
#include "common/order.h"
#include "cook/cooker.h"

/* Nodes visited and values stored, in the whole project. Events that share a large tree each walk
 * it, so the project's size alone does not bound this. */
#define MAX_STEPS 10000000U

/* What the path so far asks of one switch. */
typedef struct condition {
    uint32_t value; /* or EAR_NONE */
    bool is_gate;
} condition;

typedef struct leaf_file {
    uint32_t leaf;
    uint32_t file;
} leaf_file;

typedef struct leaf_walk {
    bank_tables *tables;
    GHashTable *needs_of;
    const model_event *event;
    condition *conditions; /* for each switch */
    GArray *asked;         /* the switches that have a condition */
    GArray *key;           /* scratch for leaf_of_path */
    GHashTable *leaf_of;   /* this event's: key to index */
    GArray *found;         /* this event's leaf_file, with repeats */
    uint64_t steps;
} leaf_walk;

/* Keys sort their gates first, then by value. */
#define NOT_A_GATE (UINT64_C(1) << 32)

static int by_number(const void *a, const void *b) {
    return ORDER_OF(*(const uint64_t *)a, *(const uint64_t *)b);
}

static uint32_t add_leaf(leaf_walk *walk) {
    GArray *indices = walk->tables->indices;
    ear_bank_leaf leaf = {.event = walk->event->index, .values = {indices->len, walk->key->len}};
    for (uint32_t i = 0; i < walk->key->len; i++) {
        uint64_t entry = g_array_index(walk->key, uint64_t, i);
        uint32_t value = (uint32_t)entry;
        table_add(indices, &value);
        leaf.gate_count += entry < NOT_A_GATE;
    }
    return table_add(walk->tables->leaves, &leaf);
}

static uint32_t leaf_of_path(leaf_walk *walk) {
    g_array_set_size(walk->key, 0);
    for (uint32_t i = 0; i < walk->asked->len; i++) {
        condition asked = walk->conditions[g_array_index(walk->asked, uint32_t, i)];
        uint64_t entry = asked.value + (asked.is_gate ? 0 : NOT_A_GATE);
        table_add(walk->key, &entry);
    }
    g_array_sort(walk->key, by_number);
    walk->steps += walk->key->len;

    g_autoptr(GBytes) key = g_bytes_new(walk->key->data, walk->key->len * sizeof(uint64_t));
    uint32_t *leaf = g_hash_table_lookup(walk->leaf_of, key);
    if (!leaf) {
        leaf = g_new(uint32_t, 1);
        *leaf = add_leaf(walk);
        g_hash_table_insert(walk->leaf_of, g_bytes_ref(key), leaf);
    }
    return *leaf;
}

static void walk_node(leaf_walk *walk, uint32_t index, uint32_t *leaf);

static void walk_case(leaf_walk *walk, const ear_bank_node *node, ear_bank_link link) {
    condition *now = &walk->conditions[node->subject];
    condition before = *now;
    if (before.value != EAR_NONE && before.value != link.value) {
        walk->steps++;
        return;
    }
    bool is_gate = node->subject == EAR_LANGUAGE_SWITCH ||
                   (walk->event->on_reference && link.value != node->default_value);
    *now = (condition){link.value, before.is_gate || is_gate};
    uint32_t asked_before = walk->asked->len;
    if (before.value == EAR_NONE) {
        table_add(walk->asked, &node->subject);
    }
    uint32_t leaf = EAR_NONE;
    walk_node(walk, link.node, &leaf);
    g_array_set_size(walk->asked, asked_before);
    *now = before;
}

/* A link that has no value adds no condition. */
static void walk_link(leaf_walk *walk, const ear_bank_node *node, ear_bank_link link,
                      uint32_t *leaf) {
    if (link.value == EAR_NONE || link.value == EAR_OTHER_VALUE) {
        walk_node(walk, link.node, leaf);
    } else {
        walk_case(walk, node, link);
    }
}

static void walk_vias(leaf_walk *walk, const ear_bank_node *node, uint32_t *leaf) {
    const bank_tables *tables = walk->tables;
    ear_span rules = g_array_index(tables->extras, ear_bank_extra, node->extra).transitions;
    for (uint32_t i = 0; i < rules.count && walk->steps++ <= MAX_STEPS; i++) {
        const ear_bank_transition *rule =
            &g_array_index(tables->transitions, ear_bank_transition, rules.first + i);
        if (rule->via != EAR_NONE) {
            walk_node(walk, rule->via, leaf);
        }
    }
}

/* `leaf` is the present path's. It is EAR_NONE until a file needs it, so that none is empty. */
static void walk_node(leaf_walk *walk, uint32_t index, uint32_t *leaf) {
    const bank_tables *tables = walk->tables;
    const ear_bank_node *node = &g_array_index(tables->nodes, ear_bank_node, index);
    walk->steps++;
    if (node->kind == EAR_NODE_FILE) {
        if (*leaf == EAR_NONE) {
            *leaf = leaf_of_path(walk);
        }
        uint32_t file = g_array_index(tables->clips, ear_bank_clip, node->subject).file;
        table_add(walk->found, &(leaf_file){*leaf, file});
    }
    for (uint32_t i = 0; i < node->children.count && walk->steps <= MAX_STEPS; i++) {
        ear_bank_link link = g_array_index(tables->links, ear_bank_link, node->children.first + i);
        walk_link(walk, node, link, leaf);
    }
    walk_vias(walk, node, leaf);
    const uint32_t *needed = g_hash_table_lookup(walk->needs_of, &index);
    if (needed) {
        walk_node(walk, *needed, leaf);
    }
}

static int by_leaf_and_file(const void *a, const void *b) {
    const leaf_file *left = a;
    const leaf_file *right = b;
    int order = ORDER_OF(left->leaf, right->leaf);
    return order ? order : ORDER_OF(left->file, right->file);
}

static void store_files(bank_tables *tables, GArray *found) {
    g_array_sort(found, by_leaf_and_file);
    for (uint32_t i = 0; i < found->len; i++) {
        const leaf_file *pair = &g_array_index(found, leaf_file, i);
        if (i == 0 || by_leaf_and_file(pair - 1, pair) != 0) {
            ear_span *files = &g_array_index(tables->leaves, ear_bank_leaf, pair->leaf).files;
            files->first = table_add(tables->indices, &pair->file) - files->count;
            files->count++;
        }
    }
}

static void walk_event(leaf_walk *walk) {
    bank_tables *tables = walk->tables;
    ear_bank_event *record = &g_array_index(tables->events, ear_bank_event, walk->event->index);
    uint32_t first = tables->leaves->len;
    uint32_t leaf = EAR_NONE;
    walk_node(walk, record->root, &leaf);
    store_files(tables, walk->found);
    record->leaves = table_since(tables->leaves, first);
    g_array_set_size(walk->found, 0);
    g_hash_table_remove_all(walk->leaf_of);
}

/* Counts each value's leaves and, once their places are reserved, also writes them there. */
static void count_gated(bank_tables *tables, bool write) {
    uint32_t *indices = (void *)tables->indices->data;
    for (uint32_t index = 0; index < tables->leaves->len; index++) {
        const ear_bank_leaf *leaf = &g_array_index(tables->leaves, ear_bank_leaf, index);
        for (uint32_t i = 0; i < leaf->gate_count; i++) {
            uint32_t gate = indices[leaf->values.first + i];
            ear_span *gated = &g_array_index(tables->values, ear_bank_value, gate).leaves;
            if (write) {
                indices[gated->first + gated->count] = index;
            }
            gated->count++;
        }
    }
}

static void index_gates(bank_tables *tables) {
    count_gated(tables, false);
    for (uint32_t i = 0; i < tables->values->len; i++) {
        ear_span *gated = &g_array_index(tables->values, ear_bank_value, i).leaves;
        uint32_t first = tables->indices->len;
        g_array_set_size(tables->indices, first + gated->count);
        *gated = (ear_span){first, 0};
    }
    count_gated(tables, true);
}

void cook_leaves(cooker *cook) {
    g_autofree condition *conditions = g_new0(condition, cook->model->switches->len);
    for (uint32_t i = 0; i < cook->model->switches->len; i++) {
        conditions[i].value = EAR_NONE;
    }
    g_autoptr(GArray) asked = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) key = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(leaf_file));
    g_autoptr(GHashTable) leaf_of =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    leaf_walk walk = {&cook->tables, cook->needs_of, NULL,  conditions, asked,
                      key,           leaf_of,        found, 0};

    for (uint32_t i = 0; i < cook->model->events->len; i++) {
        walk.event = cook->model->events->pdata[i];
        walk_event(&walk);
        if (walk.steps > MAX_STEPS) {
            diagnose_error(cook->list, walk.event->place,
                           "event '%s' takes the project past %u nodes and switch values, counting "
                           "a tree again for each 'event:' or alias that uses it",
                           walk.event->name, MAX_STEPS);
            return;
        }
    }
    index_gates(&cook->tables);
}
