#include "base/maths.h"

#include <math.h>

/* floor, ldexp and frexp are exact, so they are the only parts of libm used here. */

#define LN_2 0.69314718055994530942
#define LOG2_10 3.32192809488736234787

double ear_exp2(double exponent) {
    static const double inverse_factorials[] = {
        1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720,
        1.0 / 120,      1.0 / 24,      1.0 / 6,      1.0 / 2,     1.0,        1.0};
    exponent = ear_clamp(exponent, -1000, 1000);
    double whole = floor(exponent + 0.5);
    double x = (exponent - whole) * LN_2;
    double sum = 0;
    for (unsigned i = 0; i < EAR_COUNT_OF(inverse_factorials); i++) {
        sum = sum * x + inverse_factorials[i];
    }
    return ldexp(sum, (int)whole);
}

double ear_log2(double x) {
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int power = 17; power > 0; power -= 2) {
        sum = sum * ratio * ratio + 1.0 / power;
    }
    return exponent + 2 * ratio * sum / LN_2;
}

double ear_sin_turns(double turns) {
    static const double inverse_factorials[] = {1.0 / 355687428096000,
                                                -1.0 / 1307674368000,
                                                1.0 / 6227020800,
                                                -1.0 / 39916800,
                                                1.0 / 362880,
                                                -1.0 / 5040,
                                                1.0 / 120,
                                                -1.0 / 6,
                                                1.0};
    turns -= floor(turns + 0.5);
    if (fabs(turns) == 0.25) {
        return turns * 4;
    }
    if (fabs(turns) > 0.25) {
        turns = (turns > 0 ? 0.5 : -0.5) - turns;
    }
    double x = 2 * EAR_PI * turns;
    double sum = 0;
    for (unsigned i = 0; i < EAR_COUNT_OF(inverse_factorials); i++) {
        sum = sum * x * x + inverse_factorials[i];
    }
    return x * sum;
}

double ear_cos_turns(double turns) {
    return ear_sin_turns(turns + 0.25);
}

float ear_gain_of_db(double db) {
    if (db <= -200) {
        return 0;
    }
    return (float)ear_exp2(ear_clamp(db, -200, 96) * (LOG2_10 / 20));
}
