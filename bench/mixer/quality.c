#include "quality.h"

#include <complex.h>
#include <math.h>

#define FRAMES 4096

/* An engine that rounds its step plays a tone up to this far off, which is no distortion. */
#define MOST_DETUNING_HZ 5.0
#define SEARCH_STEPS 36

static float *record_tone(const contender *engine, double hz, double pitch) {
    workload *load = workload_new_tone(hz, pitch);
    player playing = engine->play(engine, load);
    float *stereo = player_record_still(&playing, FRAMES);
    playing.close(playing.state);
    workload_free(load);
    return stereo;
}

static double energy_of(const float *stereo) {
    double sum = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        sum += (double)stereo[2 * i] * stereo[2 * i];
    }
    return sum;
}

/* The energy of the sine at `hz` that fits the left side best, by least squares. */
static double energy_at(const float *stereo, double hz) {
    double complex turn = cexp(2 * G_PI * hz / WORKLOAD_OUTPUT_HZ * (double complex)I);
    double complex phase = 1;
    double complex along = 0;
    double complex skew = 0; /* since the frames hold no whole number of cycles */
    for (size_t i = 0; i < FRAMES; i++) {
        along += (double)stereo[2 * i] * phase;
        skew += phase * phase;
        phase *= turn;
    }
    return 2 * creal(FRAMES * along * conj(along) - along * along * conj(skew)) /
           creal((double)FRAMES * FRAMES - skew * conj(skew));
}

static double thd_n_db(const contender *engine, double hz, double pitch) {
    g_autofree float *stereo = record_tone(engine, hz, pitch);
    double low_hz = hz * pitch - MOST_DETUNING_HZ;
    double high_hz = hz * pitch + MOST_DETUNING_HZ;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double third_hz = (high_hz - low_hz) / 3;
        if (energy_at(stereo, low_hz + third_hz) < energy_at(stereo, high_hz - third_hz)) {
            low_hz += third_hz;
        } else {
            high_hz -= third_hz;
        }
    }
    double tone = energy_at(stereo, low_hz);
    return 10 * log10((energy_of(stereo) - tone) / tone);
}

static double alias_db(const contender *engine, double pitch) {
    g_autofree float *whole = record_tone(engine, 1000, 1);
    g_autofree float *alias = record_tone(engine, 15000, pitch);
    return 10 * log10(energy_of(alias) / energy_of(whole));
}

static double worst_thd_n_db(const contender *engine, double hz) {
    static const double pitches[] = {0.5, 0.65, 0.8, 0.9, 1, 1.1, 1.25};
    double worst_db = -INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(pitches); i++) {
        worst_db = fmax(worst_db, thd_n_db(engine, hz, pitches[i]));
    }
    return worst_db;
}

quality measure_quality(const contender *engine) {
    static const double tones_hz[] = {1000, 3000, 6000, 9000, 12000, 14000, 15000};
    quality found = {-INFINITY, worst_thd_n_db(engine, 18000), alias_db(engine, 2),
                     alias_db(engine, 4)};
    for (size_t i = 0; i < G_N_ELEMENTS(tones_hz); i++) {
        found.thd_n_db = fmax(found.thd_n_db, worst_thd_n_db(engine, tones_hz[i]));
    }
    return found;
}
