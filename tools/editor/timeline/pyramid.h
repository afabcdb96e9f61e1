/* The outline of a song's audio at every scale. Once it is made, any thread may read it. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_PYRAMID_H
#define EAR_TOOLS_EDITOR_TIMELINE_PYRAMID_H

#include "editor/timeline/arrangement.h"
#include "waveform/peaks.h"

#define PYRAMID_TILE_COLUMNS 1024
#define PYRAMID_MAX_LEVEL 20

/* It holds four bytes for each frame of the song. */
#define PYRAMID_MAX_FRAMES (3600 * 48000)

typedef struct peak_pyramid peak_pyramid;

/* Decodes the clips, and adds them up at the rate of the first. NULL after an EDITOR_ERROR. */
peak_pyramid *pyramid_new(const char *folder, const arrangement *arranged, GError **error);
void pyramid_free(peak_pyramid *pyramid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(peak_pyramid, pyramid_free)

uint32_t pyramid_rate_hz(const peak_pyramid *pyramid);

/* The largest sample either way. */
float pyramid_peak(const peak_pyramid *pyramid);

/* One of the tiles that follow each other from the start. A column is 2 ^ `level` frames. */
void pyramid_tile(const peak_pyramid *pyramid, uint32_t level, uint32_t tile,
                  peak_column columns[PYRAMID_TILE_COLUMNS]);

#endif
