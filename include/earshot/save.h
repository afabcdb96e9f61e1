/* Saves. They hold names, so an old one works with a changed project. */
#ifndef EARSHOT_SAVE_H
#define EARSHOT_SAVE_H

#include <earshot/types.h>

typedef enum ear_save_parts {
    EAR_SAVE_OPTIONS = 1, /* sliders, mono, language and calibration */
    EAR_SAVE_GAME = 2,    /* global switches and parameters, snapshots, and each `music` */
    EAR_SAVE_ALL = 3,
} ear_save_parts;

/* Sends the batch, waits for the mixer's next step, and writes the save. *bytes gets its size; if
 * that is more than `capacity`, nothing is written and the result is EAR_ERROR_FULL. Not for the
 * thread that calls ear_pull, unless offline: that gives EAR_ERROR_TIMEOUT after a second. To save
 * without waiting, send EAR_COMMAND_SAVE, and take the bytes from its notice. */
EAR_API ear_result ear_save(ear_engine *engine, ear_save_parts parts, void *into, size_t capacity,
                            size_t *bytes);

/* Adds the commands that bring back the parts that the save has. Names that the project has lost
 * are passed over, and what the save does not name goes back to its default. Fails with
 * EAR_ERROR_DAMAGED, _VERSION or _MEMORY. */
EAR_API ear_result ear_restore(ear_engine *engine, const void *save, size_t bytes);

#endif
