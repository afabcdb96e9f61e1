/* cmocka's own comparison is of floats, which cannot tell an hour from an hour and a frame. */
#ifndef EAR_TESTS_NEAR_H
#define EAR_TESTS_NEAR_H

#include "support/sandbox.h"

#include <math.h>

static inline void expect_near_at(double got, double want, double within, const char *file,
                                  int line) {
    if (!(fabs(got - want) <= within)) {
        print_error("%.9f is not within %g of %.9f\n", got, within, want);
        _fail(file, line);
    }
}

#define assert_near(got, want, within) expect_near_at(got, want, within, __FILE__, __LINE__)

#endif
