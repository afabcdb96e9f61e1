#include "mixer/meter.h"

#define STEP_S ((float)EAR_STEP_FRAMES / EAR_CLOCK_HZ)

/* What is kept over a step of something that falls by a factor of e so many times a second. */
#define KEEP(per_s) ((2 - (per_s)*STEP_S) / (2 + (per_s)*STEP_S))

/* 20 dB a second. */
#define PEAK_KEEP KEEP(2.302585F)

/* As steady as a plain mean over 300 ms. */
#define MEAN_SQUARE_KEEP KEEP(2 / 0.3F)

static float load(const _Atomic float *level) {
    return atomic_load_explicit(level, memory_order_relaxed);
}

/* Returns whether it is above the floor. */
static bool store(_Atomic float *level, float value, float least) {
    bool counts = isfinite(value) && value > least;
    atomic_store_explicit(level, counts ? value : 0, memory_order_relaxed);
    return counts;
}

void ear_meter_feed(ear_bus_meter *meter, const ear_stereo_step *step) {
    meter->is_moving = false;
    for (size_t side = 0; side < 2; side++) {
        float peak = step ? ear_step_peak(step->sides[side]) : 0;
        float fallen = load(&meter->peaks[side]) * PEAK_KEEP;
        meter->is_moving |= store(&meter->peaks[side], peak > fallen ? peak : fallen, EAR_QUIET);

        float newest = step ? ear_step_mean_square(step->sides[side]) : 0;
        float mean = newest + (load(&meter->mean_squares[side]) - newest) * MEAN_SQUARE_KEEP;
        meter->is_moving |= store(&meter->mean_squares[side], mean, EAR_QUIET * EAR_QUIET);
    }
}

ear_meter ear_meter_read(const ear_bus_meter *meter) {
    ear_meter reading;
    for (size_t side = 0; side < 2; side++) {
        reading.peak[side] = load(&meter->peaks[side]);
        reading.rms[side] = sqrtf(load(&meter->mean_squares[side]));
    }
    return reading;
}
