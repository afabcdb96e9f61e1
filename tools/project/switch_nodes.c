#include "project/switch_nodes.h"

#include "project/cases.h"
#include "project/values.h"

#include <string.h>

bool read_case_value(project_reader *reader, const known_switch *subject, const doc_value *name,
                     uint32_t *value) {
    *value = EAR_NONE;
    if (strcmp(name->text, OTHER_CASE) == 0) {
        return true;
    }
    const definition *found = names_resolve_value(reader, &subject->values, name);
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
        bool is_known = subject && read_case_value(reading->reader, subject, entry.key, &value);
        const uint32_t *language_before = reading->language;
        if (is_known && value != EAR_NONE && switch_is_language(subject->model)) {
            reading->language = &value;
        }
        const model_node *child = read_node(reading, entry.value, inner, &fields);
        reading->language = language_before;
        if (reading->missing) {
            left_out = g_steal_pointer(&reading->missing);
        } else if (is_known) {
            add_child(node, child, value);
        }
    }
    reading->missing = missing_before;
    return left_out;
}

model_node *read_switch_node(event_reading *reading, const node_fields *fields,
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
