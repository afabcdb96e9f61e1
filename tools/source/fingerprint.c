#include "source/fingerprint.h"

#include "source/file_range.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 65536,
    COARSEST_TICK_S = 2 /* FAT's */
};

static file_stamp stamp_of(const struct stat *status) {
    return (file_stamp){.bytes = (uint64_t)status->st_size,
                        .inode = status->st_ino,
                        .modified_s = status->st_mtim.tv_sec,
                        .modified_ns = status->st_mtim.tv_nsec,
                        .changed_s = status->st_ctim.tv_sec,
                        .changed_ns = status->st_ctim.tv_nsec};
}

bool stamp_of_path(const char *path, file_stamp *stamp) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *stamp = stamp_of(&status);
    return true;
}

int source_open(const char *path, GError **error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe would block */
    struct stat status;
    if (fd < 0) {
        (void)source_fail(error, "it cannot be opened: %s", g_strerror(errno));
    } else if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        (void)source_fail(error, "it is not a regular file");
        close(fd);
        return -1;
    }
    return fd;
}

static bool is_vouched_for(const fingerprint *print, const file_stamp *stamp) {
    return print->is_settled && memcmp(&print->stamp, stamp, sizeof *stamp) == 0;
}

bool fingerprint_holds(const fingerprint *print, const char *path) {
    file_stamp stamp;
    return print->is_settled && stamp_of_path(path, &stamp) && is_vouched_for(print, &stamp);
}

/* A time in whole seconds may be from a file system that has no finer ones. */
static bool is_before(int64_t seconds, int64_t nanoseconds, const file_stamp *other) {
    if (nanoseconds == 0) {
        return seconds < other->modified_s - COARSEST_TICK_S;
    }
    return seconds < other->modified_s ||
           (seconds == other->modified_s && nanoseconds < other->modified_ns);
}

static bool hash_content(file_range file, cache_key *content) {
    g_autoptr(XXH3_state_t) state = XXH3_createState();
    g_autofree char *buffer = g_malloc(READ_BYTES);
    XXH3_128bits_reset(state);
    for (size_t bytes = 0; (bytes = range_read(&file, buffer, READ_BYTES)) > 0;) {
        XXH3_128bits_update(state, buffer, bytes);
    }
    *content = XXH3_128bits_digest(state);
    return file.position == file.bytes;
}

bool fingerprint_update(fingerprint *print, int fd, const file_stamp *earlier, GError **error) {
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return source_fail(error, "it cannot be read: %s", g_strerror(errno));
    }
    file_stamp stamp = stamp_of(&status);
    if (is_vouched_for(print, &stamp)) {
        return true;
    }
    *print = (fingerprint){.stamp = stamp};
    if (!hash_content((file_range){.fd = fd, .bytes = stamp.bytes}, &print->content)) {
        return source_fail(error, "it cannot be read to its end");
    }
    print->is_settled = is_before(stamp.modified_s, stamp.modified_ns, earlier) &&
                        is_before(stamp.changed_s, stamp.changed_ns, earlier);
    return true;
}
