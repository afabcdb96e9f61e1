/* The timeline that is drawn over a song. One thread at a time for each arena and list. */
#ifndef EAR_TOOLS_WAVEFORM_SONG_TIMELINE_H
#define EAR_TOOLS_WAVEFORM_SONG_TIMELINE_H

#include "project/timeline.h"

/* The path of a .yaml or .yml that has the audio's name and is a timeline, or NULL. The caller
 * frees it. */
char *timeline_beside(const char *audio_path, diagnostics *list);

/* As timeline_read, but NULL after any error, and with no time left in beats or bars. A `bpm` above
 * 0 stands in for the node's tempo, in 4/4. A NULL `path` gives no cues. */
model_timeline *timeline_read_in_seconds(const char *path, double bpm, arena *storage,
                                         diagnostics *list);

/* Where a time falls that may be in beats or bars. The timeline has a tempo if it is. */
double timeline_seconds(const model_timeline *timeline, model_time time);

#endif
