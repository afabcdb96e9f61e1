#include "bank/checks.h"

static bool level_ok(ear_curve_target target, float y) {
    switch (target) {
    case EAR_CURVE_VOLUME:
        return between(y, 0, ear_gain_of_db(EAR_MAX_GAIN_DB));
    case EAR_CURVE_PITCH:
        return between(y, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST);
    case EAR_CURVE_PAN:
        return between(y, -1, 1);
    default:
        return corner_ok(y);
    }
}

static bool points_ok(const ear_bank *bank, const ear_bank_curve *curve) {
    const ear_bank_point *points = &bank->points[curve->points.first];
    for (uint32_t i = 0; i < curve->points.count; i++) {
        if (!between(points[i].x, -FLT_MAX, FLT_MAX) || !level_ok(curve->target, points[i].y) ||
            (i > 0 && points[i].x <= points[i - 1].x)) {
            return false;
        }
    }
    return true;
}

static bool curve_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_curve *curve = &bank->curves[index];
    bool is_for_volume = curve->shape == EAR_SHAPE_POWER || curve->shape == EAR_SHAPE_DECIBELS;
    if (curve->target >= EAR_CURVE_TARGET_COUNT || curve->parameter >= COUNT(parameters) ||
        !shape_ok(curve->shape) || (is_for_volume && curve->target != EAR_CURVE_VOLUME) ||
        !within(curve->points, COUNT(points))) {
        return false;
    }
    if (curve->points.count == 0) {
        return curve->target == EAR_CURVE_PITCH && between(curve->recorded, FLT_MIN, FLT_MAX);
    }
    return curve->recorded == 0 && points_ok(bank, curve);
}

bool ear_check_curves(const ear_bank *bank) {
    return all_ok(bank, COUNT(curves), curve_ok);
}
