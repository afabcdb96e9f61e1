/* Where objects and the listener are, and what that does to a sound. */
#ifndef EAR_PLAYBACK_MIX_SPACE_H
#define EAR_PLAYBACK_MIX_SPACE_H

#include "base/heap.h"
#include "base/vector.h"
#include "playback/play.h"

/* A zeroed one is at rest at the origin, facing -z. */
typedef struct ear_body {
    ear_vector position;
    ear_vector forward;
    ear_vector velocity;
    ear_vector anchor; /* where it was at `anchor_frame`, to work the velocity out from */
    int64_t anchor_frame;
    int64_t rest_frame; /* with no further move, it is at rest from here */
    bool has_anchor;
} ear_body;

/* A virtual play is not looked at each time the listener moves, but only once the listener has
 * travelled far enough for it to matter. */
typedef struct ear_space {
    ear_body listener;
    ear_vector up;
    ear_vector right;
    int64_t travelled_mm;
    ear_heap plays_by_travel;
} ear_space;

void ear_space_init(ear_space *space, ear_arena *arena, uint32_t play_count);

void ear_space_move(ear_playback *playback, const ear_command_record *command);
void ear_space_move_listener(ear_playback *playback, const ear_command_record *command);
void ear_space_occlude(ear_playback *playback, const ear_command_record *command);

/* A sound as the listener finds it. */
typedef struct ear_bearing {
    ear_vector offset; /* from the listener */
    float distance_m;
} ear_bearing;

/* Of a place so far from a body. */
static inline ear_bearing ear_space_bearing(const ear_space *space, const ear_body *body,
                                            ear_vector from_body) {
    ear_vector offset =
        ear_vector_sum(ear_vector_between(space->listener.position, body->position), from_body);
    return (ear_bearing){offset, ear_vector_length(offset)};
}

ear_bearing ear_space_bearing_of_play(const ear_playback *playback, const ear_play_state *play);

float ear_space_pan(const ear_space *space, ear_bearing bearing);

/* Applies distance, direction, cone and occlusion. Returns whether that is still changing. */
bool ear_space_colour(const ear_playback *playback, const ear_play_state *play, ear_bearing bearing,
                      ear_tone *tone);

/* That alone, for a sound with no curves, filters or scatter. It notes the sound's distance. */
ear_tone ear_space_place(const ear_playback *playback, ear_sound *sound);

/* Notes how far the listener may travel before the play's sounds are placed again. */
void ear_space_watch(ear_playback *playback, const ear_play_state *play);

void ear_space_begin_doppler(const ear_playback *playback, ear_play_state *play);
void ear_space_update_doppler(ear_pass *pass);

#endif
