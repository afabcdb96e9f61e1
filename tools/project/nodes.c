#include "project/nodes.h"

#include "project/cases.h"
#include "project/paths.h"
#include "project/properties.h"
#include "project/values.h"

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
        read_path_nodes(reading, path, (path_use){parent->kind, true, file, 1});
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
    if (!reach_level(reading, inner.level, content->place)) {
        return faulty_node(reading, content->place);
    }
    if (*content->text && !is_bare_silence(content)) {
        return read_path_nodes(reading, content, (path_use){kind, false, inner.file, 1});
    }
    if (content->kind == DOC_MAP || doc_item_count(content) == 0) {
        diagnose_error(reading->reader->list, content->place,
                       "'%s' takes a list of one node or more, or a path with *%s",
                       NODE_TABLE.fields[kind].name,
                       content->in_braces ? "; text that starts with { needs quotes" : "");
        return faulty_node(reading, content->place);
    }
    model_node *node = new_node(reading, kind, content->place);
    inner.scopes = kind == MODEL_RANDOM ? SCOPE_CHILD_OF_RANDOM : SCOPE_ANYWHERE;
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

/* False if the key is no value of the switch. */
static bool read_case_value(project_reader *reader, const known_switch *subject,
                            const doc_value *key, uint32_t *value) {
    *value = EAR_NONE;
    if (strcmp(key->text, OTHER_CASE) == 0) {
        return true;
    }
    const definition *found = names_resolve(reader, &subject->values, key->text, key->place);
    *value = found ? found->index : EAR_NONE;
    return found != NULL;
}

/* In an event that a `*` made, a case that has no file for it is left out. Returns the path of the
 * last such case, or NULL. */
static const doc_value *add_cases(event_reading *reading, model_node *node,
                                  const known_switch *subject, const doc_value *cases,
                                  node_context inner) {
    const doc_value *missing_before = g_steal_pointer(&reading->missing);
    const doc_value *left_out = NULL;
    for (guint i = 0; i < doc_count(cases) && !reading->refused; i++) {
        doc_entry entry = doc_at(cases, i);
        node_fields fields;
        uint32_t value = EAR_NONE;
        const model_node *child = read_node(reading, entry.value, inner, &fields);
        bool is_known = subject && read_case_value(reading->reader, subject, entry.key, &value);
        if (reading->missing) {
            left_out = g_steal_pointer(&reading->missing);
        } else if (is_known) {
            add_child(node, child, value);
        }
    }
    reading->missing = missing_before;
    return left_out;
}

static model_node *read_switch(event_reading *reading, const node_fields *fields,
                               node_context inner) {
    project_reader *reader = reading->reader;
    const doc_value *name = fields->content;
    const known_switch *subject = expect_text(reader, name, "a name")
                                      ? switch_resolve(reader, name->text, name->place)
                                      : NULL;
    if (!fields->cases || fields->cases->kind != DOC_MAP || doc_count(fields->cases) == 0) {
        diagnose_error(reader->list, fields->cases ? fields->cases->place : name->place,
                       "a switch needs `cases`, with a `value: node` entry for each");
        return faulty_node(reading, name->place);
    }
    model_node *node = subject ? new_switch(reading, subject->model, name->place) : NULL;
    const doc_value *left_out = add_cases(reading, node, subject, fields->cases, inner);
    if (!node || node->children->len == 0) {
        reading->missing = left_out ? left_out : reading->missing;
        return faulty_node(reading, name->place);
    }
    if (switch_is_language(node->subject)) {
        fill_languages(reading, node, 0);
    } else if (left_out) {
        diagnose_warning(reader->list, left_out->place, "event '%s' has no file for this case",
                         reading->name->name);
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
    names_refer(reader, reading->name, (reference){target, name->place, node, level});
    return node;
}

static model_node *read_content(event_reading *reading, model_kind kind, const node_fields *fields,
                                uint32_t level) {
    const model_node *given = &fields->node;
    node_context inner = {&given->file, level + 1, SCOPE_ANYWHERE};
    if (kind == MODEL_FILE) {
        return read_path_nodes(reading, fields->content,
                               (path_use){MODEL_FILE, false, &given->file, given->plays});
    }
    model_node *node = NULL;
    if (kind == MODEL_SILENCE) {
        node = given->length_s.given ? new_node(reading, kind, given->place)
                                     : faulty_node(reading, given->place);
        node->length_s = given->length_s.given ? given->length_s : node->length_s;
    } else if (kind == MODEL_SWITCH) {
        node = read_switch(reading, fields, inner);
    } else if (kind == MODEL_EVENT) {
        node = read_inner_event(reading, fields->content, level);
    } else {
        node = read_container(reading, kind, fields->content, inner);
    }
    node->plays = given->plays;
    return node;
}

static model_node *read_map_node(event_reading *reading, const doc_value *map, node_context context,
                                 node_fields *fields) {
    project_reader *reader = reading->reader;
    if (!read_properties(reader, map, context.scopes, fields)) {
        return faulty_node(reading, map->place);
    }
    model_node *node = read_content(reading, fields->node.kind, fields, context.level);
    apply_properties(reader, fields, node);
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
        node = read_path_nodes(reading, value, (path_use){MODEL_FILE, false, context.file, 1});
    } else {
        diagnose_error(reader->list, value->place, "%s",
                       value->kind == DOC_LIST
                           ? "say how this list plays: random, shuffle, cycle, sequence or layers"
                           : "expected a path, `silence`, or a map such as {file: PATH}");
        node = faulty_node(reading, value->place);
    }
    if (fault_count(reading) > faults_before && !reading->event->stars) {
        g_hash_table_add(reader->faulty_nodes, (void *)value);
    }
    return node;
}
