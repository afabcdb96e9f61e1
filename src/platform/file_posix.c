#include "platform/file.h"

#include "base/hash.h"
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

uint64_t ear_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, changed.tv_sec,
                             changed.tv_nsec};
    return ear_checksum(facts, sizeof facts) | 1;
}

bool ear_sink_open(ear_sink *sink, const char *path) {
    sink->handle = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return sink->handle >= 0;
}

bool ear_sink_write(ear_sink sink, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t wrote = write((int)sink.handle, (const char *)bytes + done, length - done);
        if (wrote > 0) {
            done += (size_t)wrote;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void ear_sink_close(ear_sink sink) {
    close((int)sink.handle);
}
