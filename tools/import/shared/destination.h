/* The project that an import writes into. Files wait as drafts until destination_commit, which
 * changes nothing unless it can spare all that the user has made. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_DESTINATION_H
#define EAR_TOOLS_IMPORT_DESTINATION_H

#include "common/diagnostics.h"
#include "import/shared/manifest.h"

typedef struct planned_file {
    char *path;       /* in the project */
    char *draft_path; /* on disk */
    file_digest digest;
} planned_file;

typedef struct file_changes {
    size_t written;
    size_t unchanged;
    size_t removed;
} file_changes;

typedef struct destination {
    char *folder;
    char *importer; /* the folder, in the project, of the YAML and the manifest */
    bool force;     /* the user's changes may be replaced */
    diagnostics *list;
    bool made_folder;
    int lock_fd;
    char *drafts_folder;
    size_t draft_count;
    char *manifest_path;
    manifest *earlier;
    manifest *kept;
    GPtrArray *planned;
} destination;

/* Makes the folder if need be, and keeps other imports out of it. NULL after an error in `list`,
 * where later errors go too. */
destination *destination_open(const char *folder, const char *importer, bool force,
                              diagnostics *list);

/* Discards the drafts. */
void destination_close(destination *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(destination, destination_close)

/* A path at which any thread may create one draft. The caller frees it. */
char *destination_draft_path(destination *project);

/* Files go into place in the order of these calls, so add what is named before what names it. */
void destination_add_draft(destination *project, const char *path, const char *draft_path,
                           file_digest digest);
void destination_add_text(destination *project, const char *path, const GString *text);

/* Spares a file of an earlier import, which would otherwise be removed. */
void destination_keep(destination *project, const char *path);

/* Also writes an earshot.yaml that includes the importer's YAML, unless there is one that does.
 * False if `list` then holds an error, and the project is as it was. */
bool destination_commit(destination *project, file_changes *changes);

#endif
