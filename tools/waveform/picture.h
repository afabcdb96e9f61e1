/* Draws audio, with a timeline's grid and cues, as a PNG. */
#ifndef EAR_TOOLS_WAVEFORM_PICTURE_H
#define EAR_TOOLS_WAVEFORM_PICTURE_H

#include "project/model_music.h"
#include "waveform/peaks.h"

#define MIN_PICTURE_WIDTH 200U
#define MIN_PICTURE_HEIGHT 100U
#define MAX_PICTURE_WIDTH 16384U
#define MAX_PICTURE_HEIGHT 4096U

typedef struct picture_request {
    const char *audio_path;
    audio_extent extent;
    const model_timeline *timeline; /* with no musical times; its path is NULL if it has no file */
    double from_s;
    double to_s; /* later */
    uint32_t width;
    uint32_t height;
} picture_request;

/* Writes the whole file, or nothing and an error. It frees cairo's and fontconfig's caches, so
 * nothing else in the process may be using either. */
bool picture_write(const picture_request *request, const char *path, diagnostics *list);

#endif
