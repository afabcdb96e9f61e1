#include "project/json_values.h"

#include "project/effects.h"
#include "project/properties.h"
#include "project/values.h"

static json_t *form_of(const field *key);

static json_t *described(json_t *schema, const char *description) {
    if (json_object_get(schema, "$ref")) { /* which would hide what stands beside it */
        schema = json_pack("{s[o]}", "allOf", schema);
    }
    json_object_set_new(schema, "description", json_string(description));
    return schema;
}

json_t *json_schema_value(const field *key) {
    return described(form_of(key), key->description);
}

json_t *json_schema_map(const field_table *table, unsigned scopes) {
    json_t *keys = json_object();
    json_t *required = json_array();
    for (const field *key = table->fields; key < table->fields + table->count; key++) {
        if (field_is_allowed(key, scopes)) {
            json_object_set_new(keys, key->name, json_schema_value(key));
        }
        if (key->is_required) {
            json_array_append_new(required, json_string(key->name));
        }
    }
    json_t *type =
        json_array_size(required) > 0 ? json_string("object") : json_pack("[ss]", "object", "null");
    return json_pack("{sosososb}", "type", type, "properties", keys, "required", required,
                     "additionalProperties", false);
}

static json_t *map_or_shorthand(const field_table *table, unsigned scopes) {
    json_t *map = json_schema_map(table, scopes);
    return table->fields[0].stands_alone ? json_schema_either(map, form_of(&table->fields[0]))
                                         : map;
}

static json_t *named_values(json_t *each) {
    return json_pack("{s[ss]soso}", "type", "object", "null", "propertyNames", json_schema_name(),
                     "additionalProperties", each);
}

static json_t *inner_form_of(const field *key) {
    if (key->keys) {
        return map_or_shorthand(key->keys, key->inner_scopes);
    }
    if (!key->inner) {
        g_error("the table of '%s' must give it `keys` or `inner`, for the schema", key->name);
    }
    return key->inner->description ? json_schema_value(key->inner) : form_of(key->inner);
}

static json_t *one_or_pair(json_t *each) {
    return json_schema_by_type("array", json_schema_pair(json_incref(each)), each);
}

static json_t *word_or(const char *word, json_t *other) {
    return json_schema_either(other, json_schema_word((const char *const[]){word, NULL}));
}

static json_t *curve_shape(void) {
    return described(json_schema_word(SHAPE_WORDS), "How the curve runs between its points.");
}

static json_t *points_of(const field *key) {
    json_t *keys = json_pack("{so}", "shape", curve_shape());
    if (key->target == EAR_CURVE_PITCH) {
        json_object_set_new(
            keys, "recorded",
            described(json_schema_amount(&(field){0}),
                      "The parameter's value at which the file has its own speed."));
    }
    return json_pack("{sssisos{so}sb}", "type", "object", "minProperties", 1, "properties", keys,
                     "patternProperties", "^\\s*[-+.0-9]", json_schema_amount(key),
                     "additionalProperties", false);
}

static json_t *curves_of(const field *key) {
    json_t *points = points_of(key);
    /* A parameter may be called `shape` too. */
    return json_pack("{sssis{so}so}", "type", "object", "minProperties", 1, "properties", "shape",
                     json_schema_either(curve_shape(), json_incref(points)), "additionalProperties",
                     points);
}

static json_t *custom_effect(void) {
    json_t *name = described(json_schema_name(), "An effect that the game has registered.");
    return json_pack("{sss{so}s[s]so}", "type", "object", "properties", CUSTOM_EFFECT, name,
                     "required", CUSTOM_EFFECT, "additionalProperties",
                     json_schema_amount(&(field){0}));
}

static json_t *effect(void) {
    const char *words[EAR_EFFECT_KIND_COUNT + 1] = {0};
    json_t *kinds = json_object();
    for (uint32_t kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        const ear_effect_info *info = ear_effect_info_of(kind);
        field keys[EAR_MAX_EFFECT_SETTINGS];
        field_table table = effect_settings(info, keys);
        words[kind] = info->word;
        json_object_set_new(kinds, info->word,
                            described(map_or_shorthand(&table, SCOPE_ANYWHERE), info->description));
    }
    json_t *with_settings =
        json_pack("{sssosisisb}", "type", "object", "properties", kinds, "minProperties", 1,
                  "maxProperties", 1, "additionalProperties", false);
    return json_schema_by_type("object", json_schema_either(with_settings, custom_effect()),
                               json_schema_word(words));
}

