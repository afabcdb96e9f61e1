#include "dsp/sinc.h"

#include "base/maths.h"

ear_sinc_shape ear_sinc_stopping_at(uint32_t taps, double stop, double beta) {
    /* Kaiser's estimates of the depth of the stop band, and of the width of the edge. */
    double depth_db = beta / 0.1102 + 8.7;
    double width = (depth_db - 7.95) / (14.36 * taps);
    return (ear_sinc_shape){.taps = taps, .cutoff = stop - width / 2, .beta = beta};
}

/* The modified Bessel function I0(x), given x * x / 4. */
static double bessel(double quarter_square) {
    double term = quarter_square;
    double sum = 1 + term;
    for (int k = 2; k <= 14; k++) {
        term *= quarter_square * (1.0 / (k * k));
        sum += term;
    }
    return sum;
}

static void fill_window(const ear_sinc_shape *shape, double first_offset, double *weights) {
    int taps = (int)shape->taps;
    double per_frame = 2.0 / taps;
    double peak = shape->beta * shape->beta / 4;
    for (int tap = 0; tap < taps; tap++) {
        double across = (first_offset + tap) * per_frame;
        weights[tap] = bessel(peak * (1 - across * across));
    }
}

/* Each sine comes from the two before it, since an engine needs many thousands to open. */
static void apply_sinc(const ear_sinc_shape *shape, double first_offset, double *weights) {
    double twice_cosine = 2 * ear_cos_turns(shape->cutoff);
    double before = ear_sin_turns(shape->cutoff * (first_offset - 1));
    double sine = ear_sin_turns(shape->cutoff * first_offset);
    for (uint32_t tap = 0; tap < shape->taps; tap++) {
        double offset = first_offset + tap;
        weights[tap] *= offset == 0 ? 2 * EAR_PI * shape->cutoff : sine / offset;
        double next = twice_cosine * sine - before;
        before = sine;
        sine = next;
    }
}

void ear_sinc_weights(const ear_sinc_shape *shape, double fraction, double *weights) {
    double first_offset = 1 - shape->taps / 2.0 - fraction;
    fill_window(shape, first_offset, weights);
    apply_sinc(shape, first_offset, weights);

    double sum = 0;
    for (uint32_t tap = 0; tap < shape->taps; tap++) {
        sum += weights[tap];
    }
    double scale = 1 / sum;
    for (uint32_t tap = 0; tap < shape->taps; tap++) {
        weights[tap] *= scale;
    }
}
