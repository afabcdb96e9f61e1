#include "dsp/sinc_filter.h"

#include "base/maths.h"

#include <math.h>

/* Short of 65,536 by enough for rounding, and for the phases that are not sampled. */
#define MAGNITUDE_BUDGET 63000.0

/* Under this cutoff, the pass band is where carried rounding errors are weakest. */
#define NARROW_CUTOFF 0.2

int32_t ear_sinc_row_sum(const ear_sinc_shape *shape, double *scratch) {
    double most = 32768;
    for (int quarter = 0; quarter <= 2; quarter++) {
        ear_sinc_weights(shape, quarter / 4.0, scratch);
        double magnitude = 0;
        for (uint32_t tap = 0; tap < shape->taps; tap++) {
            magnitude += fabs(scratch[tap]);
        }
        most = ear_clamp(MAGNITUDE_BUDGET / magnitude, 0, most);
    }
    return (int32_t)most / 256 * 256;
}

/* For x above -65,536. A cast rounds towards zero, and is much quicker than floor. */
static int32_t nearest(double x) {
    return (int32_t)(x + 65536.5) - 65536;
}

/* Carries each rounding error on to the next tap. That moves the noise of a long row up in
 * frequency, out of its narrow pass band. */
static void round_carrying(const double *weights, uint32_t taps, int32_t row_sum, int16_t *row) {
    double exact = 0;
    int32_t given = 0;
    for (uint32_t tap = 0; tap < taps; tap++) {
        exact += weights[tap] * row_sum;
        int32_t due = nearest(exact);
        row[tap] = (int16_t)(due - given);
        given = due;
    }
}

/* Rounds each tap by itself, then mends the sum at the taps that were nearest to going the other
 * way. That gives the least noise over a wide pass band. */
static void round_each(double *weights, uint32_t taps, int32_t row_sum, int16_t *row) {
    double *errors = weights;
    int32_t missing = row_sum;
    for (uint32_t tap = 0; tap < taps; tap++) {
        double exact = weights[tap] * row_sum;
        row[tap] = (int16_t)nearest(exact);
        errors[tap] = exact - row[tap];
        missing -= row[tap];
    }
    for (int32_t nudge = missing > 0 ? 1 : -1; missing != 0; missing -= nudge) {
        uint32_t best = 0;
        for (uint32_t tap = 1; tap < taps; tap++) {
            best = errors[tap] * nudge > errors[best] * nudge ? tap : best;
        }
        row[best] = (int16_t)(row[best] + nudge);
        errors[best] -= nudge;
    }
}

static void mirror(const int16_t *row, uint32_t taps, int16_t *into) {
    for (uint32_t tap = 0; tap < taps; tap++) {
        into[tap] = row[taps - 1 - tap];
    }
}

void ear_sinc_filter_build(ear_sinc_filter *filter, ear_arena *arena, const ear_sinc_shape *shape,
                           uint32_t phases, double *scratch) {
    uint32_t taps = shape->taps;
    int16_t *rows = EAR_NEW_ALIGNED(arena, int16_t, ((size_t)phases + 1) * taps);
    if (!rows) {
        return;
    }
    int32_t row_sum = ear_sinc_row_sum(shape, scratch);
    for (size_t phase = 0; 2 * phase <= phases; phase++) {
        int16_t *row = rows + phase * taps;
        ear_sinc_weights(shape, (double)phase / phases, scratch);
        if (shape->cutoff < NARROW_CUTOFF) {
            round_carrying(scratch, taps, row_sum, row);
        } else {
            round_each(scratch, taps, row_sum, row);
        }
        if (2 * phase < phases) {
            mirror(row, taps, rows + (phases - phase) * taps);
        }
    }
    *filter = (ear_sinc_filter){
        .rows = rows, .taps = taps, .phases = phases, .scale = 1.0F / (float)row_sum};
}
