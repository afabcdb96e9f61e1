#include "project/switches.h"

#include "project/sections.h"
#include "project/values.h"

#include <string.h>

#define MAX_LANGUAGES 100

#define LANGUAGE "language"

static void add_spelling(project_reader *reader, known_switch *known, const char *name,
                         uint32_t value) {
    value_spelling *spelling = ARENA_NEW(reader->scratch, value_spelling);
    *spelling = (value_spelling){file_name_of(reader->scratch, name), value};
    if (g_hash_table_contains(known->by_composed, spelling->name.composed)) {
        return;
    }
    g_ptr_array_add(known->spellings, spelling);
    g_hash_table_insert(known->by_composed, (void *)spelling->name.composed, spelling);
    if (!g_hash_table_contains(known->by_folded, spelling->name.folded)) {
        g_hash_table_insert(known->by_folded, (void *)spelling->name.folded, spelling);
    }
    known->longest_bytes = MAX(known->longest_bytes, spelling->name.length);
}

static known_switch *add_switch(project_reader *reader, definition *name, const char *value_noun) {
    project_model *model = reader->model;
    known_switch *known = name->item = ARENA_NEW(reader->scratch, known_switch);
    *known = (known_switch){
        .model = ARENA_NEW(model->storage, model_switch),
        .values = names_new(reader, arena_text(reader->scratch, value_noun)),
        .spellings = arena_list(reader->scratch),
        .by_composed = arena_table(reader->scratch),
        .by_folded = arena_table(reader->scratch),
    };
    *known->model =
        (model_switch){name->name, name->place, name->index, arena_list(model->storage), EAR_NONE};
    g_ptr_array_add(model->switches, known->model);
    add_spelling(reader, known, OTHER_CASE, EAR_NONE);
    return known;
}

static void add_values(project_reader *reader, known_switch *known, const doc_value *list) {
    if (!spend_nodes(reader, doc_item_count(list), list->place)) {
        return;
    }
    for (guint i = 0; i < doc_item_count(list); i++) {
        const doc_value *item = doc_item(list, i);
        if (!expect_text(reader, item, "a name")) {
            continue;
        }
        const char *fault = name_fault(item->text, true);
        if (fault) {
            diagnose_error(reader->list, item->place, "bad %s '%s': %s", known->values.noun,
                           item->text, fault);
        }
        const definition *value = names_add(reader, &known->values, item->text, item->place);
        if (value) {
            g_ptr_array_add(known->model->values, (void *)value->name);
            add_spelling(reader, known, value->name, value->index);
        }
    }
}

static void read_languages(project_reader *reader, const GPtrArray *parts) {
    text_place place = parts->len > 0 ? ((const doc_value *)parts->pdata[0])->place : reader->start;
    known_switch *known =
        add_switch(reader, names_add(reader, &reader->switches, LANGUAGE, place), LANGUAGE);
    for (guint i = 0; i < parts->len; i++) {
        add_values(reader, known, parts->pdata[i]);
    }
    if (known->model->values->len > MAX_LANGUAGES) {
        refuse_as_too_large(reader, place, "a project has 100 languages at most");
    }
    known->model->default_value = known->model->values->len > 0 ? 0 : EAR_NONE;
}

static void read_switch(project_reader *reader, definition *name) {
    g_autofree char *value_noun = g_strconcat(name->name, " value", NULL);
    known_switch *known = add_switch(reader, name, value_noun);
    switch_fields fields = {0};
    bool is_understood = true;
    if (name->body->kind == DOC_MAP) {
        is_understood = read_fields(reader, name->body, &SWITCH_TABLE, SCOPE_ANYWHERE, &fields);
    } else {
        fields.values = name->body;
    }
    if (!fields.values || doc_item_count(fields.values) == 0) {
        if (is_understood) {
            diagnose_error(reader->list, name->place, "switch '%s' has no values", name->name);
        }
        return;
    }
    add_values(reader, known, fields.values);
    const definition *value =
        fields.default_value ? names_resolve_value(reader, &known->values, fields.default_value)
                             : NULL;
    known->model->default_value = value ? value->index : EAR_NONE;
}

void read_switches(project_reader *reader, const section_fields *sections) {
    read_languages(reader, sections->languages);
    const doc_value *section = join_section(reader, sections->switches);
    for (guint i = 0; i < doc_count(section); i++) {
        doc_entry entry = doc_at(section, i);
        if (strcmp(entry.key->text, LANGUAGE) == 0) {
            diagnose_error(reader->list, entry.key->place,
                           "the switch 'language' is built in; list its values in `languages`");
            continue;
        }
        definition *name = names_define(reader, &reader->switches, entry);
        if (name) {
            read_switch(reader, name);
        }
    }
}

const known_switch *switch_resolve(project_reader *reader, const char *name, text_place place) {
    if (!names_find(&reader->switches, name) && names_find(&reader->parameters, name)) {
        diagnose_error(reader->list, place, "'%s' is a parameter, and this needs a switch", name);
        return NULL;
    }
    const definition *found = names_resolve(reader, &reader->switches, name, place);
    const known_switch *known = found ? found->item : NULL;
    if (!known || known->model->values->len > 0) {
        return known;
    }
    if (switch_is_language(known->model) &&
        !g_hash_table_contains(reader->unread_words, "languages")) {
        diagnose_error(reader->list, place,
                       "the project has no languages; list them, as in `languages: [en, de]`");
    }
    return NULL;
}

const known_switch *switch_of(const project_reader *reader, const model_switch *subject) {
    return names_at(&reader->switches, subject->index)->item;
}
