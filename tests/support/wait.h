/* Waiting for another thread or process. The limit is long, since it only ends a test that has
 * already gone wrong. */
#ifndef EAR_TESTS_WAIT_H
#define EAR_TESTS_WAIT_H

#include "support/sandbox.h"

/* Sleeps until the condition holds, or fails the test after 30 s. */
#define wait_until(condition)                                                                      \
    for (gint64 wait_began_us = g_get_monotonic_time(); !(condition); g_usleep(2000)) {            \
        _assert_true(g_get_monotonic_time() - wait_began_us < 30 * G_TIME_SPAN_SECOND,             \
                     "in time: " #condition, __FILE__, __LINE__);                                  \
    }

#endif
