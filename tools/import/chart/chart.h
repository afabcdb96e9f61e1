/* A rhythm chart as its format's reader leaves it. For one thread at a time. Whatever here returns
 * false has put an error in the chart's list, and reading stops at the first. */
#ifndef EAR_TOOLS_IMPORT_CHART_H
#define EAR_TOOLS_IMPORT_CHART_H

#include "common/diagnostics.h"
#include "import/chart/score.h"

#include <math.h>

typedef struct chart_cue {
    int64_t at_us;
    int64_t length_us;
    const char *key; /* these two belong to the chart, and are "" if there is none */
    const char *data;
} chart_cue;

typedef struct rhythm_chart {
    const char *path;
    const char *wanted_track; /* or NULL */
    diagnostics *list;
    GArray *cues;     /* chart_cue */
    score_time score; /* with no spans if the format has no tempo */
    GArray *remarks;
    GStringChunk *texts;
} rhythm_chart;

/* It borrows all three. */
rhythm_chart *chart_new(const char *path, const char *wanted_track, diagnostics *list);
void chart_free(rhythm_chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rhythm_chart, chart_free)

/* Always false. Line 0 is the file as a whole. */
bool chart_fail(rhythm_chart *chart, uint32_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A copy that lasts as long as the chart. */
const char *chart_text(rhythm_chart *chart, const char *text);

/* Copies the texts. A cue that begins before 0 s is counted and left out. */
bool chart_add_cue(rhythm_chart *chart, uint32_t line, double at_s, double end_s, const char *key,
                   const char *data);

/* Whether a list that has `count` entries may have another. `what` is a plural. */
bool chart_has_room(rhythm_chart *chart, uint32_t line, size_t count, const char *what);

/* These count what a timeline cannot hold, and what it holds only roughly. `what` is a constant
 * plural. chart_report gives one warning for each. */
void chart_leave_out(rhythm_chart *chart, const char *what, size_t count);
void chart_approximate(rhythm_chart *chart, const char *what, size_t count);
void chart_report(const rhythm_chart *chart);

static inline int64_t microseconds_of(double seconds) {
    return llround(seconds * 1e6);
}

#endif