static json_t *children_of(const field *key) {
    bool has_weights = scopes_of_children((model_kind)(key - NODE_TABLE.fields)) != SCOPE_ANYWHERE;
    json_t *child = json_schema_reference(has_weights ? WEIGHTED_NODE_DEFINITION : NODE_DEFINITION);
    return json_schema_either(
        json_schema_text("\\S", "a list of nodes, or a path with *"),
        json_pack("{sssosi}", "type", "array", "items", child, "minItems", 1));
}

static json_t *loop(void) {
    field plays = {.type = VALUE_INTEGER, .least = 1, .most = MAX_PLAYS};
    return json_schema_either(json_schema_boolean(), json_schema_amount(&plays));
}

static json_t *form_of(const field *key) {
    switch (key->type) {
    case VALUE_BOOLEAN:
        return json_schema_boolean();
    case VALUE_WORD:
        return json_schema_word(key->words);
    case VALUE_INTEGER:
    case VALUE_AMOUNT:
        return json_schema_amount(key);
    case VALUE_FACTOR:
        return json_schema_either(json_schema_amount(key), json_schema_boolean());
    case VALUE_RANGE:
        return one_or_pair(json_schema_amount(key));
    case VALUE_SPAN:
        return json_schema_pair(json_schema_amount(key));
    case VALUE_ROLLOFF:
        return json_schema_by_type("object", points_of(&(field){FIELD_GAIN}),
                                   json_schema_pair(json_schema_amount(key)));
    case VALUE_NODE_SOUND:
        return json_schema_by_type("object", curves_of(key), one_or_pair(json_schema_amount(key)));
    case VALUE_BUS_SOUND:
        return json_schema_by_type("object", curves_of(key), json_schema_amount(key));
    case VALUE_TIME:
        return json_schema_time();
    case VALUE_TIME_RANGE:
        return one_or_pair(json_schema_time());
    case VALUE_TIME_SPAN:
        return json_schema_pair(json_schema_time());
    case VALUE_START:
        return word_or("random", one_or_pair(json_schema_time()));
    case VALUE_CUE_LENGTH:
        return word_or("open", json_schema_time());
    case VALUE_METER:
        return json_schema_text("^\\s*[0-9]+\\s*/\\s*0*(1|2|4|8|16|32|64)\\s*$",
                                "a meter, such as 4/4");
    case VALUE_LIMIT:
        return map_or_shorthand(&LIMIT_TABLE, SCOPE_ANYWHERE);
    case VALUE_LOOP:
        return loop();
    case VALUE_ENCODING:
        return json_schema_either(json_schema_word(ENCODING_WORDS),
                                  json_schema_map(&ENCODING_TABLE, SCOPE_ANYWHERE));
    case VALUE_BUS:
    case VALUE_NAME:
        return json_schema_name();
    case VALUE_NAMES:
        return json_schema_one_or_list(json_schema_name(), 0);
    case VALUE_PATH:
        return json_schema_text("\\S", "a path");
    case VALUE_TEXT:
        return json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null");
    case VALUE_COMMANDS:
        return json_schema_one_or_list(json_schema_command(), 1);
    case VALUE_EFFECTS:
        return json_schema_one_or_list(effect(), 0);
    case VALUE_NODE:
        return json_schema_reference(key->inner_scopes == SCOPE_EVENT ? EVENT_DEFINITION
                                                                      : NODE_DEFINITION);
    case VALUE_NODES:
        return children_of(key);
    case VALUE_CASES:
        return named_values(json_schema_reference(NODE_DEFINITION));
    case VALUE_SECTION:
        return inner_form_of(key);
    case VALUE_MAP:
        return key->keys ? inner_form_of(key) : named_values(inner_form_of(key));
    case VALUE_LIST:
        return json_schema_one_or_list(inner_form_of(key), 0);
    }
    g_assert_not_reached();
}
