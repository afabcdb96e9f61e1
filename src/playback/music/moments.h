/* What a score's cursor comes to next: a beat, a cue, its warning or its end, or the loop's seam.
 */
#ifndef EAR_PLAYBACK_MUSIC_MOMENTS_H
#define EAR_PLAYBACK_MUSIC_MOMENTS_H

#include "playback/music/active_cues.h"

/* On one song time, they come in this order. */
typedef enum ear_moment_kind {
    EAR_MOMENT_END,
    EAR_MOMENT_REPLAYED_END,
    EAR_MOMENT_WRAP,
    EAR_MOMENT_BEAT,
    EAR_MOMENT_SOON,
    EAR_MOMENT_CUE,
    EAR_MOMENT_NONE,
} ear_moment_kind;

typedef struct ear_moment {
    ear_moment_kind kind;
    double song_frames;
    uint32_t place;
} ear_moment;

/* Its `song_frames` are infinite if nothing is left. `only_cues` passes over beats and `cue_soon`.
 */
ear_moment ear_next_moment(const ear_reading *reading, bool only_cues);

/* How long before a cue its `cue_soon` comes. */
double ear_lead_frames(const ear_reading *reading);

#endif
