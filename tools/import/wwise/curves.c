/* Wwise's curves as straight lines, and the attenuations that are made of them. */
#include "import/wwise/converters.h"

#include <math.h>

#define SAMPLES_PER_BEND 4
#define MAX_POINTS 1000
#define FILTER_KNEE 30 /* where Wwise's scale changes from hertz to octaves */

static const char *const ATTENUATION_TAGS[] = {"Attenuation", NULL};

/* How far a segment has gone, from 0 to 1. Negative for a straight one. */
static double bend(const char *shape, double t) {
    const struct {
        const char *name;
        double part;
    } shapes[] = {
        {"Log1", 1 - pow(1 - t, 1.41)},
        {"Log2", sin(t * G_PI_2)},
        {"Log3", 1 - pow(1 - t, 3)},
        {"Exp1", pow(t, 1.41)},
        {"Exp2", 1 - cos(t * G_PI_2)},
        {"Exp3", pow(t, 3)},
        {"SCurve", (1 - cos(t * G_PI)) / 2},
        {"InvertedSCurve", t < 0.5 ? sin(t * G_PI) / 2 : 1 - sin(t * G_PI) / 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (g_str_equal(shape, shapes[i].name)) {
            return shapes[i].part;
        }
    }
    return -1;
}

static double between(tone_kind tone, double from, double to, double part) {
    if (tone != TONE_VOLUME) {
        return from + (to - from) * part;
    }
    double low = pow(10, CLAMP(from, -200, 96) / 20);
    double high = pow(10, CLAMP(to, -200, 96) / 20);
    return round(200 * log10(low + (high - low) * part)) / 10;
}

static void add_point(tone_curve *curve, double x, double y) {
    g_array_append_vals(curve->points, &(curve_point){x, y}, 1);
}

tone_curve *new_curve(conversion *job, const char *parameter, tone_kind tone) {
    tone_curve *curve = ARENA_NEW(job->storage, tone_curve);
    *curve = (tone_curve){parameter, tone, arena_array(job->storage, sizeof(curve_point))};
    return curve;
}

void extend_curve(tone_curve *curve, curve_point to, const char *shape) {
    guint count = curve->points->len;
    curve_point from = count > 0 ? g_array_index(curve->points, curve_point, count - 1) : to;
    double width = to.x - from.x;
    bool is_filter = curve->tone == TONE_LOWPASS || curve->tone == TONE_HIGHPASS;
    double knee = curve->tone == TONE_LOWPASS ? FILTER_KNEE : 100 - FILTER_KNEE;
    if (width <= 0 || fabs(to.y - from.y) < 0.01) {
        /* A step needs two places. */
        to.x = count > 0 && width <= 0 ? from.x + 1e-4 * MAX(fabs(from.x), 0.01) : to.x;
    } else if (g_str_equal(shape, "Constant")) {
        add_point(curve, to.x - width / 1000, from.y);
    } else if (bend(shape, 0.5) >= 0 && width > 1e-3 * fabs(to.x)) {
        for (int i = 1; i < SAMPLES_PER_BEND; i++) {
            double t = (double)i / SAMPLES_PER_BEND;
            add_point(curve, from.x + width * t,
                      between(curve->tone, from.y, to.y, bend(shape, t)));
        }
    } else if (is_filter && (from.y - knee) * (to.y - knee) < 0) {
        add_point(curve, from.x + width * (knee - from.y) / (to.y - from.y), knee);
    }
    add_point(curve, to.x, to.y);
}

tone_curve *read_curve(conversion *job, const element *curve, const char *parameter,
                       tone_kind tone) {
    tone_curve *read = new_curve(job, parameter, tone);
    const char *shape = "";
    FOR_EACH_CHILD(point, child_of(curve, "PointList", NULL)) {
        if (read->points->len >= MAX_POINTS) {
            problem_about(job->problems, PROBLEM_LIMIT, curve, "its curve is cut off at %d points",
                          MAX_POINTS);
            break;
        }
        extend_curve(read, (curve_point){number_in(point, "XPos", 0), number_in(point, "YPos", 0)},
                     shape);
        shape = text_in(point, "SegmentShape");
    }
    return read->points->len > 0 ? read : NULL;
}

/* Each ends at the attenuation's radius. NULL if it is not in use, or does nothing. */
static tone_curve *distance_curve(conversion *job, const element *attenuation, const char *usage,
                                  tone_kind tone, double radius_m) {
    const element *info = part_of(part_of(attenuation, usage), "CurveUsageInfo");
    tone_curve *curve = g_str_equal(attribute_of(info, "CurveToUse"), "None")
                            ? NULL
                            : read_curve(job, part_of(info, "Curve"), DISTANCE_PARAMETER, tone);
    if (!curve && !info && tone == TONE_VOLUME) {
        curve = new_curve(job, DISTANCE_PARAMETER, tone);
        add_point(curve, 0, 0);
        add_point(curve, radius_m, OFF_DB);
    }
    bool acts = false;
    for (guint i = 0; curve && i < curve->points->len; i++) {
        curve_point *point = &g_array_index(curve->points, curve_point, i);
        double end = g_array_index(curve->points, curve_point, curve->points->len - 1).x;
        point->x = end > 0 ? MAX(point->x, 0) * radius_m / end : 0;
        acts |= point->y != 0;
    }
    return acts ? curve : NULL;
}

static json_t *describe_cone(const element *attenuation) {
    double inside = CLAMP(number_of(attenuation, "ConeInnerAngle", 90), 0, 360);
    double outside = CLAMP(number_of(attenuation, "ConeOuterAngle", 245), inside, 360);
    double lowpass = number_of(attenuation, "ConeLowPassFilterValue", 0);
    return json_pack("{so so so so*}", "inside", yaml_amount(inside, "deg"), "outside",
                     yaml_amount(outside, "deg"), "volume",
                     yaml_gain(MIN(number_of(attenuation, "ConeAttenuation", -6), 0)), "lowpass",
                     lowpass > 0 ? tone_value(TONE_LOWPASS, lowpass) : NULL);
}

static void read_attenuation(conversion *job, const element *attenuation, double scale,
                             sound_space *space) {
    double radius_m = CLAMP(number_of(attenuation, "RadiusMax", 100) * scale, 0.01, 1e8);
    space->rolloff = distance_curve(job, attenuation, "VolumeDryUsage", TONE_VOLUME, radius_m);
    tone_curve *filters[] = {
        distance_curve(job, attenuation, "LowPassFilterUsage", TONE_LOWPASS, radius_m),
        distance_curve(job, attenuation, "HighPassFilterUsage", TONE_HIGHPASS, radius_m)};
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        if (filters[i]) {
            space->filters = space->filters ? space->filters : arena_list(job->storage);
            g_ptr_array_add(space->filters, filters[i]);
        }
    }
    if (space->is_panned && flag_of(attenuation, "ConeUse", false)) {
        space->cone = keep_value(job, describe_cone(attenuation));
    }
    if (part_of(part_of(attenuation, "SpreadUsage"), "Curve")) {
        LEAVE_OUT(job, attenuation, "its spread is left out");
    }
}

