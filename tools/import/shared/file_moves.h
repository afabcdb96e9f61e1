/* Puts finished drafts in their places within a folder, all or none. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_FILE_MOVES_H
#define EAR_TOOLS_IMPORT_FILE_MOVES_H

#include "common/diagnostics.h"

typedef struct file_move {
    const char *draft_path; /* on the same file system. The name with ".old" must be free */
    const char *path;       /* in the folder */
} file_move;

/* The first folder on the way to `path` that is really a file or a symbolic link, or NULL. The
 * caller frees it. */
char *obstacle_on_way(const char *folder, const char *path);

/* Moves them in order. If one fails it is an error, and those before it are taken back. */
bool move_files(const char *folder, const GArray *moves, diagnostics *list);

/* Removes the folders within `folder` on the way to `path`, as far as they are empty. */
void remove_empty_folders(const char *folder, const char *path);

/* Removes a file, and the folders that this leaves empty. */
bool remove_with_folders(const char *folder, const char *path);

#endif
