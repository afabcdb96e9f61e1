#include "project/json_schema.h"

#include "project/json_values.h"
#include "project/properties.h"

#define KIND_DEFINITION "one_kind"

/* Enough for any bound, and few enough that a float's 0.1 is written as 0.1. */
#define SIGNIFICANT_DIGITS 6

/* With a kind's key, no other kind's may stand, nor any that belongs only to other kinds. */
static json_t *rule_of_kind(model_kind kind) {
    unsigned scopes = scopes_of_kind(kind) | ~(unsigned)SCOPES_OF_KINDS;
    json_t *barred = json_object();
    for (size_t i = 0; i < NODE_TABLE.count; i++) {
        const field *key = &NODE_TABLE.fields[i];
        if (i < NODE_KIND_COUNT ? i != kind : !field_is_allowed(key, scopes)) {
            json_object_set_new(barred, key->name, json_false());
        }
    }
    json_t *rule = json_pack("{so}", "properties", barred);
    if (kind == MODEL_SWITCH || kind == MODEL_SCATTER) {
        json_object_set_new(rule, "required",
                            json_pack("[s]", kind == MODEL_SWITCH ? "cases" : "every"));
    }
    return rule;
}

static json_t *one_kind(void) {
    json_t *choices = json_array();
    json_t *rules = json_object();
    for (model_kind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        const char *name = NODE_TABLE.fields[kind].name;
        json_array_append_new(choices, json_pack("{s[s]}", "required", name));
        json_object_set_new(rules, name, rule_of_kind(kind));
    }
    return json_pack("{soso}", "anyOf", choices, "dependencies", rules);
}

/* Most keys are the same on every node, so only an event's are written out. */
static void share_with_events(json_t *keys, unsigned scopes) {
    for (size_t i = 0; scopes != SCOPE_EVENT && i < NODE_TABLE.count; i++) {
        const field *key = &NODE_TABLE.fields[i];
        if (field_is_allowed(key, SCOPES_OF_KINDS)) {
            g_autofree char *path = g_strconcat(EVENT_DEFINITION "/properties/", key->name, NULL);
            json_object_set_new(keys, key->name, json_schema_reference(path));
        }
    }
}

/* `scopes` are those of its place. */
static json_t *node_in(unsigned scopes) {
    json_t *node = json_schema_map(&NODE_TABLE, scopes | SCOPES_OF_KINDS);
    share_with_events(json_object_get(node, "properties"), scopes);
    json_object_set_new(node, "type", json_pack("[ss]", "string", "object"));
    json_object_set_new(node, "allOf", json_pack("[o]", json_schema_reference(KIND_DEFINITION)));
    return node;
}

/* Takes over `definitions`. */
static char *document_of(const char *title, const field_table *table, json_t *definitions) {
    json_t *document =
        json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    json_object_update_new(document, json_schema_map(table, SCOPE_ANYWHERE));
    json_object_update_new(definitions, json_schema_scalar_definitions());
    json_object_set_new(document, "definitions", definitions);
    char *dumped = json_dumps(document, JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    char *text = g_strconcat(dumped, "\n", NULL);
    free(dumped);
    json_decref(document);
    return text;
}

char *json_schema_of_project(void) {
    json_t *definitions =
        json_pack("{sosososo}", EVENT_DEFINITION, node_in(SCOPE_EVENT), NODE_DEFINITION,
                  node_in(SCOPE_ANYWHERE), WEIGHTED_NODE_DEFINITION, node_in(SCOPE_CHILD_OF_RANDOM),
                  KIND_DEFINITION, one_kind());
    return document_of("Earshot project", &SECTION_TABLE, definitions);
}

char *json_schema_of_timeline(void) {
    return document_of("Earshot timeline", &TIMELINE_TABLE, json_object());
}
