/* The AUDIO of a command line: a bank, or a project that is cooked into one on the way. */
#ifndef EAR_TOOLS_AUDIO_H
#define EAR_TOOLS_AUDIO_H

#include "bank/bank.h"
#include "cook/cook.h"

/* One thread at a time may use it. */
typedef struct audio_bank {
    char *path; /* of the bank, or of the folder */
    bool is_project;
    FILE *file; /* for a project it has no name, so nothing can leave it behind */
    ear_bank tables;
} audio_bank;

/* NULL, with errors, if the project or the bank is faulty. `progress` may be NULL. */
audio_bank *audio_open(const char *path, diagnostics *list, media_progress progress, void *user);

/* Likewise, for a project that has been cooked from `folder`. */
audio_bank *audio_of_project(cooked_project *project, const char *folder, diagnostics *list);

void audio_free(audio_bank *audio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(audio_bank, audio_free)

/* The folder of a project that a user names by its folder or its earshot.yaml, or NULL for any
 * other path. The caller frees it. */
char *audio_project_folder(const char *path);

/* Reads a bank from a stream that is flushed, and that outlives the reader. */
ear_reader audio_reader(FILE *file);

/* Whether they are the same bank: the tables hold a checksum of every page of media. */
bool audio_same_bank(const ear_bank *one, const ear_bank *other);

/* An engine on this bank, which the caller destroys first. NULL, with an error, on failure. */
ear_engine *audio_start_engine(const audio_bank *audio, ear_config config, diagnostics *list);

#endif
