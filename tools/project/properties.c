#include "project/properties.h"

#include "project/switches.h"
#include "project/times.h"
#include "project/values.h"

#include <string.h>

#define MIN_SCATTER_EVERY_S 0.01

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

unsigned scopes_of_kind(model_kind kind) {
    if (kind == MODEL_SILENCE || kind == MODEL_DO || kind == MODEL_SOURCE || kind == MODEL_EVENT) {
        return kind == MODEL_DO ? SCOPE_DO : SCOPE_ANYWHERE;
    }
    if (kind == MODEL_SWITCH) {
        return SCOPE_FILES | SCOPE_SWITCH | SCOPE_SWITCH_OR_PATH;
    }
    return SCOPE_FILES | SCOPE_SWITCH_OR_PATH | (kind == MODEL_SCATTER ? SCOPE_SCATTER : 0U);
}

unsigned scopes_of_children(model_kind container) {
    return container == MODEL_RANDOM || container == MODEL_SCATTER ? SCOPE_CHILD_OF_RANDOM
                                                                   : SCOPE_ANYWHERE;
}

static unsigned scopes_of(const node_fields *fields) {
    bool has_switch = fields->node.kind == MODEL_SWITCH || strchr(fields->content->text, '{');
    return scopes_of_kind(fields->node.kind) & ~(has_switch ? 0U : SCOPE_SWITCH_OR_PATH);
}

static void check_loop_points(project_reader *reader, model_file_options *file) {
    if (file->loop_end.given && time_reaches(file->loop_start.low, file->loop_end.low)) {
        diagnose_error(reader->list, file->loop_end.place,
                       "this loop is empty: loop_end must come after loop_start");
        file->loop_start = file->loop_end = (model_time_range){0};
    }
}

static void join_bars_and_length(project_reader *reader, node_fields *fields) {
    model_time_range *length = &fields->node.length;
    if (fields->bars.given && length->given) {
        diagnose_error(reader->list, length->place, "give `bars` or `length`, not both");
    } else if (fields->bars.given) {
        model_time bars = {.bars = fields->bars.low, .is_musical = true};
        *length = (model_time_range){true, fields->bars.place, bars, bars};
    }
    if (length->given && model_time_is_zero(length->low)) {
        diagnose_error(reader->list, length->place, "this is empty: `%s` must be above 0",
                       fields->bars.given ? "bars" : "length");
        *length = (model_time_range){0};
    }
}

static bool is_too_often(model_time every) {
    return model_time_is_zero(every) ||
           (!every.is_musical && (float)every.seconds < (float)MIN_SCATTER_EVERY_S);
}

static bool check_scatter(project_reader *reader, const model_time_range *every) {
    if (every->given && (is_too_often(every->low) || is_too_often(every->high))) {
        diagnose_error(reader->list, every->place, "'every' is 10ms at least");
        return false;
    }
    return every->given;
}

bool read_properties(project_reader *reader, const doc_value *map, unsigned scopes,
                     node_fields *fields) {
    guint kind_count = read_kind(reader, map, fields);
    scopes |= kind_count == 1 ? scopes_of(fields) : SCOPES_OF_KINDS;
    bool all_taken = read_fields(reader, map, &NODE_TABLE, scopes, fields);
    /* A key that was not taken may be the one that is needed, misspelt. */
    if (all_taken && kind_count == 0) {
        diagnose_error(reader->list, map->place,
                       "this node needs a kind: file, silence, random, shuffle, cycle, sequence, "
                       "layers, switch, scatter, do, source or event");
    }
    bool is_scatter = kind_count == 1 && fields->node.kind == MODEL_SCATTER;
    if (all_taken && is_scatter) {
        expect_key(reader, map, "a scatter", "every");
    }
    check_loop_points(reader, &fields->node.file);
    join_bars_and_length(reader, fields);
    return kind_count == 1 && doc_count(map) <= NODE_TABLE.count &&
           (!is_scatter || check_scatter(reader, &fields->node.every));
}

void apply_item_properties(const node_fields *fields, model_node *node) {
    node->length = fields->node.length;
    node->pickup = fields->node.pickup;
    node->every = fields->node.every;
    node->radius_m = fields->node.radius_m;
}

void apply_properties(project_reader *reader, const node_fields *fields, model_node *node) {
    const model_node *given = &fields->node;
    node->is_for_others = given->is_for_others;
    node->bus = given->bus;
    node->sound = given->sound;
    node->delay = given->delay;
    node->fade_in = given->fade_in;
    node->fade_out = given->fade_out;
    node->fade_shape = given->fade_shape;
    node->tempo_bpm = given->tempo_bpm;
    node->meter = given->meter;
    if (node->kind != MODEL_FILE) {
        node->place = given->place;
    }
    if (fields->default_value && node->kind == MODEL_SWITCH) {
        const definition *value = names_resolve_value(
            reader, &switch_of(reader, node->subject)->values, fields->default_value);
        node->default_value = value ? value->index : node->default_value;
    }
}
