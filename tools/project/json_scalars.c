#include "project/json_scalars.h"

#include "command/table.h"
#include "project/amounts.h"

#include <math.h>

#define DIGITS "([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?"
#define ZERO "[+-]?(0+\\.?0*|\\.0+)"

#define NAME_DEFINITION "name"
#define BOOLEAN_DEFINITION "boolean"
#define TIME_DEFINITION "time"
#define CORNER_DEFINITION "corner"

json_t *json_schema_reference(const char *definition) {
    return json_pack("{ss+}", "$ref", "#/definitions/", definition);
}

json_t *json_schema_either(json_t *first, json_t *second) {
    return json_pack("{s[oo]}", "anyOf", first, second);
}

json_t *json_schema_by_type(const char *type, json_t *if_so, json_t *otherwise) {
    return json_pack("{s{ss}soso}", "if", "type", type, "then", if_so, "else", otherwise);
}

json_t *json_schema_pair(json_t *each) {
    return json_pack("{sssosisi}", "type", "array", "items", each, "minItems", 2, "maxItems", 2);
}

json_t *json_schema_one_or_list(json_t *each, int least_items) {
    json_t *list = json_pack("{sOsi}", "items", each, "minItems", least_items);
    json_object_set_new(
        list, "type", least_items > 0 ? json_string("array") : json_pack("[ss]", "array", "null"));
    return json_schema_either(each, list);
}

static json_t *explained(json_t *schema, const char *wanted) {
    json_object_set_new(schema, "errorMessage", json_sprintf("Expected %s.", wanted));
    if (json_object_get(schema, "pattern")) {
        json_object_set(schema, "patternErrorMessage", json_object_get(schema, "errorMessage"));
    }
    return schema;
}

json_t *json_schema_text(const char *pattern, const char *wanted) {
    return explained(json_pack("{ssss}", "type", "string", "pattern", pattern), wanted);
}

/* An editor's YAML reads the names 7, true and null as other things than text. */
static json_t *define_name(void) {
    json_t *name = json_schema_text("^[^\\s=]+$", "a name, without spaces or =");
    json_object_set_new(name, "type", json_pack("[ssss]", "string", "number", "boolean", "null"));
    return name;
}

json_t *json_schema_name(void) {
    return json_schema_reference(NAME_DEFINITION);
}

/* JSON Schema's regular expressions have no flag for letter case. */
static void add_choice(GString *choices, const char *word) {
    g_string_append(choices, choices->len > 0 ? "|" : "");
    for (; *word; word++) {
        if (g_ascii_isalpha(*word)) {
            g_string_append_printf(choices, "[%c%c]", g_ascii_tolower(*word),
                                   g_ascii_toupper(*word));
        } else {
            g_string_append_c(choices, *word);
        }
    }
}

json_t *json_schema_command(void) {
    g_autoptr(GString) choices = g_string_new("");
    json_t *words = json_array();
    for (ear_command_type type = 0; type < EAR_COMMAND_TYPE_COUNT; type++) {
        add_choice(choices, ear_command_kind_of(type)->word);
        json_array_append_new(words, json_string(ear_command_kind_of(type)->word));
    }
    g_autofree char *pattern = g_strdup_printf("^\\s*(%s)(\\s|$)", choices->str);
    json_t *command = json_schema_text(pattern, "a command, such as play click");
    json_object_set_new(command, "examples", words);
    return command;
}

/* Editors offer the members of the `enum`, and the pattern allows for their other spellings. */
static json_t *choice_of(json_t *offered, const char *const *words, const char *wanted) {
    g_autoptr(GString) choices = g_string_new("");
    for (; *words; words++) {
        add_choice(choices, *words);
    }
    g_autofree char *pattern = g_strdup_printf("^(%s)$", choices->str);
    return json_schema_either(explained(json_pack("{so}", "enum", offered), wanted),
                              json_schema_text(pattern, wanted));
}

