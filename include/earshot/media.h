/* Questions about what is in memory. The answers reflect the commands that have taken effect, not
 * those still in a batch. An unknown name, or a NULL engine, gives false or 0. */
#ifndef EARSHOT_MEDIA_H
#define EARSHOT_MEDIA_H

#include <earshot/types.h>

typedef struct ear_file_info {
    const char *path; /* the source's path in the project */
    uint64_t bytes;   /* in memory when resident: for a stream, its head */
    bool streams;
    bool resident;
} ear_file_info;

typedef enum ear_holder_type {
    EAR_HOLDER_EVENT,   /* loads of an event that needs the file */
    EAR_HOLDER_GROUP,   /* loads of a group with such an event, or with such a value */
    EAR_HOLDER_VALUE,   /* loads of a value on the way to the file */
    EAR_HOLDER_SET,     /* objects on which such a value is set, the global one included */
    EAR_HOLDER_PRELOAD, /* an event with `preload` */
    EAR_HOLDER_PLAYING, /* it is playing, or about to */
} ear_holder_type;

typedef struct ear_holder {
    ear_holder_type type;
    uint32_t count;
    const char *what; /* an event, a group or SWITCH=VALUE; NULL for EAR_HOLDER_PLAYING */
} ear_holder;

EAR_API bool ear_has_event(ear_engine *engine, ear_id event);

/* Whether every file that the event needs is in memory, so that it would start on its frame. For
 * `on_reference`, that is the files of the defaults and of the values that are loaded or set. */
EAR_API bool ear_is_ready(ear_engine *engine, ear_id event);

/* Lists each file that the event can play, in any language. Writes at most `capacity` entries, and
 * returns how many there are. */
EAR_API size_t ear_event_files(ear_engine *engine, ear_id event, ear_file_info *files,
                               size_t capacity);

/* Lists the references that hold a file in memory; a resident file with none is only cached.
 * Writes and returns as ear_event_files. It searches the whole bank, so keep it for diagnosis. */
EAR_API size_t ear_file_holders(ear_engine *engine, const char *path, ear_holder *holders,
                                size_t capacity);

#endif
