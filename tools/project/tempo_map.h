/* Between seconds, and the beats and bars of a timeline's tempos. Any thread. */
#ifndef EAR_TOOLS_TEMPO_MAP_H
#define EAR_TOOLS_TEMPO_MAP_H

#include "project/model_music.h"

/* How long one of the meter's lower number lasts. */
static inline double tempo_beat_s(double bpm, model_meter meter) {
    return 240 / (bpm * meter.beat_unit);
}

/* Where a length ends that begins at `start_s`. There is at least one model_tempo, and the first
 * reaches back before its start. */
double tempo_map_after(const GArray *tempos, double start_s, model_time length);

/* How many beats have passed by then, with the fraction. */
double tempo_map_beat(const GArray *tempos, double at_s);

#endif
