#include "project/values.h"

#include "bank/layout.h"
#include "project/names.h"
#include "project/schema.h"
#include "text/quantity.h"

#include <string.h>

#define DEFAULT_VORBIS_QUALITY 5
#define MAX_PLAYS 1000000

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

static bool is_word(const doc_value *value, const char *word) {
    return g_ascii_strcasecmp(value->text, word) == 0;
}

static bool read_quantity(project_reader *reader, const doc_value *value, ear_quantity quantity,
                          double *amount) {
    static const char *const wanted[] = {
        [EAR_QUANTITY_NUMBER] = "a number",
        [EAR_QUANTITY_SECONDS] = "a time, such as 250ms",
        [EAR_QUANTITY_DECIBELS] = "a gain, such as -6dB",
        [EAR_QUANTITY_SEMITONES] = "a pitch, such as +2st",
        [EAR_QUANTITY_BYTES] = "a size, such as 64MB",
    };
    if (!expect_text(reader, value, wanted[quantity])) {
        return false;
    }
    ear_message why;
    if (!ear_read_quantity((ear_slice){value->text, strlen(value->text)}, quantity, amount, &why)) {
        diagnose_error(reader->list, value->place, "%s", why.text);
        return false;
    }
    if (quantity == EAR_QUANTITY_SECONDS && *amount < 0) {
        diagnose_error(reader->list, value->place, "the time '%s' cannot be negative", value->text);
        return false;
    }
    return true;
}

static void read_fixed(project_reader *reader, const doc_value *value, ear_quantity quantity,
                       model_range *range) {
    double amount = 0;
    if (read_quantity(reader, value, quantity, &amount)) {
        *range = (model_range){true, value->place, amount, amount};
    }
}

static void read_bounded(project_reader *reader, const field *key, const doc_value *value,
                         model_range *range) {
    bool is_size = key->type == VALUE_BYTES;
    bool is_whole = key->type == VALUE_INTEGER;
    double amount = 0;
    if (!read_quantity(reader, value, is_size ? EAR_QUANTITY_BYTES : EAR_QUANTITY_NUMBER,
                       &amount)) {
        return;
    }
    if (amount < key->least || amount > key->most ||
        (is_whole && amount != (double)(int64_t)amount)) {
        diagnose_error(reader->list, value->place, "'%s' is %s from %.0f to %.0f%s, not '%s'",
                       key->name, is_whole ? "a whole number" : "a number", key->least, key->most,
                       is_size ? " bytes" : "", value->text);
        return;
    }
    *range = (model_range){true, value->place, amount, amount};
}

static bool read_pair(project_reader *reader, const doc_value *value, ear_quantity quantity,
                      const char *form, model_range *pair) {
    if (value->kind != DOC_LIST || doc_count(value) != 2) {
        diagnose_error(reader->list, value->place, "expected two values, as in %s", form);
        return false;
    }
    *pair = (model_range){.given = true, .place = value->place};
    bool has_first = read_quantity(reader, doc_item(value, 0), quantity, &pair->low);
    return read_quantity(reader, doc_item(value, 1), quantity, &pair->high) && has_first;
}

static void read_range(project_reader *reader, const doc_value *value, ear_quantity quantity,
                       model_range *range) {
    if (value->kind == DOC_MAP && quantity != EAR_QUANTITY_SECONDS) {
        diagnose_error(reader->list, value->place, "curves are not supported by this version");
        return;
    }
    if (value->kind != DOC_LIST) {
        read_fixed(reader, value, quantity, range);
        return;
    }
    model_range ends;
    if (!read_pair(reader, value, quantity, "[LOW, HIGH]", &ends)) {
        return;
    }
    if (quantity == EAR_QUANTITY_DECIBELS && MIN(ends.low, ends.high) <= EAR_OFF_DB) {
        diagnose_error(reader->list, value->place,
                       "`off` cannot be an end of a range; give a gain, such as -60dB");
        return;
    }
    *range = (model_range){true, ends.place, MIN(ends.low, ends.high), MAX(ends.low, ends.high)};
}

static void read_span(project_reader *reader, const doc_value *value, model_range *span) {
    model_range ends;
    if (!read_pair(reader, value, EAR_QUANTITY_SECONDS, "[START, END]", &ends)) {
        return;
    }
    if (ends.low >= ends.high) {
        diagnose_error(reader->list, value->place, "this is empty: END must come after START");
        return;
    }
    *span = ends;
}

static void read_start(project_reader *reader, const doc_value *value, model_file_options *file) {
    static const char *const random[] = {"random"};
    if (is_word(value, random[0])) {
        file->from_random = true;
        file->from_s = (model_range){0};
    } else if (diagnostics_nearest(reader->list, value->text, random, 1)) {
        diagnose_unknown(reader->list, value->place, "start", value->text, random, 1);
    } else {
        file->from_random = false;
        read_range(reader, value, EAR_QUANTITY_SECONDS, &file->from_s);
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

static bool read_word(project_reader *reader, const char *key, const char *const *words,
                      const doc_value *value, uint32_t *index) {
    uint32_t count = 0;
    for (; words[count]; count++) {
        if (is_word(value, words[count])) {
            *index = count;
            return true;
        }
    }
    g_autofree char *choices = g_strjoinv(" or ", (char **)words);
    if (diagnostics_nearest(reader->list, value->text, words, count)) {
        diagnose_unknown(reader->list, value->place, "value", value->text, words, count);
    } else if (expect_text(reader, value, choices)) {
        diagnose_error(reader->list, value->place, "'%s' is %s, not '%s'", key, choices,
                       value->text);
    }
    return false;
}

static void read_encoding(project_reader *reader, const doc_value *value,
                          model_encoding *encoding) {
    static const char *const words[] = {"pcm", "vorbis", NULL};
    uint32_t is_vorbis = 0;
    if (value->kind == DOC_MAP && doc_count(value) > 0) {
        encoding_fields fields = {0};
        read_fields(reader, value, &ENCODING_TABLE, SCOPE_ANYWHERE, &fields);
        *encoding = (model_encoding){MODEL_YES, fields.quality.low};
    } else if (read_word(reader, "encode", words, value, &is_vorbis)) {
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
    case VALUE_NUMBER:
    case VALUE_BYTES:
        read_bounded(reader, key, value, target);
        break;
    case VALUE_TIME:
        read_fixed(reader, value, EAR_QUANTITY_SECONDS, target);
        break;
    case VALUE_GAIN:
        read_fixed(reader, value, EAR_QUANTITY_DECIBELS, target);
        break;
    case VALUE_TIME_RANGE:
        read_range(reader, value, EAR_QUANTITY_SECONDS, target);
        break;
    case VALUE_GAIN_RANGE:
        read_range(reader, value, EAR_QUANTITY_DECIBELS, target);
        break;
    case VALUE_PITCH_RANGE:
        read_range(reader, value, EAR_QUANTITY_SEMITONES, target);
        break;
    case VALUE_TIME_SPAN:
        read_span(reader, value, target);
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
    case VALUE_NAME:
    case VALUE_NAMES:
    case VALUE_PATH:
    case VALUE_NODES:
    case VALUE_CASES:
        *(const doc_value **)target = value;
        break;
    }
}
