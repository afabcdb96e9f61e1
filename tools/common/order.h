/* Comparisons for sorting. Any thread. */
#ifndef EAR_TOOLS_ORDER_H
#define EAR_TOOLS_ORDER_H

#include <string.h>

/* -1, 0 or 1, for two numbers of any type. It reads each twice. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static inline int by_double(const void *a, const void *b) {
    return ORDER_OF(*(const double *)a, *(const double *)b);
}

/* For an array of strings, bytewise. */
static inline int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

#endif
