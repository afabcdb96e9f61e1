/* The part of a model that describes musical time: meters, timelines and transitions. */
#ifndef EAR_TOOLS_MODEL_MUSIC_H
#define EAR_TOOLS_MODEL_MUSIC_H

#include "project/model_values.h"

/* Both are 0 where none is given. */
typedef struct model_meter {
    uint32_t beats_per_bar;
    uint32_t beat_unit; /* the lower number */
} model_meter;

static inline bool same_meter(model_meter a, model_meter b) {
    return a.beats_per_bar == b.beats_per_bar && a.beat_unit == b.beat_unit;
}

/* The first is bar 1, beat 1. A change of meter begins a new bar and a new beat. */
typedef struct model_tempo {
    text_place place;
    double at_s;
    double bpm; /* quarter notes a minute */
    model_meter meter;
    double beat; /* how many have passed at `at_s` */
    double bar;  /* likewise */
} model_tempo;

typedef struct model_cue {
    text_place place;
    model_time at;     /* if it is musical, it counts from the node's downbeat */
    model_time length; /* 0 for none, and for an open cue */
    bool is_open;
    const char *key; /* these two are "" if there is none */
    const char *data;
} model_cue;

/* If it has tempos, none of its times is musical. */
typedef struct model_timeline {
    const char *path; /* in the project, with forward slashes */
    text_place place;
    uint32_t index;
    GArray *tempos;        /* model_tempo, in rising order of time; it may be empty */
    GArray *cues;          /* model_cue, in the order of the file; it may be empty */
    model_time_range lead; /* fixed */
} model_timeline;

/* A list in `from` or `to` has become one of these for each pair. They share their `via`. */
typedef struct model_transition {
    text_place place;
    uint32_t from; /* in the switch's `values`, EAR_OTHER_VALUE, or EAR_NONE for any */
    uint32_t to;
    ear_sync sync; /* never the default, and nor is the shape */
    ear_shape shape;
    ear_entry entry;
    model_time_range fade_out; /* fixed, as is the next. `fade` has become both */
    model_time_range fade_in;
    const struct model_node *via; /* or NULL */
} model_transition;

#endif
