#include "editor/timeline/lag.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define NEAR_S 0.25
#define STEADY_S 0.0005
#define MAX_TRIES 8

static lag_reading read_lag(ear_engine *engine) {
    double heard_s = ear_get_time(engine, EAR_TIME_HEARD);
    double now_s = ear_now(engine);
    return (lag_reading){now_s, now_s - heard_s};
}

void lag_note(lag_history *history, ear_engine *engine) {
    history->readings[history->count++ % LAG_READINGS] = read_lag(engine);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median, or NAN if nothing is known of that time. */
static double usual_lag_s(const lag_history *history, double timestamp_s) {
    double lags_s[LAG_READINGS];
    size_t count = 0;
    for (size_t i = 0; i < MIN(history->count, LAG_READINGS); i++) {
        if (fabs(history->readings[i].timestamp_s - timestamp_s) < NEAR_S) {
            lags_s[count++] = history->readings[i].lag_s;
        }
    }
    qsort(lags_s, count, sizeof *lags_s, by_value);
    return count > 0 ? lags_s[(count - 1) / 2] : (double)NAN;
}

bool lag_song_time(const lag_history *history, ear_engine *engine, ear_instance play,
                   double timestamp_s, double *song_s) {
    double usual_s = usual_lag_s(history, fmin(timestamp_s, ear_now(engine)));
    ear_result result = EAR_OK;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        double lag_s = read_lag(engine).lag_s;
        double shift_s = isnan(usual_s) ? 0 : lag_s - usual_s;
        result = ear_song_time_of_input(engine, play, timestamp_s + shift_s, song_s);
        if (fabs(read_lag(engine).lag_s - lag_s) < STEADY_S) {
            break;
        }
    }
    return result == EAR_OK;
}
