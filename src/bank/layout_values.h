/* What the records of a bank are made of. */
#ifndef EAR_BANK_LAYOUT_VALUES_H
#define EAR_BANK_LAYOUT_VALUES_H

#include "base/clock.h"
#include "base/maths.h"

#include <earshot/commands.h>

typedef struct ear_span {
    uint32_t first;
    uint32_t count;
} ear_span;

/* A value is drawn between the two. A fixed one has them equal. */
typedef struct ear_range {
    float low;
    float high;
} ear_range;

typedef struct ear_time_range {
    ear_ticks low;
    ear_ticks high;
} ear_time_range;

#endif
