#include "project/nodes.h"

#include "project/commands.h"
#include "project/paths.h"
#include "project/properties.h"
#include "project/switch_nodes.h"
#include "project/timeline_paths.h"
#include "project/transitions.h"

#include <string.h>

static bool is_bare_silence(const doc_value *value) {
    return strcmp(value->text, "silence") == 0;
}

static size_t fault_count(const event_reading *reading) {
    return diagnostics_error_count(reading->reader->list) + reading->skipped_count;
}

/* A path in a list. Its matches join the list, unless a switch stands above them. */
static void add_path(event_reading *reading, model_node *parent, const doc_value *path,
                     const model_file_options *file) {
    const model_node *node =
        read_path_nodes(reading, path, (path_use){parent->kind, true, file, NULL});
    if (node->kind == parent->kind) {
        g_array_append_vals(parent->children, node->children->data, node->children->len);
        reading->event->node_count--;
    } else {
        add_child(parent, node, EAR_NONE);
    }
}

static void add_item(event_reading *reading, model_node *parent, const doc_value *item,
                     node_context context) {
    node_fields fields;
    add_child(parent, read_node(reading, item, context, &fields), EAR_NONE);
    if (fields.weight.given) {
        child_at(parent, parent->children->len - 1)->weight = fields.weight.low;
        parent->weighted = true;
    }
}

static bool has_any_weight(const model_node *node) {
    for (guint i = 0; i < node->children->len; i++) {
        if ((float)child_at(node, i)->weight > 0) {
            return true;
        }
    }
    return false;
}

static model_node *read_container(event_reading *reading, model_kind kind, const doc_value *content,
                                  node_context inner) {
    if (content->kind == DOC_MAP || doc_item_count(content) == 0) {
        diagnose_error(reading->reader->list, content->place,
                       "'%s' takes a list of one node or more, or a path with *%s",
                       NODE_TABLE.fields[kind].name,
                       content->in_braces ? "; text that starts with { needs quotes" : "");
        return faulty_node(reading, content->place);
    }
    model_node *node = new_node(reading, kind, content->place);
    inner.scopes = scopes_of_children(kind);
    for (guint i = 0; i < doc_item_count(content) && !reading->refused; i++) {
        const doc_value *item = doc_item(content, i);
        if (strchr(item->text, '*')) {
            add_path(reading, node, item, inner.file);
        } else {
            add_item(reading, node, item, inner);
        }
    }
    if (!reading->refused && !has_any_weight(node)) {
        diagnose_error(reading->reader->list, content->place, "every weight here is 0");
        return faulty_node(reading, content->place);
    }
    return node;
}

static model_node *read_inner_event(event_reading *reading, const doc_value *name, uint32_t level) {
    project_reader *reader = reading->reader;
    const definition *target =
        reading->survey ? NULL : names_resolve_value(reader, &reader->events, name);
    if (!target) {
        return faulty_node(reading, name->place);
    }
    model_node *node = new_node(reading, MODEL_EVENT, name->place);
    node->event = ((const known_event *)target->item)->model;
    names_refer(reader, reading->name,
                (reference){target, name->place, node, level, reading->needs_depth > 0});
    return node;
}

static model_node *read_silence(event_reading *reading, const model_node *given) {
    if (!given->silence.given) {
        return faulty_node(reading, given->place);
    }
    model_node *node = new_node(reading, MODEL_SILENCE, given->place);
    node->silence = given->silence;
    return node;
}

static model_node *read_source(event_reading *reading, const doc_value *value) {
    const char *name = read_outside_name(reading->reader, value, "source");
    if (!name) {
        return faulty_node(reading, value->place);
    }
    model_node *node = new_node(reading, MODEL_SOURCE, value->place);
    node->source = name;
    return node;
}

static model_node *read_content(event_reading *reading, const node_fields *fields,
                                node_context inner) {
    switch (fields->node.kind) {
    case MODEL_SILENCE:
        return read_silence(reading, &fields->node);
    case MODEL_SWITCH:
        return read_switch_node(reading, fields, inner);
    case MODEL_DO:
        return new_do_node(reading, fields->content);
    case MODEL_SOURCE:
        return read_source(reading, fields->content);
    case MODEL_EVENT:
        return read_inner_event(reading, fields->content, inner.level - 1);
    default:
        return read_container(reading, fields->node.kind, fields->content, inner);
    }
}

/* Makes the node, or all those that its path stands for, with what belongs to each item. */
static model_node *read_items(event_reading *reading, const node_fields *fields, uint32_t level) {
    const model_node *given = &fields->node;
    const doc_value *content = fields->content;
    bool takes_nodes = NODE_TABLE.fields[given->kind].type == VALUE_NODES;
    if (takes_nodes && !reach_level(reading, level + 1, content->place)) {
        return faulty_node(reading, content->place);
    }
    if (given->kind == MODEL_FILE || (takes_nodes && *content->text && !is_bare_silence(content))) {
        model_node *node =
            read_path_nodes(reading, content, (path_use){given->kind, false, &given->file, fields});
        node->plays = path_loops_inside(fields) ? node->plays : given->plays;
        return node;
    }
    model_node *node =
        read_content(reading, fields, (node_context){&given->file, level + 1, SCOPE_ANYWHERE});
    apply_item_properties(fields, node);
    node->plays = given->plays;
    if (fields->timeline && !reading->survey) {
        node->timelines = find_timelines(reading, fields->timeline, (timeline_owner){0});
    }
    return node;
}

static model_node *read_map_node(event_reading *reading, const doc_value *map, node_context context,
                                 node_fields *fields) {
    project_reader *reader = reading->reader;
    if (!read_properties(reader, map, context.scopes, fields)) {
        return faulty_node(reading, map->place);
    }
    model_node *node = read_items(reading, fields, context.level);
    apply_properties(reader, fields, node);
    read_transitions(reading, fields, node, context.level);
    if (fields->needs) {
        node_fields needed;
        model_file_options unsaid = {0};
        node_context apart = {&unsaid, context.level + 1, SCOPE_ANYWHERE};
        reading->needs_depth++;
        node->needs = read_node(reading, fields->needs, apart, &needed);
        reading->needs_depth--;
    }
    return node;
}

model_node *read_node(event_reading *reading, const doc_value *value, node_context context,
                      node_fields *fields) {
    project_reader *reader = reading->reader;
    *fields = (node_fields){.node = {.place = value->place, .file = *context.file, .plays = 1}};
    bool is_known_faulty = g_hash_table_contains(reader->faulty_nodes, value);
    reading->skipped_count += is_known_faulty;
    if (!reach_level(reading, context.level, value->place) || is_known_faulty) {
        return faulty_node(reading, value->place);
    }
    size_t faults_before = fault_count(reading);
    model_node *node = NULL;
    if (value->kind == DOC_MAP) {
        node = read_map_node(reading, value, context, fields);
    } else if (is_bare_silence(value)) {
        node = new_node(reading, MODEL_SILENCE, value->place);
    } else if (*value->text) {
        node = read_path_nodes(reading, value, (path_use){MODEL_FILE, false, context.file, NULL});
    } else {
        diagnose_error(reader->list, value->place, "%s",
                       value->kind == DOC_LIST
                           ? "say how this list plays: random, shuffle, cycle, sequence or layers"
                           : "expected a path, `silence`, or a map such as {file: PATH}");
        node = faulty_node(reading, value->place);
    }
    node->written = value->place;
    if (fault_count(reading) > faults_before && !reading->event->stars) {
        g_hash_table_add(reader->faulty_nodes, (void *)value);
    }
    return node;
}
