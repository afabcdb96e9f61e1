#include "import/wwise/traits.h"

#include <math.h>

#define MAX_PITCH_ST 48
#define MAX_PLAYS 1000000U
#define MAX_CURVES 16
#define FURTHEST_X 1e9

/* A node applies these from the outside in. */
enum {
    STAGE_DELAY = 1,
    STAGE_FADE = 2,
    STAGE_LOOP = 4,
    STAGE_ITEM = 8
};

static bool is_given(span amount) {
    return amount.low != 0 || amount.high != 0;
}

static bool is_range(span amount) {
    return amount.low != amount.high;
}

static bool is_filter(tone_kind tone) {
    return tone == TONE_LOWPASS || tone == TONE_HIGHPASS;
}

static unsigned stages_of(const node_traits *traits) {
    bool is_item = traits->length_s > 0 || traits->pickup_s > 0 || traits->timeline;
    return (is_given(traits->delay_s) ? STAGE_DELAY : 0U) |
           (is_given(traits->fade_in_s) ? STAGE_FADE : 0U) | (traits->plays > 1 ? STAGE_LOOP : 0U) |
           (is_item ? STAGE_ITEM : 0U);
}

static guint curve_count(const node_traits *traits) {
    return traits->curves ? traits->curves->len : 0;
}

/* For any parameter, if that is NULL. */
static bool has_curve(const node_traits *traits, tone_kind tone, const char *parameter) {
    for (guint i = 0; i < curve_count(traits); i++) {
        const tone_curve *curve = traits->curves->pdata[i];
        if (curve->tone == tone && (!parameter || g_str_equal(curve->parameter, parameter))) {
            return true;
        }
    }
    return false;
}

node_traits traits_of_curve(conversion *job, const tone_curve *curve) {
    node_traits traits = {.curves = arena_list(job->storage)};
    g_ptr_array_add(traits.curves, (void *)curve);
    return traits;
}

bool traits_are_none(const node_traits *traits) {
    for (tone_kind tone = 0; tone < TONE_COUNT; tone++) {
        if (is_given(traits->amounts[tone])) {
            return false;
        }
    }
    return curve_count(traits) == 0 && stages_of(traits) == 0 && !traits->needs;
}

static bool tones_can_merge(const node_traits *outer, const node_traits *inner) {
    for (tone_kind tone = 0; tone < TONE_COUNT; tone++) {
        int range_count = is_range(outer->amounts[tone]) + is_range(inner->amounts[tone]);
        bool is_curved = has_curve(outer, tone, NULL) || has_curve(inner, tone, NULL);
        if (range_count + is_curved > 1) {
            return false;
        }
    }
    for (guint i = 0; i < curve_count(inner); i++) {
        const tone_curve *curve = inner->curves->pdata[i];
        if (has_curve(outer, curve->tone, curve->parameter)) {
            return false;
        }
    }
    return curve_count(outer) + curve_count(inner) <= MAX_CURVES;
}

static bool times_can_merge(const node_traits *outer, const node_traits *inner) {
    unsigned inside = stages_of(inner);
    unsigned outside = stages_of(outer);
    if (outside == STAGE_DELAY) {
        return !is_range(outer->delay_s) || !is_range(inner->delay_s);
    }
    return inside == 0 || outside < (inside & -inside);
}

static span sum_of(span a, span b) {
    return (span){a.low + b.low, a.high + b.high};
}

bool traits_merge(conversion *job, node_traits *outer, const node_traits *inner) {
    if (!tones_can_merge(outer, inner) || !times_can_merge(outer, inner) ||
        (outer->needs && inner->needs)) {
        return false;
    }
    for (tone_kind tone = 0; tone < TONE_COUNT; tone++) {
        span a = outer->amounts[tone];
        span b = inner->amounts[tone];
        /* A filter has its ancestors' in it already. */
        outer->amounts[tone] =
            is_filter(tone) ? (span){MAX(a.low, b.low), MAX(a.high, b.high)} : sum_of(a, b);
    }
    if (outer->curves && inner->curves) {
        GPtrArray *both = arena_list(job->storage);
        g_ptr_array_extend(both, outer->curves, NULL, NULL);
        g_ptr_array_extend(both, inner->curves, NULL, NULL);
        outer->curves = both;
    }
    outer->curves = outer->curves ? outer->curves : inner->curves;
    outer->delay_s = sum_of(outer->delay_s, inner->delay_s);
    outer->fade_in_s = sum_of(outer->fade_in_s, inner->fade_in_s);
    outer->plays = MAX(outer->plays, inner->plays);
    outer->length_s += inner->length_s;
    outer->bars += inner->bars;
    outer->pickup_s += inner->pickup_s;
    outer->timeline = outer->timeline ? outer->timeline : inner->timeline;
    outer->needs = outer->needs ? outer->needs : inner->needs;
    return true;
}

