/* The cues of a timeline, in a lane for each key. */
#ifndef EAR_TOOLS_WAVEFORM_LANES_H
#define EAR_TOOLS_WAVEFORM_LANES_H

#include "project/model_music.h"
#include "waveform/canvas.h"

typedef struct cue_lane {
    const char *key; /* NULL for the lane that is shared by the keys which found no room */
    GPtrArray *cues; /* const model_cue *, in order of time */
} cue_lane;

/* cue_lane *, from the top, for the cues in view. They borrow the model_cue, whose times are in
 * seconds. The caller frees the array. */
GPtrArray *lanes_new(const GArray *cues, double from_s, double to_s, double room_px);

/* Of each lane. */
double lanes_height(const GPtrArray *lanes, double room_px);

/* The lanes and their names come first, so that the grid can go between them and the cues. */
void draw_lanes(const canvas *sheet, const GPtrArray *lanes, band first);
void draw_cues(const canvas *sheet, const GPtrArray *lanes, band first);

#define SHARED_LANE_NAME "others"

static inline const char *lane_name(const cue_lane *lane) {
    return lane->key ? lane->key : SHARED_LANE_NAME;
}

#endif
