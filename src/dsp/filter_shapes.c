/* Each shape is a mix of the filter's input, its band-pass and its low-pass. */
#include "base/maths.h"
#include "dsp/filter.h"

/* tan(pi hz / rate), by its continued fraction, since a glide needs one at every step. */
static double warp(double hz) {
    double x = hz * (EAR_PI / EAR_CLOCK_HZ);
    double xx = x * x;
    return x * (135135 - xx * (17325 - xx * (378 - xx))) /
           (135135 - xx * (62370 - xx * (3150 - xx * 28)));
}

static ear_filter_shape mix_of(double warped, double damping, double input, double band,
                               double low) {
    double a = 1 / (1 + warped * (warped + damping));
    double b = warped * a;
    double c = warped * b;
    return (ear_filter_shape){
        .direct = (float)(input + band * b + low * c),
        .from_band = (float)(band * a + low * b),
        .from_low = (float)(low * (1 - c) - band * b),
        .damping = (float)(2 - 2 * a),
        .across = (float)(2 * b),
        .pull = (float)(2 * c),
    };
}

ear_filter_shape ear_lowpass_shape(double hz, double q, double wet) {
    return mix_of(warp(hz), 1 / q, 1 - wet, 0, wet);
}

ear_filter_shape ear_highpass_shape(double hz, double q, double wet) {
    return mix_of(warp(hz), 1 / q, 1, -wet / q, -wet);
}

ear_filter_shape ear_peak_shape(double hz, double q, double gain_db) {
    double half = ear_gain_of_db(gain_db / 2);
    double damping = 1 / (q * half);
    return mix_of(warp(hz), damping, 1, damping * (half * half - 1), 0);
}

ear_filter_shape ear_low_shelf_shape(double hz, double q, double gain_db) {
    double half = ear_gain_of_db(gain_db / 2);
    return mix_of(warp(hz) / sqrt(half), 1 / q, 1, (half - 1) / q, half * half - 1);
}

ear_filter_shape ear_high_shelf_shape(double hz, double q, double gain_db) {
    double half = ear_gain_of_db(gain_db / 2);
    return mix_of(warp(hz) * sqrt(half), 1 / q, half * half, (1 - half) * half / q,
                  1 - half * half);
}
