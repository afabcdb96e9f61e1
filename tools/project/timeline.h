/* Reads a timeline file, with or without a project. */
#ifndef EAR_TOOLS_TIMELINE_H
#define EAR_TOOLS_TIMELINE_H

#include "project/arena.h"
#include "project/bulk.h"
#include "project/model_music.h"

#define MAX_TIMELINE_ENTRIES MAX_ENTRIES

/* Cues that have a longer text through one anchor have it at one address. */
#define SHORT_CUE_TEXT_BYTES 64U

/* The result belongs to `storage`, and has this path and index 0. What is faulty is reported and
 * left out. NULL if the file cannot be read at all. One thread at a time for each arena and list.
 */
model_timeline *timeline_read(const char *path, arena *storage, diagnostics *list);

/* Likewise, as if the file held `text`. Never NULL. */
model_timeline *timeline_parse(const char *path, const char *text, arena *storage,
                               diagnostics *list);

#endif
