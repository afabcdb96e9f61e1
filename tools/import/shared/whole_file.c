#include "import/shared/whole_file.h"

#include "common/file_draft.h"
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
    g_auto(file_draft) draft = FILE_DRAFT_NONE;
    if (!file_draft_write_for(&draft, path, bytes, length) || !file_draft_publish(&draft, path)) {
        fail_to_write(-1, error);
        return false;
    }
    return true;
}