/* Wwise's scale is even in hertz down to 7 kHz, and in octaves from there to 17 Hz. */
static double lowpass_hz(double amount) {
    amount = CLAMP(amount, 0, 100);
    return round(amount <= 30 ? 20000 - amount * 13000 / 30
                              : 7000 * pow(17.0 / 7000, (amount - 30) / 70));
}

json_t *tone_value(tone_kind tone, double amount) {
    switch (tone) {
    case TONE_VOLUME:
        return yaml_gain(amount);
    case TONE_PITCH:
        return yaml_amount(CLAMP(amount, -MAX_PITCH_ST, MAX_PITCH_ST), "st");
    case TONE_LOWPASS:
        return yaml_amount(lowpass_hz(amount), "Hz");
    case TONE_HIGHPASS:
        return yaml_amount(lowpass_hz(100 - amount), "Hz");
    default:
        return yaml_amount(CLAMP(amount, -1, 1), "");
    }
}

json_t *curve_value(const tone_curve *curve, double offset) {
    json_t *points = json_object();
    const char *unit = g_str_equal(curve->parameter, DISTANCE_PARAMETER) ? "m" : "";
    float last_x = -INFINITY;
    for (guint i = 0; i < curve->points->len; i++) {
        curve_point point = g_array_index(curve->points, curve_point, i);
        g_autoptr(json_t) digits = yaml_number(CLAMP(point.x, -FURTHEST_X, FURTHEST_X));
        float x = (float)g_ascii_strtod(json_string_value(digits), NULL);
        bool is_off = curve->tone == TONE_VOLUME && point.y <= OFF_DB;
        double y = is_filter(curve->tone) ? MAX(point.y, offset) : point.y + (is_off ? 0 : offset);
        g_autofree char *key = g_strconcat(json_string_value(digits), unit, NULL);
        if (x > last_x || json_object_get(points, key)) {
            json_object_set_new(points, key, tone_value(curve->tone, y));
            last_x = x;
        }
    }
    return points;
}

/* A fixed amount beside curves goes into the first of them. */
static json_t *describe_tone(const node_traits *traits, tone_kind tone, size_t *point_count) {
    span amount = traits->amounts[tone];
    if (!has_curve(traits, tone, NULL)) {
        bool has_ends = tone == TONE_VOLUME && is_range(amount) && amount.high > OFF_DB + 1;
        amount.low = has_ends ? MAX(amount.low, OFF_DB + 1) : amount.low;
        amount.high = tone == TONE_VOLUME && !has_ends ? amount.low : amount.high;
        return is_given(amount)
                   ? yaml_range(tone_value(tone, amount.low), tone_value(tone, amount.high))
                   : NULL;
    }
    json_t *curves = json_object();
    for (guint i = 0; i < curve_count(traits); i++) {
        const tone_curve *curve = traits->curves->pdata[i];
        if (curve->tone == tone) {
            double offset = json_object_size(curves) == 0 ? amount.low : 0;
            json_object_set_new(curves, curve->parameter, curve_value(curve, offset));
            *point_count += 1 + curve->points->len;
        }
    }
    return curves;
}

size_t traits_describe(const node_traits *traits, json_t *map) {
    static const char *const keys[TONE_COUNT] = {"volume", "pitch", "lowpass", "highpass", "pan"};
    if (traits->pickup_s > 0) {
        json_object_set_new(map, "pickup", yaml_time(traits->pickup_s));
    }
    if (traits->bars > 0) {
        json_object_set_new(map, "bars", yaml_number(traits->bars));
    } else if (traits->length_s > 0) {
        json_object_set_new(map, "length", yaml_time(traits->length_s));
    }
    if (traits->timeline) {
        json_object_set_new(map, "timeline", json_string(traits->timeline));
    }
    if (traits->plays > 1) {
        json_object_set_new(map, "loop",
                            traits->plays == FOREVER ? json_string("true")
                                                     : yaml_number(MIN(traits->plays, MAX_PLAYS)));
    }
    if (is_given(traits->delay_s)) {
        json_object_set_new(map, "delay", yaml_time_range(traits->delay_s));
    }
    if (is_given(traits->fade_in_s)) {
        json_object_set_new(map, "fade_in", yaml_time_range(traits->fade_in_s));
    }
    size_t point_count = 0;
    for (tone_kind tone = 0; tone < TONE_COUNT; tone++) {
        json_t *value = describe_tone(traits, tone, &point_count);
        if (value) {
            json_object_set_new(map, keys[tone], value);
        }
    }
    return point_count;
}