const sound_space *space_of(conversion *job, const element *object) {
    enum {
        AT_EMITTER,
        AROUND_EMITTER,
        AROUND_LISTENER
    };
    const element *owner = overrider_of(object, "OverridePositioning");
    int place = choice_of(owner, "3DPosition", AT_EMITTER);
    bool is_routed = flag_of(owner, "ListenerRelativeRouting", true);
    if (is_routed && place != AT_EMITTER) {
        LEAVE_OUT(job, owner, "its automated positions are left out; see `scatter`");
    }
    is_routed &= place != AROUND_LISTENER;
    bool is_panned = is_routed && choice_of(owner, "3DSpatialization", 0) != 0;
    const element *attenuation =
        is_routed && flag_of(owner, "EnableAttenuation", true)
            ? follow_to(job, reference_of(owner, "Attenuation"), ATTENUATION_TAGS)
            : NULL;
    double scale = attenuation ? number_of(owner, "AttenuationDistanceScaling", 1) : 1;
    g_autofree char *key =
        g_strdup_printf("space %d %a %s", is_panned, scale, attenuation ? attenuation->id : "");
    sound_space *space = g_hash_table_lookup(job->made, key);
    if (!space) {
        space = ARENA_NEW(job->storage, sound_space);
        *space = (sound_space){.is_panned = is_panned, .has_unpanned_part = !is_panned};
        g_hash_table_insert(job->made, (void *)arena_text(job->storage, key), space);
        if (attenuation) {
            read_attenuation(job, attenuation, scale, space);
        }
    }
    return space;
}
