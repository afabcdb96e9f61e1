#include "project/values.h"

#include "project/amounts.h"
#include "project/curves.h"
#include "project/names.h"
#include "project/schema.h"
#include "project/times.h"

#define DEFAULT_VORBIS_QUALITY 5

bool expect_text(project_reader *reader, const doc_value *value, const char *wanted) {
    static const char *const found[] = {
        [DOC_TEXT] = "nothing", [DOC_LIST] = "a list", [DOC_MAP] = "a map"};
    if (*value->text) {
        return true;
    }
    diagnose_error(reader->list, value->place, "expected %s, but found %s%s", wanted,
                   found[value->kind],
                   value->in_braces ? "; text that starts with { needs quotes" : "");
    return false;
}

bool expect_map(project_reader *reader, const doc_value *value) {
    if (value->kind == DOC_MAP || doc_is_blank(value)) {
        return true;
    }
    diagnose_error(reader->list, value->place, "expected `key: value` entries, but found %s",
                   value->kind == DOC_LIST ? "a list" : "plain text");
    return false;
}

bool expect_key(project_reader *reader, const doc_value *map, const char *owner, const char *key) {
    if (doc_find(map, key)) {
        return true;
    }
    diagnose_error(reader->list, map->place, "%s needs `%s`", owner, key);
    return false;
}

void expect_required_keys(project_reader *reader, const doc_value *map, const char *owner,
                          const field_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->fields[i].is_required) {
            expect_key(reader, map, owner, table->fields[i].name);
        }
    }
}

bool is_word(const doc_value *value, const char *word) {
    return g_ascii_strcasecmp(value->text, word) == 0;
}

static void read_start(project_reader *reader, const doc_value *value, model_file_options *file) {
    static const char *const random[] = {"random"};
    if (is_word(value, random[0])) {
        file->from_random = true;
        file->from = (model_time_range){0};
    } else if (diagnostics_nearest(reader->list, value->text, random, 1)) {
        diagnose_unknown(reader->list, value->place, "start", value->text, random, 1);
    } else {
        file->from_random = false;
        read_time_range(reader, value, &file->from);
    }
}

static model_choice choice_of(const doc_value *value) {
    if (is_word(value, "true") || is_word(value, "yes") || is_word(value, "on")) {
        return MODEL_YES;
    }
    bool is_no = is_word(value, "false") || is_word(value, "no") || is_word(value, "off");
    return is_no ? MODEL_NO : MODEL_UNSAID;
}

static void read_boolean(project_reader *reader, const doc_value *value, model_choice *choice) {
    if (choice_of(value) != MODEL_UNSAID) {
        *choice = choice_of(value);
    } else if (expect_text(reader, value, "true or false")) {
        diagnose_error(reader->list, value->place, "expected true or false, but found '%s'",
                       value->text);
    }
}

static void read_loop(project_reader *reader, const doc_value *value, uint32_t *plays) {
    if (choice_of(value) != MODEL_UNSAID) {
        *plays = choice_of(value) == MODEL_YES ? EAR_FOREVER : 1;
        return;
    }
    guint64 count = 0;
    if (g_ascii_string_to_unsigned(value->text, 10, 1, MAX_PLAYS, &count, NULL)) {
        *plays = (uint32_t)count;
    } else if (expect_text(reader, value, "true, false or a count")) {
        diagnose_error(reader->list, value->place,
                       "'loop' is true, false, or a count of plays from 1 to %d, not '%s'",
                       MAX_PLAYS, value->text);
    }
}

static void read_factor(project_reader *reader, const field *key, const doc_value *value,
                        model_range *factor) {
    if (choice_of(value) == MODEL_UNSAID) {
        read_fixed(reader, key, value, factor);
        return;
    }
    double amount = choice_of(value) == MODEL_YES;
    *factor = (model_range){true, value->place, amount, amount};
}

