#include "text/quantity.h"

#include "base/clock.h"
#include "base/maths.h"

#include <earshot/space.h>
#include <float.h>
#include <string.h>

/* A double holds powers of ten exactly up to this one. */
#define MAX_EXACT_POWER 22
/* Far past the range of a double. */
#define MAX_POWER 9999
#define MAX_BYTES 1e15
#define MAX_BEATS 1e8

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
    {EAR_QUANTITY_HERTZ, "Hz", 0, 1},     {EAR_QUANTITY_HERTZ, "kHz", 3, 1},
    {EAR_QUANTITY_METRES, "m", 0, 1},     {EAR_QUANTITY_DEGREES, "deg", 0, 1},
    {EAR_QUANTITY_COORDINATE, "", 0, 1},  {EAR_QUANTITY_COORDINATE, "m", 0, 1},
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
    [EAR_QUANTITY_HERTZ] = {"a frequency", "a number with Hz or kHz, such as 800Hz", "above 0",
                            FLT_MIN, FLT_MAX},
    [EAR_QUANTITY_METRES] = {"a distance", "a number with m, such as 12m", "from 0 to 1000000000m",
                             0, EAR_MAX_METRES},
    [EAR_QUANTITY_DEGREES] = {"an angle", "a number with deg, such as 90deg", "finite", -FLT_MAX,
                              FLT_MAX},
    [EAR_QUANTITY_COORDINATE] = {"a coordinate", "a number of metres, such as -2.5",
                                 "within 1000000000 of 0", -EAR_MAX_METRES, EAR_MAX_METRES},
};

static const quantity_rule MUSICAL_RULE = {
    "a time", "a number with s, ms, f, beats or bars, such as 1.5s",
    "at most 100000000 beats or bars", -MAX_BEATS, MAX_BEATS};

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

static const unit *first_unit(ear_quantity quantity) {
    const unit *first = UNITS;
    while (first->quantity != quantity) {
        first++;
    }
    return first;
}

bool ear_is_unit(ear_slice word, ear_quantity quantity) {
    return word.length > 0 && find_unit(word, quantity) != NULL;
}

const char *ear_unit_at(ear_quantity quantity, size_t index, bool *needs_tempo) {
    size_t at = (size_t)(first_unit(quantity) - UNITS) + index;
    if (at >= EAR_COUNT_OF(UNITS) || UNITS[at].quantity != quantity) {
        return NULL;
    }
    *needs_tempo = UNITS[at].divisor == 0;
    return UNITS[at].word;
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

/* Returns the unit, or NULL after saying why. A bare 0 has the quantity's first. */
static const unit *read_amount(ear_slice text, ear_quantity quantity, const quantity_rule *rule,
                               double *amount, ear_message *why) {
    ear_slice rest = text;
    decimal number;
    if (!take_decimal(&rest, &number)) {
        explain(text, rest, rule, why);
        return NULL;
    }
    bool is_bare = rest.length == 0;
    const unit *written = is_bare && number.digits == 0 ? first_unit(quantity)
                                                        : find_unit(ear_slice_trim(rest), quantity);
    if (written) {
        number.power += written->power_of_ten;
        *amount = value_of(number) / (written->divisor > 0 ? written->divisor : 1);
    } else if (is_bare) {
        ear_fail(why, "'%.*s' needs a unit: write %s", EAR_QUOTE(text), rule->form);
    } else {
        explain(text, rest, rule, why);
    }
    return written;
}

static bool check_range(ear_slice text, double amount, const quantity_rule *rule,
                        ear_message *why) {
    return (amount >= rule->low && amount <= rule->high) ||
           ear_fail(why, "'%.*s' is out of range: %s must be %s", EAR_QUOTE(text), rule->noun,
                    rule->range);
}

bool ear_read_quantity(ear_slice text, ear_quantity quantity, double *value, ear_message *why) {
    const quantity_rule *rule = &RULES[quantity];
    text = ear_slice_trim(text);
    if (quantity == EAR_QUANTITY_DECIBELS && ear_slice_is(text, "off")) {
        *value = EAR_OFF_DB;
        return true;
    }
    double amount = 0;
    const unit *written = read_amount(text, quantity, rule, &amount, why);
    if (written && written->divisor == 0) {
        return ear_fail(why,
                        "'%.*s' needs a tempo, and there is none here: use seconds, and write %s",
                        EAR_QUOTE(text), rule->form);
    }
    if (!written || !check_range(text, amount, rule, why)) {
        return false;
    }
    *value = quantity == EAR_QUANTITY_DECIBELS && amount < EAR_OFF_DB ? EAR_OFF_DB : amount;
    return true;
}

bool ear_read_musical_time(ear_slice text, ear_musical_time *time, ear_message *why) {
    text = ear_slice_trim(text);
    double amount = 0;
    const unit *written = read_amount(text, EAR_QUANTITY_SECONDS, &MUSICAL_RULE, &amount, why);
    bool is_seconds = written && written->divisor > 0;
    if (!written || !check_range(text, amount,
                                 is_seconds ? &RULES[EAR_QUANTITY_SECONDS] : &MUSICAL_RULE, why)) {
        return false;
    }
    if (is_seconds) {
        *time = (ear_musical_time){.seconds = amount};
    } else if (ear_slice_starts_with(ear_slice_of(written->word), "bar")) {
        *time = (ear_musical_time){.bars = amount};
    } else {
        *time = (ear_musical_time){.beats = amount};
    }
    return true;
}
