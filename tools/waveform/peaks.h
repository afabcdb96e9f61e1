/* The outline of an audio file, a column at a time. Any thread. Errors leave out the file's name.
 */
#ifndef EAR_TOOLS_WAVEFORM_PEAKS_H
#define EAR_TOOLS_WAVEFORM_PEAKS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct audio_extent {
    uint32_t rate_hz;
    uint32_t channels;
    double length_s;
} audio_extent;

/* Over both channels, so that neither can cancel the other. A column with no audio is all 0. */
typedef struct peak_column {
    float highest;
    float lowest;
    float mean_above; /* of the samples above zero */
    float mean_below;
} peak_column;

/* Each of these decodes the whole file, in memory that does not grow with its length. */
bool peaks_measure(const char *path, audio_extent *extent, GError **error);

/* Splits the time between `from_s` and a later `to_s` into `count` columns. Where they are narrower
 * than a frame, they follow the line from one sample to the next. The caller frees them with
 * g_free. NULL on failure. */
peak_column *peaks_read(const char *path, double from_s, double to_s, size_t count, GError **error);

#endif
