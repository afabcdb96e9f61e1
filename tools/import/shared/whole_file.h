/* Files that are read or replaced in one piece. Any thread. Errors leave out the file's name. */
#ifndef EAR_TOOLS_IMPORT_WHOLE_FILE_H
#define EAR_TOOLS_IMPORT_WHOLE_FILE_H

#include "source/failure.h"

#include <stdint.h>

#define MAX_WHOLE_FILE_MB 1000

/* Fails if `bytes` is over the limit. */
bool whole_file_fits(uint64_t bytes, uint32_t limit_mb, GError **error);

/* A regular file's bytes. A NUL follows them, which is not counted. NULL on failure. */
GBytes *whole_file_read(const char *path, uint32_t limit_mb, GError **error);

/* Makes a file that must not exist, and returns it open for reading, or -1. */
int whole_file_create(const char *path, const void *bytes, size_t length, GError **error);

/* Readers see the old bytes or the new, even after a crash. The file keeps its permissions. */
bool whole_file_replace(const char *path, const void *bytes, size_t length, GError **error);

#endif
