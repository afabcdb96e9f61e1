/* The audio that an import uses, copied into the project if it would build. For one thread at a
 * time. */
#ifndef EAR_TOOLS_IMPORT_AUDIO_COPIES_H
#define EAR_TOOLS_IMPORT_AUDIO_COPIES_H

#include "import/shared/destination.h"
#include "import/shared/file_tree.h"

typedef struct audio_copies audio_copies;

typedef struct audio_length {
    uint64_t frames;
    uint32_t rate_hz;
} audio_length;

/* `folder` comes before each file's own path in the project: "" or "audio/". It must outlive the
 * result. */
audio_copies *audio_copies_new(const char *folder);
void audio_copies_free(audio_copies *copies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(audio_copies, audio_copies_free)

/* Asks for a file, any number of times. It and the referrer's name must outlive `copies`. */
void audio_copies_want(audio_copies *copies, const tree_file *file, text_place referrer);

/* Decodes each file to its end, on every core, and adds the sound ones to the project. The rest are
 * problems. A failure to write is an error of the project's. Returns how many were added. */
size_t audio_copies_make(audio_copies *copies, destination *project, problem_list *problems);

/* A copy's path in the project, as YAML may name it. NULL if `file` is NULL or was not copied. */
const char *audio_copy_path(const audio_copies *copies, const tree_file *file);

/* For a file that has a path. */
audio_length audio_copy_length(const audio_copies *copies, const tree_file *file);

#endif
