/* Tells what a file holds, without reading it again if it cannot have changed. For any thread. */
#ifndef EAR_TOOLS_SOURCE_FINGERPRINT_H
#define EAR_TOOLS_SOURCE_FINGERPRINT_H

#include "source/failure.h"
#include "source/key.h"

#include <stdint.h>

/* A tool can put a file's size and mtime back, but not its ctime. */
typedef struct file_stamp {
    uint64_t bytes;
    uint64_t inode;
    int64_t modified_s;
    int64_t modified_ns;
    int64_t changed_s;
    int64_t changed_ns;
} file_stamp;

typedef struct fingerprint {
    file_stamp stamp;
    cache_key content;
    /* The file was already older than the clock's tick when it was read, so that any later write
     * changes its stamp. Otherwise the stamp proves nothing. */
    uint64_t is_settled;
} fingerprint;

/* False if there is no such file. */
bool stamp_of_path(const char *path, file_stamp *stamp);

/* Opens a regular file for reading. -1 on failure. */
int source_open(const char *path, GError **error);

/* Whether the fingerprint still holds, as far as can be told without opening the file. */
bool fingerprint_holds(const fingerprint *print, const char *path);

/* Brings a fingerprint, or a zeroed one, up to date. `earlier` is the stamp of something that was
 * written before this call. */
bool fingerprint_update(fingerprint *print, int fd, const file_stamp *earlier, GError **error);

#endif
