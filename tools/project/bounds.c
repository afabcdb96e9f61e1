#include "project/bounds.h"

#include "project/nodes.h"

void diagnose_too_many_nodes(project_reader *reader, const definition *event) {
    diagnose_error(reader->list, event->place,
                   "event '%s' has more than 100,000 nodes, counting `event:` and aliases",
                   event->name);
}

void diagnose_too_many_levels(project_reader *reader, const definition *event, text_place place) {
    diagnose_error(reader->list, place,
                   "event '%s' has more than 64 levels, counting `event:` and aliases",
                   event->name);
}

void make_faulty(model_node *node) {
    /* It has a length, lest a loop around it be called empty. */
    *node = (model_node){.kind = MODEL_SILENCE,
                         .place = node->place,
                         .default_value = EAR_NONE,
                         .silence = {true, node->place, {.seconds = 1}, {.seconds = 1}},
                         .plays = 1};
}

static bool measure(project_reader *reader, model_node *node, size_t *node_count);

static bool takes_time(model_time_range range) {
    return !model_time_is_zero(range.low) || !model_time_is_zero(range.high);
}

static bool lasts_by_itself(const model_node *node) {
    return node->kind == MODEL_FILE || node->kind == MODEL_SOURCE || node->kind == MODEL_SCATTER ||
           takes_time(node->silence) || takes_time(node->length);
}

static void measure_vias(project_reader *reader, const model_node *node, size_t *node_count) {
    const model_node *last = node->transition ? node->transition->via : NULL;
    if (last) {
        measure(reader, (model_node *)last, node_count);
    }
    for (guint i = 0;
         node->transitions && i < node->transitions->len && *node_count <= MAX_EVENT_NODES; i++) {
        const model_node *via = g_array_index(node->transitions, model_transition, i).via;
        if (via && via != last) {
            measure(reader, (model_node *)via, node_count);
        }
        last = via;
    }
}

/* Counts the nodes of a tree until they are too many, and tells whether it never takes any time. */
static bool measure(project_reader *reader, model_node *node, size_t *node_count) {
    ++*node_count;
    bool is_empty = !lasts_by_itself(node);
    measure_vias(reader, node, node_count);
    if (node->needs) {
        measure(reader, (model_node *)node->needs, node_count);
    }
    if (node->kind == MODEL_EVENT) {
        const known_event *inner = names_at(&reader->events, node->event->index)->item;
        *node_count += inner->node_count;
        is_empty = is_empty && inner->is_empty;
    }
    for (guint i = 0; node->children && i < node->children->len; i++) {
        is_empty = *node_count <= MAX_EVENT_NODES &&
                   measure(reader, (model_node *)child_at(node, i)->node, node_count) && is_empty;
    }
    if (is_empty && node->plays != 1) {
        diagnose_error(reader->list, node->place,
                       "this loop is empty: nothing in it takes any time");
        make_faulty(node);
        return false;
    }
    return is_empty && !takes_time(node->delay);
}

/* The events that it names are measured already. */
static void count_inner_levels(project_reader *reader, const definition *name) {
    known_event *event = name->item;
    for (guint i = 0; i < reference_count(name); i++) {
        const reference *link = reference_at(name, i);
        const known_event *inner = link->target ? link->target->item : NULL;
        if (!inner) {
            make_faulty(link->node);
        } else if (link->level + inner->level_count > MAX_EVENT_LEVELS) {
            diagnose_too_many_levels(reader, name, link->place);
            make_faulty(link->node);
        } else {
            event->level_count = MAX(event->level_count, link->level + inner->level_count);
        }
    }
}

void check_event_limits(project_reader *reader) {
    const GPtrArray *order = names_in_order(reader, &reader->events, "");
    size_t total = 0;
    for (guint i = 0; i < order->len; i++) {
        const definition *name = order->pdata[i];
        known_event *event = name->item;
        model_node *root = (model_node *)event->model->root;
        if (total > MAX_EXPANSION) {
            make_faulty(root);
            continue;
        }
        count_inner_levels(reader, name);
        event->node_count = 0;
        event->is_empty = measure(reader, root, &event->node_count);
        total += event->node_count;
        if (event->node_count > MAX_EVENT_NODES) {
            diagnose_too_many_nodes(reader, name);
            make_faulty(root);
            event->node_count = 1;
            event->is_empty = false;
        }
        if (total > MAX_EXPANSION) {
            diagnose_error(reader->list, name->place,
                           "the project has more than 10,000,000 nodes, counting `event:`");
        }
    }
}
