#include "project/properties.h"

#include "project/switches.h"

#include <string.h>

/* Returns how many keys name a kind, and reads the first. */
static guint read_kind(project_reader *reader, const doc_value *map, node_fields *fields) {
    guint count = 0;
    for (guint i = 0; i < doc_count(map); i++) {
        doc_entry entry = doc_at(map, i);
        const field *known = field_named(&NODE_TABLE, entry.key->text);
        if (!known || known >= &NODE_TABLE.fields[NODE_KIND_COUNT]) {
            continue;
        }
        if (count++ == 0) {
            fields->node.kind = (model_kind)(known - NODE_TABLE.fields);
            fields->content = entry.value;
        } else {
            diagnose_error(reader->list, entry.key->place,
                           "a node has one kind, but this has both '%s' and '%s'",
                           NODE_TABLE.fields[fields->node.kind].name, known->name);
        }
    }
    return count;
}

static unsigned scopes_of(const node_fields *fields) {
    model_kind kind = fields->node.kind;
    if (kind == MODEL_SILENCE || kind == MODEL_EVENT) {
        return SCOPE_ANYWHERE;
    }
    if (kind == MODEL_SWITCH) {
        return SCOPE_FILES | SCOPE_SWITCH | SCOPE_SWITCH_OR_PATH;
    }
    return strchr(fields->content->text, '{') ? SCOPE_FILES | SCOPE_SWITCH_OR_PATH : SCOPE_FILES;
}

static void check_loop_points(project_reader *reader, model_file_options *file) {
    if (file->loop_end_s.given && file->loop_end_s.low <= file->loop_start_s.low) {
        diagnose_error(reader->list, file->loop_end_s.place,
                       "this loop is empty: loop_end must come after loop_start");
        file->loop_start_s = file->loop_end_s = (model_range){0};
    }
}

bool read_properties(project_reader *reader, const doc_value *map, unsigned scopes,
                     node_fields *fields) {
    guint kind_count = read_kind(reader, map, fields);
    scopes |=
        kind_count == 1 ? scopes_of(fields) : SCOPE_FILES | SCOPE_SWITCH | SCOPE_SWITCH_OR_PATH;
    /* A key that was not taken may be the kind, misspelt. */
    if (read_fields(reader, map, &NODE_TABLE, scopes, fields) && kind_count == 0) {
        diagnose_error(reader->list, map->place,
                       "this node needs a kind: file, silence, random, shuffle, cycle, sequence, "
                       "layers, switch or event");
    }
    check_loop_points(reader, &fields->node.file);
    return kind_count == 1 && doc_count(map) <= NODE_TABLE.count;
}

void apply_properties(project_reader *reader, const node_fields *fields, model_node *node) {
    const model_node *given = &fields->node;
    node->bus = given->bus;
    node->volume_db = given->volume_db;
    node->pitch_st = given->pitch_st;
    node->delay_s = given->delay_s;
    node->fade_in_s = given->fade_in_s;
    node->fade_out_s = given->fade_out_s;
    if (node->kind != MODEL_FILE) {
        node->place = given->place;
    }
    if (fields->default_value && node->kind == MODEL_SWITCH) {
        const definition *value = names_resolve_value(
            reader, &switch_of(reader, node->subject)->values, fields->default_value);
        node->default_value = value ? value->index : node->default_value;
    }
}
