/* The only way in which the editor reads or writes a project's text. `folder` is absolute and has
 * no links in it. `path` may come from the page. Any thread. Errors are EDITOR_ERROR. */
#ifndef EAR_TOOLS_EDITOR_PROJECT_FILE_H
#define EAR_TOOLS_EDITOR_PROJECT_FILE_H

#include "editor/request.h"

typedef struct project_file {
    char *text;    /* UTF-8 with no byte-order mark, and its line ends as they are */
    char *version; /* changes whenever the file's bytes do */
} project_file;

/* Where any file of the project really is, whether or not it exists. NULL, as HTTP_FORBIDDEN, if
 * `..` or a link leads out of the folder. The caller frees it. */
char *project_resolve(const char *folder, const char *path, GError **error);

/* A file that does not exist is HTTP_NOT_FOUND. */
project_file *project_file_read(const char *folder, const char *path, GError **error);
void project_file_free(project_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(project_file, project_file_free)

/* Replaces a YAML file whole, keeping its encoding, its mark and its permissions, and returns its
 * new version, which the caller frees. If it is no longer at `version`, it is left alone, as
 * HTTP_CONFLICT. A NULL `version` makes a new file, and its folders, likewise if there is none. */
char *project_file_save(const char *folder, const char *path, const char *text, const char *version,
                        GError **error);

#endif
