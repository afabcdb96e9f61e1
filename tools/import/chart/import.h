/* Turns a rhythm chart into a timeline file. One thread at a time for each list. */
#ifndef EAR_TOOLS_IMPORT_CHART_IMPORT_H
#define EAR_TOOLS_IMPORT_CHART_IMPORT_H

#include "common/diagnostics.h"

typedef struct chart_import {
    const char *chart_path;
    const char *timeline_path;
    const char *track; /* or NULL */
    bool force;        /* replaces even a file that holds someone's work */
} chart_import;

typedef struct chart_summary {
    size_t cues;
    size_t tempos;
} chart_summary;

/* Writes the whole timeline, with warnings of what it leaves out; or nothing, with an error. */
bool import_chart(chart_import request, chart_summary *summary, diagnostics *list);

#endif
