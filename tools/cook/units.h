/* From the units that a project is written in to those of a bank. For one thread at a time. */
#ifndef EAR_TOOLS_UNITS_H
#define EAR_TOOLS_UNITS_H

#include "cook/cooker.h"

static inline ear_range range_of(model_range range) {
    return (ear_range){(float)range.low, (float)range.high};
}

float octaves_of(double hz);

/* One that is not given is open. */
ear_range lowpass_of(model_range hz);
ear_range highpass_of(model_range hz);

ear_bank_limit limit_of(model_limit limit);

/* Takes model_curve, or NULL for none. */
ear_span add_curves(bank_tables *tables, const GArray *curves);

#endif
