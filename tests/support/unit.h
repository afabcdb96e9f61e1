/* cmocka, for tests that do without GLib, and so can run on every platform. */
#ifndef EAR_TESTS_UNIT_H
#define EAR_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
