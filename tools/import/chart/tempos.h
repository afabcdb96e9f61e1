/* Fits a timeline's tempos to a chart's beats. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_TEMPOS_H
#define EAR_TOOLS_IMPORT_TEMPOS_H

#include "import/chart/chart.h"
#include "project/model_music.h"

typedef struct chart_tempo {
    int64_t at_us;
    double bpm;
    model_meter meter;
} chart_tempo;

/* chart_tempo, in order and within a timeline's limits. Where the chart pauses, skips or cuts a bar
 * short, one beat takes another tempo or one bar another meter, so that the beats which follow keep
 * their places. The caller frees the array. */
GArray *chart_fit_tempos(rhythm_chart *chart);

#endif
