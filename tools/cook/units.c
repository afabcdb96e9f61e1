#include "cook/units.h"

float octaves_of(double hz) {
    return (float)ear_clamp(ear_log2(MAX(hz, 1)), EAR_OPEN_HIGHPASS_OCTAVES,
                            EAR_OPEN_LOWPASS_OCTAVES);
}

static ear_range corners_of(model_range hz, float open_octaves) {
    return hz.given ? (ear_range){octaves_of(hz.low), octaves_of(hz.high)}
                    : (ear_range){open_octaves, open_octaves};
}

ear_range lowpass_of(model_range hz) {
    return corners_of(hz, EAR_OPEN_LOWPASS_OCTAVES);
}

ear_range highpass_of(model_range hz) {
    return corners_of(hz, EAR_OPEN_HIGHPASS_OCTAVES);
}

ear_bank_limit limit_of(model_limit limit) {
    return (ear_bank_limit){limit.count, limit.is_per_object, (uint16_t)limit.steal,
                            ear_ticks_of_seconds(limit.queue_s)};
}

static float level_of(ear_curve_target target, double y) {
    if (target == EAR_CURVE_LOWPASS || target == EAR_CURVE_HIGHPASS) {
        return octaves_of(y);
    }
    return target == EAR_CURVE_VOLUME ? ear_gain_of_db(y) : (float)y;
}

static ear_span add_points(bank_tables *tables, const model_curve *curve) {
    uint32_t first = tables->points->len;
    for (uint32_t i = 0; curve->points && i < curve->points->len; i++) {
        const model_point *point = &g_array_index(curve->points, model_point, i);
        ear_bank_point record = {(float)point->x, level_of(curve->target, point->y)};
        table_add(tables->points, &record);
    }
    return table_since(tables->points, first);
}

ear_span add_curves(bank_tables *tables, const GArray *curves) {
    if (!curves) {
        return (ear_span){0, 0};
    }
    uint32_t first = tables->curves->len;
    for (uint32_t i = 0; i < curves->len; i++) {
        const model_curve *curve = &g_array_index(curves, model_curve, i);
        ear_bank_curve record = {
            .target = (uint16_t)curve->target,
            .shape = (uint16_t)curve->shape,
            .parameter = curve->parameter->index,
            .points = add_points(tables, curve),
            .recorded = (float)curve->recorded,
        };
        table_add(tables->curves, &record);
    }
    return table_since(tables->curves, first);
}
