/* Chooses the gain at which a file's samples best fit in 16 bits. */
#ifndef EAR_TOOLS_SOURCE_LEVEL_H
#define EAR_TOOLS_SOURCE_LEVEL_H

#include "source/failure.h"

#include <stdint.h>

/* Starts zeroed. */
typedef struct level_meter {
    float lowest;
    float highest;
    bool needs_more_bits; /* a sample lies between two steps of plain 16-bit audio */
} level_meter;

/* Fails on a sample that is not finite, or too loud to be sound. */
bool level_measure(level_meter *meter, const float *samples, size_t count, GError **error);

/* A power of two, so that it changes no sample's bits. 1 for what is 16-bit already. */
float level_gain(const level_meter *meter);

/* Rounds measured samples as the runtime rounds those that it decodes. */
void level_round(int16_t *to, const float *from, size_t count, float gain);

#endif
