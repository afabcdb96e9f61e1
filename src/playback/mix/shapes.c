#include "playback/mix/shapes.h"

#include "base/maths.h"

#include <math.h>

/* 60 dB down. */
#define DECIBELS_FLOOR 0.001

static double blend_power(double from, double to, double part) {
    double rising = ear_sin_turns(part / 4);
    return sqrt(from * from + (to * to - from * from) * rising * rising);
}

/* Silence is out of reach in decibels, so there the line is drawn to the floor and then lowered. */
static double blend_decibels(double from, double to, double part) {
    double lift = from > 0 && to > 0 ? 0 : (from + to) * DECIBELS_FLOOR;
    return (from + lift) * ear_exp2(part * ear_log2((to + lift) / (from + lift))) - lift;
}

float ear_shaped(float from, float to, double part, ear_shape shape) {
    if (part <= 0 || part >= 1 || from == to) {
        return part <= 0 ? from : to;
    }
    switch (shape) {
    case EAR_SHAPE_POWER:
        return (float)blend_power(from, to, part);
    case EAR_SHAPE_DECIBELS:
        return (float)blend_decibels(from, to, part);
    case EAR_SHAPE_SMOOTH:
        return (float)(from + (to - from) * part * part * (3 - 2 * part));
    default:
        return (float)(from + (to - from) * part);
    }
}

float ear_fade_at(const ear_fade *fade, int64_t frame) {
    const ear_ramp *ramp = &fade->ramp;
    if (frame >= ramp->end_frame) {
        return ramp->to;
    }
    double part =
        (double)(frame - ramp->start_frame) / (double)(ramp->end_frame - ramp->start_frame);
    return ear_shaped(ramp->from, ramp->to, part, fade->shape);
}
