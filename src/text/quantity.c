#include "text/quantity.h"

#include "base/clock.h"
#include "base/maths.h"

#include <float.h>
#include <string.h>

/* A double holds powers of ten exactly up to this one. */
#define MAX_EXACT_POWER 22
/* Far past the range of a double. */
#define MAX_POWER 9999
#define MAX_BYTES 1e15

#define MINUS_SIGN "\xE2\x88\x92"
#define EN_DASH "\xE2\x80\x93"

typedef struct unit {
    ear_quantity quantity;
    const char *word;
    int power_of_ten;
    int divisor; /* 0 where it depends on a tempo */
} unit;

static const unit UNITS[] = {
    {EAR_QUANTITY_NUMBER, "", 0, 1},      {EAR_QUANTITY_SECONDS, "s", 0, 1},
    {EAR_QUANTITY_SECONDS, "ms", -3, 1},  {EAR_QUANTITY_SECONDS, "f", 0, EAR_CLOCK_HZ},
    {EAR_QUANTITY_SECONDS, "beat", 0, 0}, {EAR_QUANTITY_SECONDS, "beats", 0, 0},
    {EAR_QUANTITY_SECONDS, "bar", 0, 0},  {EAR_QUANTITY_SECONDS, "bars", 0, 0},
    {EAR_QUANTITY_DECIBELS, "dB", 0, 1},  {EAR_QUANTITY_SEMITONES, "st", 0, 1},
    {EAR_QUANTITY_BYTES, "B", 0, 1},      {EAR_QUANTITY_BYTES, "kB", 3, 1},
    {EAR_QUANTITY_BYTES, "MB", 6, 1},     {EAR_QUANTITY_BYTES, "GB", 9, 1},
};

typedef struct quantity_rule {
    const char *noun;
    const char *form;
    const char *range;
    double low;
    double high;
} quantity_rule;

static const quantity_rule RULES[] = {
    [EAR_QUANTITY_NUMBER] = {"a number", "digits with no unit, such as 2 or 0.5", "finite",
                             -DBL_MAX, DBL_MAX},
    [EAR_QUANTITY_SECONDS] = {"a time", "a number with s, ms or f, such as 1.5s", "at most a week",
                              -EAR_MAX_TIME_S, EAR_MAX_TIME_S},
    [EAR_QUANTITY_DECIBELS] = {"a gain", "a number with dB, such as -6dB, or off", "at most +48dB",
                               -DBL_MAX, EAR_MAX_GAIN_DB},
    [EAR_QUANTITY_SEMITONES] = {"a pitch", "a number with st, such as +2st",
                                "within 4 octaves, -48st to +48st", -EAR_MAX_PITCH_ST,
                                EAR_MAX_PITCH_ST},
    [EAR_QUANTITY_BYTES] = {"a size", "a number with B, kB, MB or GB, such as 64MB",
                            "from 0 to 1000000GB", 0, MAX_BYTES},
};

/* digits * 10^power, kept apart so that a unit's own power of ten costs no second rounding. */
typedef struct decimal {
    bool negative;
    uint64_t digits;
    int64_t power;
} decimal;

static bool take(ear_slice *rest, const char *word) {
    bool found = ear_slice_starts_with(*rest, word);
    *rest = ear_slice_after(*rest, found ? strlen(word) : 0);
    return found;
}

static bool starts_with_digit(ear_slice text) {
    return text.length > 0 && text.start[0] >= '0' && text.start[0] <= '9';
}

/* Whether the sign, if there is one, is a minus. */
static bool take_sign(ear_slice *rest) {
    return !take(rest, "+") && take(rest, "-");
}

static bool take_digits(ear_slice *rest, bool in_fraction, decimal *number) {
    bool any = starts_with_digit(*rest);
    for (; starts_with_digit(*rest); *rest = ear_slice_after(*rest, 1)) {
        bool fits = number->digits < UINT64_MAX / 10;
        if (fits) {
            number->digits = number->digits * 10 + (uint64_t)(rest->start[0] - '0');
        }
        number->power += (fits ? 0 : 1) - (in_fraction ? 1 : 0);
    }
    return any;
}

