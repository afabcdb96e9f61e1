/* Looks inside an offline engine, and fails the test with the seed if its books are wrong. */
#ifndef EAR_TESTS_AUDIT_H
#define EAR_TESTS_AUDIT_H

#include "support/sandbox.h"

#include <earshot/types.h>

void audit_require(bool holds, const char *what, guint32 seed);
#define REQUIRE(condition) audit_require(condition, #condition, seed)

/* No limit is exceeded, and nothing waits for a place or a voice that it could have. */
void audit_step(const ear_engine *engine, guint32 seed);

/* For when every play has ended, and every object has been removed. */
void audit_empty(const ear_engine *engine, guint32 seed);

#endif
