#include "editor/event_tree.h"

typedef struct tree_walk {
    const ear_bank *bank;
    GArray *rows;
} tree_walk;

static void add_row(tree_walk *walk, tree_row row);

/* The cooker may wrap a node in an item and a loop. */
static uint32_t unwrap(const ear_bank *bank, uint32_t index) {
    while (index != EAR_NONE &&
           (bank->nodes[index].kind == EAR_NODE_LOOP || bank->nodes[index].kind == EAR_NODE_ITEM)) {
        index = bank->links[bank->nodes[index].children.first].node;
    }
    return index;
}

static uint32_t linked_node(const ear_bank *bank, uint32_t parent, uint32_t place) {
    return parent == EAR_NONE ? EAR_NONE
                              : bank->links[bank->nodes[parent].children.first + place].node;
}

/* The bank sorts a switch's cases by value. */
static uint32_t place_in_bank(const model_node *node, uint32_t place) {
    if (node->kind != MODEL_SWITCH) {
        return place;
    }
    const model_child *cases = (const model_child *)node->children->data;
    uint32_t lower = 0;
    for (guint i = 0; i < node->children->len; i++) {
        lower += cases[i].value < cases[place].value;
    }
    return lower;
}

static tree_row below(tree_row row, uint32_t place, const model_node *node, uint32_t bank_node) {
    return (tree_row){.id = g_strdup_printf("%s.%u", row.id, place),
                      .depth = row.depth + 1,
                      .node = node,
                      .parent = row.node,
                      .owner = row.owner,
                      .bank_node = bank_node};
}

static bool has_room(const tree_walk *walk) {
    return walk->rows->len < EVENT_TREE_MAX_ROWS;
}

static void add_children(tree_walk *walk, tree_row row) {
    const model_node *node = row.node;
    for (guint i = 0; i < node->children->len && has_room(walk); i++) {
        const model_child *child = &g_array_index(node->children, model_child, i);
        tree_row next = below(row, i, child->node,
                              linked_node(walk->bank, row.bank_node, place_in_bank(node, i)));
        if (node->kind == MODEL_SWITCH) {
            next.role =
                child->value == EAR_NONE ? "other" : node->subject->values->pdata[child->value];
        }
        add_row(walk, next);
    }
}

/* The transitions that one rule stands for come together, and share their `via`. */
static void add_bridges(tree_walk *walk, tree_row row) {
    const model_node *node = row.node;
    guint rules = node->transitions ? node->transitions->len : 0;
    const model_node *last = NULL;
    for (guint i = 0; i <= rules && has_room(walk); i++) {
        const model_transition *rule =
            i < rules ? &g_array_index(node->transitions, model_transition, i) : node->transition;
        if (rule && rule->via && rule->via != last) {
            tree_row next = below(row, node->children->len + i, rule->via, EAR_NONE);
            next.role = "via";
            add_row(walk, next);
            last = rule->via;
        }
    }
}

static void add_row(tree_walk *walk, tree_row row) {
    row.bank_node = unwrap(walk->bank, row.bank_node);
    g_array_append_val(walk->rows, row);
    if (row.node->kind == MODEL_EVENT && has_room(walk)) {
        const model_event *inner = row.node->event;
        tree_row next = below(row, 0, inner->root, linked_node(walk->bank, row.bank_node, 0));
        next.parent = NULL;
        next.owner = inner;
        add_row(walk, next);
    } else if (row.node->children) {
        add_children(walk, row);
        add_bridges(walk, row);
    }
}

static void clear_row(void *row) {
    g_free(((tree_row *)row)->id);
}

GArray *event_tree_rows(const project_edition *edition, const model_event *event) {
    tree_walk walk = {&edition->audio->tables, g_array_new(FALSE, FALSE, sizeof(tree_row))};
    g_array_set_clear_func(walk.rows, clear_row);
    add_row(&walk, (tree_row){.id = g_strdup("0"),
                              .node = event->root,
                              .owner = event,
                              .bank_node = walk.bank->events[event->index].root});
    return walk.rows;
}
