/* Lowers the model's nodes to the bank's, children first. */
#include "cook/clip.h"
#include "cook/cooker.h"
#include "cook/heads.h"

#define MAX_WEIGHT 1e12

static ear_range range_of(model_range range) {
    return (ear_range){(float)range.low, (float)range.high};
}

static ear_time_range times_of(model_range range_s) {
    return (ear_time_range){ear_ticks_of_seconds(range_s.low), ear_ticks_of_seconds(range_s.high)};
}

static ear_bank_node blank_node(ear_node_kind kind) {
    return (ear_bank_node){
        .kind = (uint16_t)kind,
        .bus = EAR_NONE,
        .subject = EAR_NONE,
        .default_value = EAR_NONE,
        .plays = 1,
    };
}

/* What is drawn afresh each time a loop goes round. */
static void set_each_round(ear_bank_node *record, const model_node *model) {
    record->volume_db = range_of(model->volume_db);
    record->pitch_st = range_of(model->pitch_st);
    record->length = times_of(model->length_s);
    record->flags |= model->weighted ? EAR_NODE_WEIGHTED : 0;
}

/* What applies once to a play, however often it goes round. */
static void set_once(ear_bank_node *record, const model_node *model) {
    record->bus = model->bus ? model->bus->index : EAR_NONE;
    record->plays = model->plays;
    record->delay = times_of(model->delay_s);
    record->fade_in = times_of(model->fade_in_s);
    record->fade_out = times_of(model->fade_out_s);
    record->flags |= model->fade_in_s.given ? EAR_NODE_HAS_FADE_IN : 0;
    record->flags |= model->fade_out_s.given ? EAR_NODE_HAS_FADE_OUT : 0;
    record->flags |= model->plays == EAR_FOREVER ? EAR_NODE_MAY_NOT_END : 0;
}

static uint32_t add_clip(cooker *cook, const cook_node *node) {
    cook_file *file = node->file;
    ear_bank_clip clip;
    if (file->media->error || !clip_of_node(node->model, file->media, cook->list, &clip)) {
        return EAR_NONE;
    }
    clip.file = file->index;
    heads_cover_clip(file, node->model, &clip);
    return table_add(cook->tables.clips, &clip);
}

/* A parent's links must be added one after another. */
static void add_link(bank_tables *tables, ear_bank_node *parent, ear_bank_link link) {
    uint32_t index = table_add(tables->links, &link);
    parent->children.first = index - parent->children.count++;
    parent->flags |=
        g_array_index(tables->nodes, ear_bank_node, link.node).flags & EAR_NODE_MAY_NOT_END;
}

static void adopt(cooker *cook, cook_node *node, ear_bank_node *record, model_child child) {
    const model_node *model = node->model;
    const cook_node *cooked = cooker_node(cook, child.node);
    if (child.weight > MAX_WEIGHT) {
        diagnose_error(cook->list, child.node->place, "a weight can be at most %g", MAX_WEIGHT);
    }
    bool is_case = model->kind == MODEL_SWITCH;
    ear_bank_link link = {
        .node = cooked->index,
        .value = is_case ? cooker_value(cook, model->subject, child.value) : EAR_NONE,
        .weight = (float)child.weight,
    };
    add_link(&cook->tables, record, link);
    node->depth = MAX(node->depth, cooked->depth + 1);
}

static int by_value(const void *a, const void *b) {
    return order_of(((const model_child *)a)->value, ((const model_child *)b)->value);
}

static void adopt_all(cooker *cook, cook_node *node, ear_bank_node *record,
                      const GArray *children) {
    for (uint32_t i = 0; i < children->len; i++) {
        adopt(cook, node, record, g_array_index(children, model_child, i));
    }
}

static void add_cases(cooker *cook, cook_node *node, ear_bank_node *record) {
    const model_switch *subject = node->model->subject;
    record->subject = subject->index;
    record->default_value = cooker_value(cook, subject, node->model->default_value);
    g_autoptr(GArray) sorted = g_array_copy(node->model->children);
    g_array_sort(sorted, by_value);
    adopt_all(cook, node, record, sorted);
}

static ear_bank_node lower_body(cooker *cook, cook_node *node) {
    static const ear_node_kind kinds[] = {
        [MODEL_FILE] = EAR_NODE_FILE,      [MODEL_SILENCE] = EAR_NODE_SILENCE,
        [MODEL_RANDOM] = EAR_NODE_RANDOM,  [MODEL_SHUFFLE] = EAR_NODE_SHUFFLE,
        [MODEL_CYCLE] = EAR_NODE_CYCLE,    [MODEL_SEQUENCE] = EAR_NODE_SEQUENCE,
        [MODEL_LAYERS] = EAR_NODE_LAYERS,  [MODEL_SWITCH] = EAR_NODE_SWITCH,
        [MODEL_EVENT] = EAR_NODE_SEQUENCE,
    };
    const model_node *model = node->model;
    ear_bank_node record = blank_node(kinds[model->kind]);
    if (model->kind == MODEL_FILE) {
        record.subject = add_clip(cook, node);
    } else if (model->kind == MODEL_SWITCH) {
        add_cases(cook, node, &record);
    } else if (model->kind == MODEL_EVENT) {
        adopt(cook, node, &record, (model_child){model->event->root, 1, EAR_NONE});
    } else if (model->children) {
        adopt_all(cook, node, &record, model->children);
    }
    set_each_round(&record, model);
    return record;
}

static void lower(cooker *cook, cook_node *node) {
    node->depth = 1;
    ear_bank_node record = lower_body(cook, node);
    if (node->model->plays != 1 && node->model->kind != MODEL_FILE) {
        uint32_t body = table_add(cook->tables.nodes, &record);
        record = blank_node(EAR_NODE_LOOP);
        add_link(&cook->tables, &record, (ear_bank_link){body, EAR_NONE, 1});
        node->depth++;
    }
    set_once(&record, node->model);
    node->index = table_add(cook->tables.nodes, &record);
}

static void set_root(cooker *cook, const model_event *event) {
    const cook_node *root = cooker_node(cook, event->root);
    g_array_index(cook->tables.events, ear_bank_event, event->index).root = root->index;
    if (root->depth > EAR_MAX_NODE_DEPTH) {
        diagnose_error(cook->list, event->place,
                       "event '%s' is %u levels deep, counting one for each loop and each {switch} "
                       "in a path; the most is %u",
                       event->name, root->depth, EAR_MAX_NODE_DEPTH);
    }
}

void cook_nodes(cooker *cook) {
    for (uint32_t i = 0; i < cook->nodes->len; i++) {
        lower(cook, cook->nodes->pdata[i]);
    }
    for (uint32_t i = 0; i < cook->model->events->len; i++) {
        set_root(cook, cook->model->events->pdata[i]);
    }
}
