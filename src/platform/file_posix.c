#include "platform/file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_at(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const int *descriptor = user;
    if (offset_bytes > INT64_MAX || bytes > INT64_MAX - offset_bytes) {
        return false;
    }
    for (size_t done = 0; done < bytes;) {
        ssize_t got =
            pread(*descriptor, (char *)into + done, bytes - done, (off_t)(offset_bytes + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

/* O_NONBLOCK means nothing to a regular file, and keeps a pipe from hanging the open. */
static int open_regular_file(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor >= 0 && (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

ear_result ear_file_open(ear_reader *reader, const char *path, const ear_allocator *allocator) {
    int *descriptor = ear_allocate(allocator, 1, sizeof *descriptor);
    if (!descriptor) {
        return EAR_ERROR_MEMORY;
    }
    *descriptor = open_regular_file(path);
    if (*descriptor < 0) {
        ear_free(allocator, descriptor);
        return EAR_ERROR_READ;
    }
    *reader = (ear_reader){.user = descriptor, .read = read_at};
    return EAR_OK;
}

void ear_file_close(ear_reader *reader, const ear_allocator *allocator) {
    int *descriptor = reader->user;
    if (descriptor) {
        close(*descriptor);
        ear_free(allocator, descriptor);
    }
    *reader = (ear_reader){0};
}
