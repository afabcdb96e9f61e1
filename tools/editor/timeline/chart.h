/* A timeline as the page edits it: all in seconds. Any thread. Errors are EDITOR_ERROR, and results
 * belong to `storage`. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_CHART_H
#define EAR_TOOLS_EDITOR_TIMELINE_CHART_H

#include "editor/request.h"
#include "project/arena.h"
#include "project/model_music.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(arena, arena_free)

typedef struct chart_cue {
    int origin; /* its place in the file, or -1 if it is not there yet */
    double at_s;
    double length_s; /* 0 for none, or EAR_OPEN_LENGTH */
    const char *key; /* these two are "" if there is none */
    const char *data;
} chart_cue;

typedef struct chart {
    GArray *tempos; /* model_tempo: the file's own, else its node's, else none */
    GArray *cues;   /* chart_cue */
} chart;

/* A timeline file. */
typedef struct chart_source {
    const char *path; /* for messages */
    const char *text;
    model_tempo node_tempo; /* in effect unless the file has one; its `bpm` is 0 for none */
} chart_source;

bool chart_parse(chart_source source, arena *storage, chart *result, GError **error);

/* [{at, bpm, beats, unit, beat, bar}] of model_tempo. */
json_t *tempos_as_json(const GArray *map);

/* {tempos, cues: [[ORIGIN, AT, LENGTH, KEY, DATA]]} */
json_t *chart_as_json(const chart *timeline);

/* From the page's `cues`, in that form. They borrow its texts. NULL on failure. */
GArray *chart_cues_of_json(json_t *cues, arena *storage, GError **error);

#endif
