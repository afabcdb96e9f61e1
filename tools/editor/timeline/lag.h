/* How far the heard time has been behind the engine's timestamps. The engine judges an input by the
 * lag of the moment, so a hiccup between a key and its handling would move the cue. For one thread
 * at a time. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_LAG_H
#define EAR_TOOLS_EDITOR_TIMELINE_LAG_H

#include <earshot/earshot.h>

#define LAG_READINGS 2048

typedef struct lag_reading {
    double timestamp_s;
    double lag_s;
} lag_reading;

/* It starts as all zero. */
typedef struct lag_history {
    lag_reading readings[LAG_READINGS];
    size_t count; /* of all that there have been */
} lag_history;

void lag_note(lag_history *history, ear_engine *engine);

/* ear_song_time_of_input, by the lag that was usual at the time of the input. False if the play had
 * ended by then. */
bool lag_song_time(const lag_history *history, ear_engine *engine, ear_instance play,
                   double timestamp_s, double *song_s);

#endif
