/* The beats of a chart that a timeline can keep. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_BEATS_H
#define EAR_TOOLS_IMPORT_BEATS_H

#include "import/chart/chart.h"

/* What a timeline allows. */
#define SLOWEST_BPM 1.0
#define FASTEST_BPM 2000.0
#define MOST_BEATS_PER_BAR 128U
#define SHORTEST_BEAT_UNIT 64U

typedef struct chart_beat {
    double quarter;
    double at_s;
    uint32_t unit; /* the meter's lower number */
    bool begins_bar;
} chart_beat;

/* chart_beat, from 0 s until a whole bar has passed with nothing left to change. None is too near
 * the next or too far from it, and the last only marks the end. The caller frees the array. */
GArray *chart_list_beats(rhythm_chart *chart);

#endif
