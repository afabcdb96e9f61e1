/* Maths that gives the same bits everywhere, which libm does not. All of it suits any thread. */
#ifndef EAR_BASE_MATHS_H
#define EAR_BASE_MATHS_H

#include <stdint.h>

/* "No index", in every table and pool. */
#define EAR_NONE UINT32_MAX

#define EAR_PI 3.14159265358979323846
#define EAR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The most that one value may say. */
#define EAR_MAX_GAIN_DB 48.0
#define EAR_MAX_PITCH_ST 48.0

static inline int64_t ear_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t ear_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline double ear_clamp(double x, double low, double high) {
    if (x < low) {
        return low;
    }
    return x > high ? high : x;
}

/* Exact for whole numbers. The exponent is held within 1,000 of 0. */
double ear_exp2(double exponent);

/* For x > 0. */
double ear_log2(double x);

/* sin(2 pi turns), and the cosine likewise. Exact at each quarter turn. */
double ear_sin_turns(double turns);
double ear_cos_turns(double turns);

/* Exactly 1 at 0 dB, 0 from -200 dB down, and held at +96 dB so that sums stay finite. */
float ear_gain_of_db(double db);

#endif
