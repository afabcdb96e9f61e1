#include "project/transitions.h"

#include "project/switch_nodes.h"

static model_transition read_transition(event_reading *reading, const doc_value *map,
                                        node_context context, transition_fields *fields) {
    *fields = (transition_fields){.sync = EAR_SYNC_NOW, .shape = EAR_SHAPE_POWER};
    read_fields(reading->reader, map, &TRANSITION_TABLE, context.scopes, fields);
    node_fields via;
    context.scopes = SCOPE_ANYWHERE;
    return (model_transition){
        .place = map->place,
        .from = EAR_NONE,
        .to = EAR_NONE,
        .sync = (ear_sync)fields->sync,
        .shape = (ear_shape)fields->shape,
        .entry = (ear_entry)fields->entry,
        .fade_out = fields->fade_out.given ? fields->fade_out : fields->fade,
        .fade_in = fields->fade_in.given ? fields->fade_in : fields->fade,
        .via = fields->via ? read_node(reading, fields->via, context, &via) : NULL,
    };
}

/* The values that a `from` or a `to` names. The caller frees them. */
static GArray *read_end(project_reader *reader, const model_switch *subject,
                        const doc_value *names) {
    GArray *values = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t value = EAR_NONE;
    if (!names) {
        return g_array_append_val(values, value);
    }
    guint count = names->kind == DOC_LIST ? doc_count(names) : 1;
    if (count == 0) {
        diagnose_error(reader->list, names->place,
                       "this matches no value; leave it out to match any");
    }
    for (guint i = 0; i < count && spend_nodes(reader, 1, names->place); i++) {
        if (read_case_value(reader, switch_of(reader, subject), doc_item(names, i), &value)) {
            value = value == EAR_NONE ? EAR_OTHER_VALUE : value;
            g_array_append_val(values, value);
        }
    }
    return values;
}

static void add_pairs(project_reader *reader, model_node *node, model_transition rule,
                      const transition_fields *fields) {
    g_autoptr(GArray) from = read_end(reader, node->subject, fields->from);
    g_autoptr(GArray) to = read_end(reader, node->subject, fields->to);
    if (!spend_nodes(reader, (size_t)from->len * to->len, rule.place)) {
        return;
    }
    for (guint i = 0; i < from->len * to->len; i++) {
        rule.from = g_array_index(from, uint32_t, i / to->len);
        rule.to = g_array_index(to, uint32_t, i % to->len);
        if (!node->transitions) {
            node->transitions = arena_array(reader->model->storage, sizeof rule);
        }
        g_array_append_val(node->transitions, rule);
    }
}

void read_transitions(event_reading *reading, const node_fields *fields, model_node *node,
                      uint32_t level) {
    if (!fields->transition && !fields->transitions) {
        return;
    }
    project_reader *reader = reading->reader;
    /* Times within the cases' files mean nothing in that of a `via`. */
    const model_file_options *cases = &fields->node.file;
    model_file_options file = {
        .prefetch = cases->prefetch, .stream = cases->stream, .encoding = cases->encoding};
    transition_fields given;
    if (fields->transition) {
        model_transition *plain = ARENA_NEW(reader->model->storage, model_transition);
        *plain = read_transition(reading, fields->transition,
                                 (node_context){&file, level + 1, SCOPE_ANYWHERE}, &given);
        node->transition = node->kind == MODEL_SWITCH ? plain : NULL;
    }
    guint count = fields->transitions ? doc_item_count(fields->transitions) : 0;
    for (guint i = 0; i < count && !reading->refused && spend_nodes(reader, 1, node->place); i++) {
        model_transition rule =
            read_transition(reading, doc_item(fields->transitions, i),
                            (node_context){&file, level + 1, SCOPE_RULE}, &given);
        if (node->kind == MODEL_SWITCH) {
            add_pairs(reader, node, rule, &given);
        }
    }
}
