/* Chooses among a chart's tracks or difficulties. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_TRACKS_H
#define EAR_TOOLS_IMPORT_TRACKS_H

#include "import/chart/chart.h"

#define TRACK_ALIASES 3

typedef struct track_name {
    const char *name;
    const char *aliases[TRACK_ALIASES]; /* what else it answers to; any may be NULL */
} track_name;

/* The first that has the wanted name, else that number from 1, else that alias; or the very first
 * if none is wanted. A warning lists the others. False, with an error, if none fits. */
bool chart_choose_track(rhythm_chart *chart, const track_name *tracks, size_t count,
                        size_t *chosen);

#endif
