/* A file that is written out of sight, and then takes its place in one step. A draft has no name
 * where the system allows that. Otherwise it is hidden and locked, so that one which a killed
 * program left can be told from one in use. Any thread. Failures set errno. */
#ifndef EAR_TOOLS_COMMON_FILE_DRAFT_H
#define EAR_TOOLS_COMMON_FILE_DRAFT_H

#include <glib.h>
#include <stdbool.h>

typedef struct file_draft {
    int fd;
    char *folder;
    char *path; /* NULL while it has no name, and once it is in place */
} file_draft;

#define FILE_DRAFT_NONE ((file_draft){.fd = -1})

/* The caller clears the draft, even after a failure. */
bool file_draft_open(file_draft *draft, const char *folder);

/* Opens a draft beside `path`, with the owner and permissions of any file that is there, after
 * sweeping the folder. Then writes the bytes, and waits for the disk. */
bool file_draft_write_for(file_draft *draft, const char *path, const void *bytes, size_t length);

/* Does the part of publishing that may need room on the disk, ahead of time. */
bool file_draft_name(file_draft *draft);

/* Renames it to a path in its folder. It stays open. */
bool file_draft_publish(file_draft *draft, const char *path);

/* Closes it, and removes it unless it was published. */
void file_draft_clear(file_draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(file_draft, file_draft_clear)

/* Removes the drafts in a folder that no program holds. */
void file_drafts_sweep(const char *folder);

bool write_all(int fd, const void *bytes, size_t length);

#endif
