/* The parts of the reader of .chart files. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_CLONE_HERO_H
#define EAR_TOOLS_IMPORT_CLONE_HERO_H

#include "import/chart/chart.h"

/* A line `KEY = VALUE`. In a track the key is a tick. */
typedef struct hero_entry {
    uint32_t line;
    char *key;
    char *value;
} hero_entry;

/* Adds the cues of an instrument's section, once the score is known. False after an error. */
bool clone_hero_read_notes(rhythm_chart *chart, const GArray *entries, bool is_drums,
                           double ticks_per_quarter);

#endif
