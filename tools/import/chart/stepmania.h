/* The parts of the reader of StepMania's .sm and .ssc files. For one thread at a time. Whatever
 * returns false has put an error in the chart's list. */
#ifndef EAR_TOOLS_IMPORT_STEPMANIA_H
#define EAR_TOOLS_IMPORT_STEPMANIA_H

#include "import/chart/chart.h"

/* StepMania puts every note and change on the nearest of these. Its beats are quarter notes. */
#define ROWS_PER_BEAT 48.0

static inline double nearest_row(double beat) {
    return round(beat * ROWS_PER_BEAT) / ROWS_PER_BEAT;
}

/* What stands between `#NAME:` and `;`, less comments. The text is NULL if the tag is absent. */
typedef struct tag_value {
    char *text;
    uint32_t line;
} tag_value;

typedef enum timing_tag {
    TAG_OFFSET,
    TAG_BPMS,
    TAG_STOPS,
    TAG_DELAYS,
    TAG_WARPS,
    TAG_FAKES,
    TAG_TIME_SIGNATURES,
    TIMING_TAG_COUNT
} timing_tag;

typedef struct step_timing {
    tag_value tags[TIMING_TAG_COUNT];
    bool warps_name_their_end; /* and not their length, as before version 0.7 */
} step_timing;

typedef struct beat_range {
    double from;
    double to;
} beat_range;

/* Fills in the chart's score, and adds the beat_range of each fake region in order. */
bool stepmania_read_timing(rhythm_chart *chart, const step_timing *timing, GArray *fakes);

bool stepmania_read_notes(rhythm_chart *chart, tag_value notes, const GArray *fakes);

#endif
