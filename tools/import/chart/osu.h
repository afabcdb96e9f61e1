/* The parts of the reader of osu! beatmaps. For one thread at a time. Whatever returns false has
 * put an error in the chart's list. */
#ifndef EAR_TOOLS_IMPORT_OSU_H
#define EAR_TOOLS_IMPORT_OSU_H

#include "import/chart/chart.h"

typedef struct osu_point {
    double at_ms;
    double beat_ms;
    double slider_speed;
    double beats_per_bar;
    bool is_inherited;
} osu_point;

typedef struct osu_map {
    rhythm_chart *chart;
    double shift_ms;
    double slider_multiplier;
    double mode;
    double circle_size; /* in osu!mania, the number of columns */
    const char *difficulty;
    GArray *points; /* osu_point, in order of time, each with the beat that is in effect */
} osu_map;

static inline double osu_seconds(const osu_map *map, double time_ms) {
    return (time_ms + map->shift_ms) / 1000;
}

/* Adds the cue of a line of [HitObjects], once the rest of the file is known. */
bool osu_read_object(const osu_map *map, uint32_t line, char *fields);

/* Measures a curve such as `B|200:200|250:200`, which begins at x and y. */
bool osu_measure_curve(rhythm_chart *chart, uint32_t line, double x, double y, char *curve,
                       double *pixels);

#endif
