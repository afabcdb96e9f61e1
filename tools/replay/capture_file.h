/* A capture, read and checked, and the banks that it stands for. One thread at a time. */
#ifndef EAR_TOOLS_CAPTURE_FILE_H
#define EAR_TOOLS_CAPTURE_FILE_H

#include "command/mailbox.h"
#include "engine/live/capture_format.h"
#include "scene/audio.h"

typedef struct capture_file {
    char *path;
    GMappedFile *mapping;
    ear_capture_setup setup;
    int64_t frames;     /* for which it has every input */
    GPtrArray *inputs;  /* GBytes of ear_inputs */
    GHashTable *tables; /* these three map a block's number to its GBytes */
    GHashTable *chunks;
    GHashTable *cue_lists;
} capture_file;

/* NULL, with an error, if it is no capture or is damaged. One that was cut short gives a warning.
 */
capture_file *capture_read(const char *path, diagnostics *list);
void capture_free(capture_file *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(capture_file, capture_free)

/* NULL if the table has no such block. */
GBytes *capture_block(GHashTable *table, uint64_t number);

#endif
