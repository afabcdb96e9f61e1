/* Paths as Windows programs write them, in valid UTF-8. Any thread. The caller frees each result.
 */
#ifndef EAR_TOOLS_IMPORT_PATH_TEXT_H
#define EAR_TOOLS_IMPORT_PATH_TEXT_H

#include <stdbool.h>

/* The same path with `/` for each `\`. */
char *path_with_slashes(const char *path);

/* With `/`, and without `.`, `..` or empty parts. NULL if it is absolute, has a drive letter or
 * climbs above its start. */
char *path_within_root(const char *path);

/* Equal for paths that differ only in letter case or Unicode normalisation. */
char *path_folded(const char *path);

/* A path, with each part spelt as it is on disk if it is there only in another letter case. That is
 * the file which Windows and macOS would open. */
char *path_as_on_disk(const char *path);

/* The part after the last `/`, within `path`. */
const char *path_last_part(const char *path);

/* In any letter case. `suffix` is ASCII. */
bool path_ends_with(const char *path, const char *suffix);

#endif
