#include "project/tempo_map.h"

/* The three ways to say where a moment is. */
typedef enum scale {
    SECONDS,
    BEATS,
    BARS
} scale;

static double start_on(const model_tempo *tempo, scale on) {
    const double starts[] = {[SECONDS] = tempo->at_s, [BEATS] = tempo->beat, [BARS] = tempo->bar};
    return starts[on];
}

static double unit_s(const model_tempo *tempo, scale on) {
    double beat_s = tempo_beat_s(tempo->bpm, tempo->meter);
    const double units_s[] = {
        [SECONDS] = 1, [BEATS] = beat_s, [BARS] = beat_s * tempo->meter.beats_per_bar};
    return units_s[on];
}

/* The last that has begun by then, or else the first. */
static guint tempo_at(const GArray *tempos, scale on, double position) {
    guint low = 0;
    for (guint high = tempos->len; high - low > 1;) {
        guint middle = low + (high - low) / 2;
        *(start_on(&g_array_index(tempos, model_tempo, middle), on) <= position ? &low : &high) =
            middle;
    }
    return low;
}

static double convert(const GArray *tempos, scale from, double position, scale to) {
    guint index = tempo_at(tempos, from, position);
    const model_tempo *tempo = &g_array_index(tempos, model_tempo, index);
    double converted = start_on(tempo, to) +
                       (position - start_on(tempo, from)) * unit_s(tempo, from) / unit_s(tempo, to);
    /* A change of meter may cut the last bar short. */
    return index + 1 < tempos->len ? MIN(converted, start_on(tempo + 1, to)) : converted;
}

static double advance(const GArray *tempos, double start_s, scale on, double count) {
    return count > 0 ? convert(tempos, on, convert(tempos, SECONDS, start_s, on) + count, SECONDS)
                     : start_s;
}

double tempo_map_after(const GArray *tempos, double start_s, model_time length) {
    return advance(tempos, advance(tempos, start_s, BARS, length.bars), BEATS, length.beats) +
           length.seconds;
}

double tempo_map_beat(const GArray *tempos, double at_s) {
    return convert(tempos, SECONDS, at_s, BEATS);
}
