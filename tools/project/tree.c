/* Makes nodes, and counts them against the limits as it does, so that aliases cannot run away. */
#include "project/bounds.h"
#include "project/nodes.h"

static bool is_container(model_kind kind) {
    return kind != MODEL_FILE && kind != MODEL_SILENCE && kind != MODEL_DO &&
           kind != MODEL_SOURCE && kind != MODEL_EVENT;
}

model_node *new_node(event_reading *reading, model_kind kind, text_place place) {
    project_reader *reader = reading->reader;
    if (++reading->event->node_count > MAX_EVENT_NODES && !reading->refused) {
        diagnose_too_many_nodes(reader, reading->name);
        reader->is_too_large = true;
    }
    if (!spend_nodes(reader, 1, reading->name->place)) {
        reading->refused = true;
    }
    arena *storage = reader->model->storage;
    model_node *node = ARENA_NEW(storage, model_node);
    node->kind = kind;
    node->place = place;
    node->children = is_container(kind) ? arena_array(storage, sizeof(model_child)) : NULL;
    node->default_value = EAR_NONE;
    node->plays = 1;
    return node;
}

model_node *faulty_node(event_reading *reading, text_place place) {
    model_node *node = new_node(reading, MODEL_SILENCE, place);
    make_faulty(node);
    return node;
}

model_node *new_switch(event_reading *reading, const model_switch *subject, text_place place) {
    model_node *node = new_node(reading, MODEL_SWITCH, place);
    node->subject = subject;
    node->default_value = subject->default_value;
    return node;
}

void add_child(model_node *parent, const model_node *child, uint32_t value) {
    model_child link = {child, 1, value};
    g_array_append_val(parent->children, link);
}

bool reach_level(event_reading *reading, uint32_t level, text_place place) {
    if (level > MAX_EVENT_LEVELS && !reading->refused) {
        diagnose_too_many_levels(reading->reader, reading->name, place);
        reading->refused = true;
    }
    reading->event->level_count = MAX(reading->event->level_count, level);
    return !reading->refused;
}
