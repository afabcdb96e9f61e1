#include "project/amounts.h"

#include "project/values.h"

#include <math.h>

static const struct {
    const char *wanted;
    const char *unit;
} QUANTITIES[] = {
    [EAR_QUANTITY_NUMBER] = {"a number", ""},
    [EAR_QUANTITY_SECONDS] = {"a time, such as 250ms", "s"},
    [EAR_QUANTITY_DECIBELS] = {"a gain, such as -6dB", "dB"},
    [EAR_QUANTITY_SEMITONES] = {"a pitch, such as +2st", "st"},
    [EAR_QUANTITY_BYTES] = {"a size, such as 64MB", " bytes"},
    [EAR_QUANTITY_HERTZ] = {"a frequency, such as 800Hz", "Hz"},
    [EAR_QUANTITY_METRES] = {"a distance, such as 12m", "m"},
    [EAR_QUANTITY_DEGREES] = {"an angle, such as 90deg", "deg"},
    [EAR_QUANTITY_COORDINATE] = {"a distance, such as 12m", "m"},
};

const char *amount_wanted(ear_quantity quantity) {
    return QUANTITIES[quantity].wanted;
}

static bool read_quantity(project_reader *reader, const doc_value *value, ear_quantity quantity,
                          double *amount) {
    if (!expect_text(reader, value, QUANTITIES[quantity].wanted)) {
        return false;
    }
    ear_message why;
    if (!ear_read_quantity(ear_slice_of(value->text), quantity, amount, &why)) {
        diagnose_error(reader->list, value->place, "%s", why.text);
        return false;
    }
    if (quantity == EAR_QUANTITY_SECONDS && *amount < 0) {
        diagnose_error(reader->list, value->place, "the time '%s' cannot be negative", value->text);
        return false;
    }
    if (fabs(*amount) > MAX_NUMBER) {
        diagnose_error(reader->list, value->place, "'%s' is too large", value->text);
        return false;
    }
    return true;
}

/* A corner beyond hearing is no filter, however far beyond. */
static bool read_corner(project_reader *reader, const field *key, const doc_value *value,
                        double *corner_hz) {
    double highest_hz = exp2((double)EAR_OPEN_LOWPASS_OCTAVES);
    double lowest_hz = exp2((double)EAR_OPEN_HIGHPASS_OCTAVES);
    double hz = key->target == EAR_CURVE_LOWPASS ? highest_hz : lowest_hz;
    if (!is_word(value, "off") && !read_quantity(reader, value, EAR_QUANTITY_HERTZ, &hz)) {
        return false;
    }
    *corner_hz = CLAMP(hz, lowest_hz, highest_hz);
    return true;
}

static bool is_in_bounds(const field *key, double amount) {
    if (key->type == VALUE_INTEGER) {
        return amount >= key->least && amount <= key->most && amount == floor(amount);
    }
    /* The bounds of effects are floats, and 0.1 must not fall short of 0.1F. */
    return key->least == key->most ||
           ((float)amount >= (float)key->least && (float)amount <= (float)key->most);
}

static int digits_of(double bound) {
    return bound == floor(bound) ? 15 : 6;
}

bool read_amount(project_reader *reader, const field *key, const doc_value *value, double *amount) {
    if (key->target == EAR_CURVE_LOWPASS || key->target == EAR_CURVE_HIGHPASS) {
        return read_corner(reader, key, value, amount);
    }
    double found = 0;
    if (!read_quantity(reader, value, key->quantity, &found)) {
        return false;
    }
    if (!is_in_bounds(key, found)) {
        const char *unit = QUANTITIES[key->quantity].unit;
        const char *noun = key->type == VALUE_INTEGER ? "a whole number " : "a number ";
        diagnose_error(reader->list, value->place, "'%s' is %sfrom %.*g%s to %.*g%s, not '%s'",
                       key->name, *unit ? "" : noun, digits_of(key->least), key->least, unit,
                       digits_of(key->most), key->most, unit, value->text);
        return false;
    }
    *amount = found;
    return true;
}

void read_fixed(project_reader *reader, const field *key, const doc_value *value,
                model_range *range) {
    double amount = 0;
    if (read_amount(reader, key, value, &amount)) {
        *range = (model_range){true, value->place, amount, amount};
    }
}

bool expect_pair(project_reader *reader, const doc_value *value, const char *form) {
    if (value->kind == DOC_LIST && doc_count(value) == 2) {
        return true;
    }
    diagnose_error(reader->list, value->place, "expected two values, as in %s", form);
    return false;
}

static bool read_pair(project_reader *reader, const field *key, const doc_value *value,
                      model_range *pair) {
    if (!expect_pair(reader, value, "[LOW, HIGH]")) {
        return false;
    }
    *pair = (model_range){.given = true, .place = value->place};
    bool has_first = read_amount(reader, key, doc_item(value, 0), &pair->low);
    return read_amount(reader, key, doc_item(value, 1), &pair->high) && has_first;
}

void read_range(project_reader *reader, const field *key, const doc_value *value,
                model_range *range) {
    if (value->kind != DOC_LIST) {
        read_fixed(reader, key, value, range);
        return;
    }
    model_range ends;
    if (!read_pair(reader, key, value, &ends)) {
        return;
    }
    if (key->quantity == EAR_QUANTITY_DECIBELS && MIN(ends.low, ends.high) <= EAR_OFF_DB) {
        diagnose_error(reader->list, value->place,
                       "`off` cannot be an end of a range; give a gain, such as -60dB");
        return;
    }
    *range = (model_range){true, ends.place, MIN(ends.low, ends.high), MAX(ends.low, ends.high)};
}

void read_span(project_reader *reader, const field *key, const doc_value *value,
               model_range *span) {
    model_range ends;
    if (!read_pair(reader, key, value, &ends)) {
        return;
    }
    if ((float)ends.low >= (float)ends.high) {
        diagnose_error(reader->list, value->place,
                       "the second value of '%s' must be greater than the first", key->name);
        return;
    }
    *span = ends;
}
