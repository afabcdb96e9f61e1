/* Writes edits into a timeline's text. What has not changed keeps its bytes, and a new cue gets a
 * line of its own. Any thread. The caller frees the results, which are NULL after an EDITOR_ERROR.
 */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_CHART_PATCH_H
#define EAR_TOOLS_EDITOR_TIMELINE_CHART_PATCH_H

#include "editor/timeline/chart.h"

/* Makes this the first tempo. What is written in beats or bars moves with it. */
char *chart_patch_tempo(chart_source source, model_tempo first, GError **error);

/* Makes `cues` the file's chart_cue. Old ones keep their lines, and new ones go in by time. Each
 * one's `origin` becomes its place in the result. */
char *chart_patch_cues(chart_source source, GArray *cues, GError **error);

#endif