bool read_word(project_reader *reader, const char *key, const char *const *words,
               const doc_value *value, uint32_t *index) {
    static const char *const truths[] = {
        [MODEL_UNSAID] = "", [MODEL_NO] = "false", [MODEL_YES] = "true"};
    const char *truth = truths[choice_of(value)];
    for (uint32_t i = 0; words[i]; i++) {
        if (*words[i] && (is_word(value, words[i]) || g_str_equal(truth, words[i]))) {
            *index = i;
            return true;
        }
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const char *const *word = words; *word; word++) {
        if (**word) {
            g_ptr_array_add(known, (void *)*word);
        }
    }
    const char *const *names = (const char *const *)known->pdata;
    g_autofree char *choices = g_strjoinv(" or ", (char **)known->pdata);
    if (diagnostics_nearest(reader->list, value->text, names, known->len)) {
        diagnose_unknown(reader->list, value->place, "value", value->text, names, known->len);
    } else if (expect_text(reader, value, choices)) {
        diagnose_error(reader->list, value->place, "'%s' is %s, not '%s'", key, choices,
                       value->text);
    }
    return false;
}

static void read_limit(project_reader *reader, const doc_value *value, model_limit *limit) {
    limit_fields fields = {.steal = EAR_NONE};
    if (value->kind != DOC_MAP) {
        field count = *field_named(&LIMIT_TABLE, "count");
        count.name = "limit";
        read_fixed(reader, &count, value, &fields.count);
    } else if (read_fields(reader, value, &LIMIT_TABLE, SCOPE_ANYWHERE, &fields)) {
        expect_required_keys(reader, value, "a limit", &LIMIT_TABLE);
    }
    ear_steal unsaid = fields.queue_s.low > 0 ? EAR_STEAL_NONE : EAR_STEAL_OLDEST;
    *limit = (model_limit){(uint32_t)fields.count.low, fields.is_per_object != 0,
                           fields.steal == EAR_NONE ? unsaid : (ear_steal)fields.steal,
                           fields.queue_s.low};
}

static void read_encoding(project_reader *reader, const doc_value *value,
                          model_encoding *encoding) {
    uint32_t is_vorbis = 0;
    if (value->kind == DOC_MAP && doc_count(value) > 0) {
        encoding_fields fields = {0};
        read_fields(reader, value, &ENCODING_TABLE, SCOPE_ANYWHERE, &fields);
        *encoding = (model_encoding){MODEL_YES, fields.quality.low};
    } else if (read_word(reader, "encode", ENCODING_WORDS, value, &is_vorbis)) {
        *encoding = (model_encoding){is_vorbis ? MODEL_YES : MODEL_NO, DEFAULT_VORBIS_QUALITY};
    }
}

static void read_bus(project_reader *reader, const doc_value *value, const model_bus **bus) {
    const definition *found = names_resolve_value(reader, &reader->buses, value);
    if (found) {
        *bus = found->item;
    }
}

void read_field_value(project_reader *reader, const field *key, const doc_value *value,
                      void *target) {
    switch (key->type) {
    case VALUE_BOOLEAN:
        read_boolean(reader, value, target);
        break;
    case VALUE_WORD:
        read_word(reader, key->name, key->words, value, target);
        break;
    case VALUE_INTEGER:
    case VALUE_AMOUNT:
        read_fixed(reader, key, value, target);
        break;
    case VALUE_FACTOR:
        read_factor(reader, key, value, target);
        break;
    case VALUE_RANGE:
        read_range(reader, key, value, target);
        break;
    case VALUE_SPAN:
        read_span(reader, key, value, target);
        break;
    case VALUE_ROLLOFF:
        read_rolloff(reader, key, value, target);
        break;
    case VALUE_NODE_SOUND:
    case VALUE_BUS_SOUND:
        read_sound_property(reader, key, value, target);
        break;
    case VALUE_TIME:
        read_time(reader, value, target);
        break;
    case VALUE_TIME_RANGE:
        read_time_range(reader, value, target);
        break;
    case VALUE_TIME_SPAN:
        read_time_span(reader, value, target);
        break;
    case VALUE_METER:
        read_meter(reader, value, target);
        break;
    case VALUE_LIMIT:
        read_limit(reader, value, target);
        break;
    case VALUE_START:
        read_start(reader, value, target);
        break;
    case VALUE_LOOP:
        read_loop(reader, value, target);
        break;
    case VALUE_ENCODING:
        read_encoding(reader, value, target);
        break;
    case VALUE_BUS:
        read_bus(reader, value, target);
        break;
    case VALUE_SECTION:
        g_ptr_array_add(*(GPtrArray **)target, (void *)value);
        break;
    default:
        *(const doc_value **)target = value;
        break;
    }
}
