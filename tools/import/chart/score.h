/* A chart's own musical time, which unlike a timeline's may stand still or jump. Places in it are
 * counted in quarter notes. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_SCORE_H
#define EAR_TOOLS_IMPORT_SCORE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Places that are nearer than this are one place. */
#define SAME_QUARTER 1e-7

typedef struct score_span {
    double quarter;
    double at_s;    /* when a note on `quarter` falls: after any delay */
    double leave_s; /* when the score moves on: after any stop */
    double bpm;     /* INFINITY where it is skipped */
    bool has_pause;
} score_span;

/* Each begins a bar. */
typedef struct score_meter {
    double quarter;
    uint32_t beats_per_bar;
    uint32_t beat_unit;
} score_meter;

typedef struct score_time {
    GArray *spans;  /* score_span */
    GArray *meters; /* score_meter */
} score_time;

score_time score_new(void);
void score_clear(score_time *score);

/* Puts quarter 0 at that time, in 4/4. It comes before all that follows. */
void score_begin(score_time *score, double at_s, double bpm);

/* Tempos and pauses are given in order of place, and so are meters. Of two tempos or two meters at
 * one place, the later wins. */
void score_set_tempo(score_time *score, double quarter, double bpm);
void score_pause(score_time *score, double quarter, double delay_s, double stop_s);

/* False, with nothing set, for numbers that make no meter. */
bool score_set_meter(score_time *score, double quarter, double beats_per_bar, double beat_unit);

/* The last that has begun by that place, or else the first. */
const score_span *score_span_at(const score_time *score, double quarter);
const score_span *score_last_span(const score_time *score);

double score_seconds(const score_time *score, double quarter);

/* The place of a time that is no earlier than the last span, whose tempo is finite. */
double score_quarter(const score_time *score, double at_s);

#endif
