#include "import/shared/whole_file.h"

#include "source/file_range.h"
#include "source/fingerprint.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

bool whole_file_fits(uint64_t bytes, uint32_t limit_mb, GError **error) {
    return bytes <= limit_mb * UINT64_C(1000000) ||
           source_fail(error, "it is larger than %u MB, the most for such a file", limit_mb);
}

static GBytes *read_open_file(int fd, uint32_t limit_mb, GError **error) {
    struct stat status = {0};
    if (fstat(fd, &status) == 0 && !whole_file_fits((uint64_t)status.st_size, limit_mb, error)) {
        return NULL;
    }
    size_t length = (size_t)status.st_size;
    g_autofree char *bytes = g_malloc(length + 1);
    bytes[length] = '\0';
    if (!range_read_at((file_range){.fd = fd, .bytes = length}, 0, bytes, length)) {
        (void)source_fail(error, "it cannot be read to its end");
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *whole_file_read(const char *path, uint32_t limit_mb, GError **error) {
    int fd = source_open(path, error);
    if (fd < 0) {
        return NULL;
    }
    GBytes *bytes = read_open_file(fd, limit_mb, error);
    close(fd);
    return bytes;
}

static bool write_all(int fd, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, bytes + done, length - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)MAX(written, 0);
    }
    return true;
}

static void fail_to_write(int fd, GError **error) {
    g_set_error(error, SOURCE_ERROR, SOURCE_ERROR_STORAGE, "cannot write it: %s",
                g_strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
}

int whole_file_create(const char *path, const void *bytes, size_t length, GError **error) {
    int fd = g_open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0 || !write_all(fd, bytes, length)) {
        fail_to_write(fd, error);
        return -1;
    }
    return fd;
}

bool whole_file_replace(const char *path, const void *bytes, size_t length, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(folder, ".earshot-XXXXXX", NULL);
    int fd = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, 0666);
    GStatBuf old;
    if (fd >= 0 && g_stat(path, &old) == 0) {
        (void)fchmod(fd, old.st_mode & 0777); /* some file systems have no permissions */
    }
    if (fd < 0 || !write_all(fd, bytes, length) || fsync(fd) != 0 || g_rename(draft, path) != 0) {
        fail_to_write(fd, error);
        (void)g_remove(draft);
        return false;
    }
    close(fd);
    return true;
}