static json_t *define_boolean(void) {
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    return choice_of(json_pack("[bb]", true, false), words, "true or false");
}

json_t *json_schema_boolean(void) {
    return json_schema_reference(BOOLEAN_DEFINITION);
}

json_t *json_schema_word(const char *const *words) {
    if (g_strv_contains(words, "true")) {
        return json_schema_boolean();
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    json_t *offered = json_array();
    for (; *words; words++) {
        if (**words) {
            g_ptr_array_add(known, (void *)*words);
            json_array_append_new(offered, json_string(*words));
        }
    }
    g_autofree char *wanted = g_strjoinv(" or ", (char **)known->pdata);
    return choice_of(offered, (const char *const *)known->pdata, wanted);
}

static json_t *bound_of(double bound) {
    return bound == floor(bound) ? json_integer((json_int_t)bound) : json_real(bound);
}

/* In quotes it is still a number. */
static json_t *plain_number(const field *key) {
    bool is_whole = key->type == VALUE_INTEGER;
    json_t *number = json_schema_text("^\\s*[+-]?" DIGITS "\\s*$",
                                      is_whole ? "a whole number" : "a number, with no unit");
    json_object_set_new(number, "type",
                        json_pack("[ss]", is_whole ? "integer" : "number", "string"));
    if (key->least != key->most) {
        json_object_set_new(number, "minimum", bound_of(key->least));
        json_object_set_new(number, "maximum", bound_of(key->most));
    }
    return number;
}

static json_t *with_unit(ear_quantity quantity, bool has_tempo, bool may_be_off) {
    g_autoptr(GString) units = g_string_new("");
    bool needs_tempo = false;
    const char *unit = NULL;
    for (size_t i = 0; (unit = ear_unit_at(quantity, i, &needs_tempo)); i++) {
        if (has_tempo || !needs_tempo) {
            add_choice(units, unit);
        }
    }
    bool is_signed = quantity == EAR_QUANTITY_DECIBELS || quantity == EAR_QUANTITY_SEMITONES;
    g_autofree char *pattern =
        g_strdup_printf("^\\s*(%s" DIGITS "\\s*(%s)|" ZERO "%s)\\s*$", is_signed ? "[+-]?" : "\\+?",
                        units->str, may_be_off ? "|[oO][fF][fF]" : "");
    const char *wanted = amount_wanted(quantity);
    json_t *zero = explained(json_pack("{s[i]}", "enum", 0), wanted);
    return json_schema_by_type("number", zero, json_schema_text(pattern, wanted));
}

/* It is named after its first unit. */
static const char *definition_of(ear_quantity quantity) {
    bool needs_tempo = false;
    return ear_unit_at(quantity, 0, &needs_tempo);
}

json_t *json_schema_amount(const field *key) {
    if (key->quantity == EAR_QUANTITY_NUMBER) {
        return plain_number(key);
    }
    bool is_corner = key->target == EAR_CURVE_LOWPASS || key->target == EAR_CURVE_HIGHPASS;
    return json_schema_reference(is_corner ? CORNER_DEFINITION : definition_of(key->quantity));
}

json_t *json_schema_time(void) {
    return json_schema_reference(TIME_DEFINITION);
}

json_t *json_schema_scalar_definitions(void) {
    json_t *definitions =
        json_pack("{sosososo}", NAME_DEFINITION, define_name(), BOOLEAN_DEFINITION,
                  define_boolean(), TIME_DEFINITION, with_unit(EAR_QUANTITY_SECONDS, true, false),
                  CORNER_DEFINITION, with_unit(EAR_QUANTITY_HERTZ, false, true));
    for (ear_quantity each = EAR_QUANTITY_SECONDS; each < EAR_QUANTITY_COORDINATE; each++) {
        json_object_set_new(definitions, definition_of(each),
                            with_unit(each, false, each == EAR_QUANTITY_DECIBELS));
    }
    return definitions;
}
