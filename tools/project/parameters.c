#include "project/sections.h"
#include "project/switches.h"
#include "project/values.h"

#include <earshot/space.h>
#include <string.h>

#define DISTANCE "distance"

static model_parameter *add_parameter(project_reader *reader, definition *name) {
    model_parameter *parameter = name->item = ARENA_NEW(reader->model->storage, model_parameter);
    *parameter = (model_parameter){.name = name->name, .place = name->place, .index = name->index};
    g_ptr_array_add(reader->model->parameters, parameter);
    return parameter;
}

static void read_when(project_reader *reader, const parameter_fields *fields,
                      model_parameter *parameter) {
    const doc_value *when = fields->when;
    if (!expect_text(reader, when, "SWITCH=VALUE")) {
        return;
    }
    g_auto(GStrv) names = g_strsplit(when->text, "=", 2);
    if (!names[1] || fields->range.given || fields->default_value.given) {
        diagnose_error(reader->list, when->place, "%s",
                       names[1] ? "with `when` it is 0 or 1, and so takes no range or default"
                                : "`when` takes a switch and a value, as in mood=combat");
        return;
    }
    const known_switch *subject = switch_resolve(reader, g_strstrip(names[0]), when->place);
    const definition *value =
        subject ? names_resolve(reader, &subject->values, g_strstrip(names[1]), when->place) : NULL;
    if (value) {
        parameter->when_switch = subject->model;
        parameter->when_value = value->index;
        parameter->default_value = subject->model->default_value == value->index;
    }
}

static void read_parameter(project_reader *reader, definition *name) {
    parameter_fields fields = {.range.high = 1};
    size_t errors_before = diagnostics_error_count(reader->list);
    if (name->body->kind == DOC_LIST) {
        read_field_value(reader, field_named(&PARAMETER_TABLE, "range"), name->body, &fields.range);
    } else {
        read_fields(reader, name->body, &PARAMETER_TABLE, SCOPE_ANYWHERE, &fields);
    }
    model_parameter *parameter = add_parameter(reader, name);
    parameter->low = fields.range.low;
    parameter->high = fields.range.high;
    parameter->default_value = CLAMP(fields.default_value.low, parameter->low, parameter->high);
    parameter->glide_s = fields.glide_s.low;
    if (fields.when) {
        read_when(reader, &fields, parameter);
    } else if (fields.default_value.given && parameter->default_value != fields.default_value.low &&
               diagnostics_error_count(reader->list) == errors_before) {
        diagnose_error(reader->list, fields.default_value.place,
                       "this default is outside the range, which is [%g, %g]", parameter->low,
                       parameter->high);
    }
}

static void diagnose_built_in(project_reader *reader, const char *name, text_place place) {
    diagnose_error(reader->list, place, "'%s' is built in; choose another name", name);
}

void read_parameters(project_reader *reader, const section_fields *sections) {
    add_parameter(reader, names_add(reader, &reader->parameters, DISTANCE, reader->start))->high =
        EAR_MAX_METRES;
    const definition *clash = names_find(&reader->switches, DISTANCE);
    if (clash) {
        diagnose_built_in(reader, DISTANCE, clash->place);
    }
    const doc_value *section = join_section(reader, sections->parameters);
    for (guint i = 0; i < doc_count(section); i++) {
        doc_entry entry = doc_at(section, i);
        const doc_value *key = entry.key;
        clash = names_find(&reader->switches, key->text);
        if (strcmp(key->text, DISTANCE) == 0 || (clash && clash->index == EAR_LANGUAGE_SWITCH)) {
            diagnose_built_in(reader, key->text, key->place);
            continue;
        }
        if (clash) {
            diagnose_twice(reader->list, "switch or parameter", key->text, key->place,
                           clash->place);
        }
        definition *name = names_define(reader, &reader->parameters, entry);
        if (name) {
            read_parameter(reader, name);
        }
    }
}
