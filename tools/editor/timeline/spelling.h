/* A timeline's values as YAML. Any thread. The results belong to `storage`. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_SPELLING_H
#define EAR_TOOLS_EDITOR_TIMELINE_SPELLING_H

#include "editor/timeline/chart.h"

/* To six decimals at most. */
const char *spell_number(double number, const char *unit, arena *storage);

/* These two write beats if they are given model_tempo, and else seconds. No length is NULL. */
const char *spell_point(double at_s, const GArray *tempos, arena *storage);
const char *spell_length(const chart_cue *cue, const GArray *tempos, arena *storage);

/* On one line, in quotes unless any reader would take it for this text. "" is NULL. */
const char *spell_text(const char *text, arena *storage);

#endif
