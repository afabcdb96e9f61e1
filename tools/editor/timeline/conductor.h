/* Plays a draft bank's event: its loop, its speed and its clicks. Each jump and click is sent to
 * the engine ahead of time, for its exact frame. For one thread at a time. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_CONDUCTOR_H
#define EAR_TOOLS_EDITOR_TIMELINE_CONDUCTOR_H

#include <earshot/earshot.h>
#include <glib.h>

#define MIN_LOOP_S 0.1
#define MIN_SPEED 0.25

/* Times are the song's. */
typedef struct transport_settings {
    double speed; /* MIN_SPEED to 1 */
    bool loops;
    double loop_start_s;
    double end_s; /* where it loops or stops */
} transport_settings;

/* A frame on which the song is, or will be, at a time. */
typedef struct song_anchor {
    int64_t frame;
    double song_s;
} song_anchor;

/* It starts as all zero but for `engine`. */
typedef struct conductor {
    ear_engine *engine;
    transport_settings settings;
    const GArray *clicks_s; /* double, rising; or NULL. Its owner may change it at any time */

    bool is_running;
    ear_instance play;
    ear_instance last_play; /* for inputs that were made before the last start */
    ear_object clicker;
    song_anchor jump; /* the last start or turn of the loop that was sent */
    double clicked_until_s;
} conductor;

void conductor_start(conductor *lead, const char *event, double from_s);
void conductor_stop(conductor *lead);
void conductor_set(conductor *lead, transport_settings settings);

/* Call it several times in each tenth of a second, and then ear_update. */
void conductor_tick(conductor *lead);

/* False if nothing was playing at that timestamp of the engine's. */
bool conductor_time_of_input(const conductor *lead, double timestamp_s, double *song_s);

#endif
