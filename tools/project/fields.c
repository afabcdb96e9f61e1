#include "project/fields.h"

#include "project/values.h"

#include <string.h>

const field *field_named(const field_table *table, const char *name) {
    for (size_t i = 0; i < table->count; i++) {
        if (strcmp(table->fields[i].name, name) == 0) {
            return &table->fields[i];
        }
    }
    return NULL;
}

bool field_is_allowed(const field *key, unsigned scopes) {
    return key->scope == SCOPE_ANYWHERE || (key->scope & scopes);
}

static const char *home_of(field_scope scope) {
    switch (scope) {
    case SCOPE_FILES:
        return "a file, or a container of files";
    case SCOPE_SWITCH:
        return "a `switch`";
    case SCOPE_SWITCH_OR_PATH:
        return "a `switch`, or a path with a {switch}";
    case SCOPE_CHILD_OF_RANDOM:
        return "a child of `random` or `scatter`";
    case SCOPE_SCATTER:
        return "a `scatter`";
    case SCOPE_DO:
        return "a `do`";
    case SCOPE_RULE:
        return "an entry of `transitions`";
    default:
        return "an event, not on a node inside one";
    }
}

static void diagnose_key(project_reader *reader, const doc_value *map, const field_table *table,
                         doc_entry entry) {
    const char *name = entry.key->text;
    text_place place = entry.key->place;
    g_autofree const char **known = g_new(const char *, table->count);
    for (size_t i = 0; i < table->count; i++) {
        known[i] = table->fields[i].name;
    }
    bool stands_alone = map->in_braces && entry.value->kind == DOC_TEXT && !*entry.value->text;
    if (stands_alone && !diagnostics_nearest(reader->list, name, known, table->count)) {
        diagnose_error(reader->list, place, "unknown %s '%s'; %s", table->noun, name,
                       strchr(name, ':') ? "a colon needs a space after it"
                                         : "text that starts with {, or that holds a comma inside "
                                           "{ }, needs quotes");
    } else {
        diagnose_unknown(reader->list, place, table->noun, name, known, table->count);
    }
}

bool read_fields(project_reader *reader, const doc_value *map, const field_table *table,
                 unsigned scopes, void *target) {
    if (!expect_map(reader, map)) {
        return false;
    }
    /* A map that must hold unknown keys is reported once, however many aliases it has. */
    if (doc_count(map) > table->count && !g_hash_table_add(reader->overfull_maps, (void *)map)) {
        return false;
    }
    bool all_taken = true;
    for (guint i = 0; i < doc_count(map); i++) {
        doc_entry entry = doc_at(map, i);
        const field *known = field_named(table, entry.key->text);
        if (!known) {
            diagnose_key(reader, map, table, entry);
            all_taken = false;
        } else if (!field_is_allowed(known, scopes)) {
            diagnose_error(reader->list, entry.key->place, "'%s' belongs on %s", known->name,
                           home_of(known->scope));
            all_taken = false;
        } else {
            read_field_value(reader, known, entry.value, (char *)target + known->offset);
        }
    }
    return all_taken;
}
