#include "source/level.h"

#include <math.h>

#define FULL_SCALE 32768.0F
#define MIN_GAIN 0x1p-24F
#define MAX_GAIN 0x1p15F

bool level_measure(level_meter *meter, const float *samples, size_t count, GError **error) {
    level_meter next = *meter;
    for (size_t i = 0; i < count; i++) {
        float x = samples[i];
        if (!isfinite(x)) {
            return source_fail_damaged(error, "it has a sample that is NaN or infinite");
        }
        if (fabsf(x) > MAX_GAIN) {
            return source_fail_damaged(error, "it has a sample at %+.0f dBFS",
                                       20 * log10(fabs((double)x)));
        }
        next.lowest = MIN(next.lowest, x);
        next.highest = MAX(next.highest, x);
        float steps = x * FULL_SCALE;
        next.needs_more_bits |= steps != (float)(int32_t)steps;
    }
    *meter = next;
    return true;
}

float level_gain(const level_meter *meter) {
    /* A peak of exactly +gain loses one step, which is better than every sample losing a bit. */
    float peak = MAX(meter->highest, -meter->lowest);
    float gain = meter->needs_more_bits ? MIN_GAIN : 1;
    while (gain < peak) {
        gain *= 2;
    }
    return gain;
}

void level_round(int16_t *to, const float *from, size_t count, float gain) {
    float scale = FULL_SCALE / gain;
    for (size_t i = 0; i < count; i++) {
        float x = CLAMP(from[i] * scale, (float)INT16_MIN, (float)INT16_MAX);
        to[i] = (int16_t)((double)x + copysign(0.5, x));
    }
}
