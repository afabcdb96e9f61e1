/* Resolves times in beats and bars, with the tempo and the meter in effect at a node. For one
 * thread at a time. A time that cannot be resolved gives an error, and a harmless value. */
#ifndef EAR_TOOLS_PACE_H
#define EAR_TOOLS_PACE_H

#include "project/model.h"

typedef struct music_pace {
    double bpm;        /* 0 if no tempo is in effect. With a map, these two are its first */
    model_meter meter; /* 0 for 4/4 */
    const GArray *map; /* model_tempo: that of a timeline which starts with this node, or NULL */
} music_pace;

static inline bool same_pace(music_pace a, music_pace b) {
    return a.bpm == b.bpm && same_meter(a.meter, b.meter) && a.map == b.map;
}

static inline model_meter meter_of(music_pace pace) {
    return pace.meter.beat_unit > 0 ? pace.meter : (model_meter){4, 4};
}

/* The tempos of the first of the node's timelines that has any, or NULL. */
const GArray *own_tempo_map(const model_node *node);

/* What is in effect at a node, given what it inherits. */
music_pace pace_at(const model_node *node, music_pace inherited);

typedef struct time_reader {
    diagnostics *list;
    music_pace pace;
    bool has_failed;
} time_reader;

/* How long a time lasts, at the first tempo. */
double span_seconds(time_reader *times, model_time time, text_place place);
ear_ticks span_ticks(time_reader *times, model_time time, text_place place);
ear_time_range span_range(time_reader *times, model_time_range range);

/* Where a time lies in the node's audio. Beats and bars follow the map, if there is one. */
double point_seconds(time_reader *times, model_time time, text_place place);

/* How long a time lasts that begins at a point of the node's audio. */
double seconds_from(time_reader *times, double start_s, model_time time, text_place place);

/* The one rounding, which also refuses a time that is too long. */
ear_ticks checked_ticks(time_reader *times, double seconds, text_place place);

#endif