static int64_t take_exponent(ear_slice *rest) {
    ear_slice ahead = *rest;
    if (!take(&ahead, "e")) {
        return 0;
    }
    bool negative = take_sign(&ahead);
    int64_t exponent = 0;
    while (starts_with_digit(ahead)) {
        exponent = ear_min(exponent * 10 + (ahead.start[0] - '0'), MAX_POWER);
        ahead = ear_slice_after(ahead, 1);
        *rest = ahead;
    }
    return negative ? -exponent : exponent;
}

static bool take_decimal(ear_slice *rest, decimal *number) {
    *number = (decimal){.negative = take_sign(rest)};
    bool has_whole = take_digits(rest, false, number);
    bool has_fraction = take(rest, ".") && take_digits(rest, true, number);
    if (!has_whole && !has_fraction) {
        return false;
    }
    number->power += take_exponent(rest);
    while (number->digits > 0 && number->digits % 10 == 0) {
        number->digits /= 10;
        number->power++;
    }
    return true;
}

/* With 15 digits and a power within MAX_EXACT_POWER, this rounds once: to the nearest double. */
static double value_of(decimal number) {
    double value = (double)number.digits;
    int64_t left = number.power < 0 ? -number.power : number.power;
    for (; left > 0; left -= MAX_EXACT_POWER) {
        double scale = 1;
        for (int64_t i = 0; i < ear_min(left, MAX_EXACT_POWER); i++) {
            scale *= 10;
        }
        value = number.power < 0 ? value / scale : value * scale;
    }
    return number.negative && value > 0 ? -value : value;
}

static const unit *find_unit(ear_slice word, ear_quantity quantity) {
    for (size_t i = 0; i < EAR_COUNT_OF(UNITS); i++) {
        if (UNITS[i].quantity == quantity && ear_slice_is(word, UNITS[i].word)) {
            return &UNITS[i];
        }
    }
    return NULL;
}

bool ear_is_unit(ear_slice word, ear_quantity quantity) {
    return word.length > 0 && find_unit(word, quantity) != NULL;
}

/* `rest` is where reading stopped. */
static bool explain(ear_slice text, ear_slice rest, const quantity_rule *rule, ear_message *why) {
    if (take(&rest, MINUS_SIGN) || take(&rest, EN_DASH)) {
        return ear_fail(why, "'%.*s' has a Unicode minus sign or dash: type a plain '-'",
                        EAR_QUOTE(text));
    }
    if (take(&rest, ",") && starts_with_digit(rest)) {
        return ear_fail(why,
                        "'%.*s' has a comma: write a decimal point, as in 1.5, and no separator "
                        "between thousands",
                        EAR_QUOTE(text));
    }
    if (take(&rest, "nan") || take(&rest, "inf")) {
        return ear_fail(why, "'%.*s' is not a finite number: write %s", EAR_QUOTE(text),
                        rule->form);
    }
    return ear_fail(why, "'%.*s' is not %s: write %s", EAR_QUOTE(text), rule->noun, rule->form);
}

bool ear_read_quantity(ear_slice text, ear_quantity quantity, double *value, ear_message *why) {
    const quantity_rule *rule = &RULES[quantity];
    text = ear_slice_trim(text);
    if (quantity == EAR_QUANTITY_DECIBELS && ear_slice_is(text, "off")) {
        *value = EAR_OFF_DB;
        return true;
    }
    ear_slice rest = text;
    decimal number;
    if (!take_decimal(&rest, &number)) {
        return explain(text, rest, rule, why);
    }
    if (rest.length == 0 && number.digits == 0) {
        *value = 0;
        return true;
    }
    const unit *written = find_unit(ear_slice_trim(rest), quantity);
    if (!written && rest.length == 0) {
        return ear_fail(why, "'%.*s' needs a unit: write %s", EAR_QUOTE(text), rule->form);
    }
    if (!written) {
        return explain(text, rest, rule, why);
    }
    if (written->divisor == 0) {
        return ear_fail(why, "'%.*s' needs a tempo, which this version does not support: write %s",
                        EAR_QUOTE(text), rule->form);
    }
    number.power += written->power_of_ten;
    double amount = value_of(number) / written->divisor;
    if (amount < rule->low || amount > rule->high) {
        return ear_fail(why, "'%.*s' is out of range: %s must be %s", EAR_QUOTE(text), rule->noun,
                        rule->range);
    }
    *value = quantity == EAR_QUANTITY_DECIBELS && amount < EAR_OFF_DB ? EAR_OFF_DB : amount;
    return true;
}
