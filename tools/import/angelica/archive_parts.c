#include "import/angelica/archive_parts.h"

#include "source/file_range.h"
#include "source/fingerprint.h"

#include <string.h>
#include <unistd.h>

static bool add_part(archive_parts *parts, const tree_file *file, GError **error) {
    if (file->leads_outside) {
        return source_fail(error, "%s is a symbolic link that leads outside the client",
                           file->path);
    }
    int fd = source_open(file->location, error);
    if (fd < 0) {
        return false;
    }
    off_t end = lseek(fd, 0, SEEK_END);
    file_range part = {.fd = fd, .bytes = (uint64_t)MAX(end, 0)};
    g_array_append_val(parts->files, part);
    parts->bytes += part.bytes;
    return true;
}

/* NAME.pkx, then NAME.pkx1 and so on. */
static const tree_file *find_continuation(const file_tree *folder, const tree_file *pck,
                                          guint index) {
    int stem_length = (int)(strlen(pck->path) - strlen(".pck"));
    g_autofree char *path = g_strdup_printf("%.*s.pkx%.0u", stem_length, pck->path, index);
    return file_tree_find(folder, path);
}

bool archive_parts_open(archive_parts *parts, const file_tree *folder, const tree_file *pck,
                        GError **error) {
    *parts = (archive_parts){g_array_new(false, false, sizeof(file_range)), 0};
    for (const tree_file *part = pck; part;
         part = find_continuation(folder, pck, parts->files->len - 1)) {
        if (!add_part(parts, part, error)) {
            return false;
        }
    }
    return true;
}

void archive_parts_close(archive_parts *parts) {
    for (guint i = 0; i < parts->files->len; i++) {
        close(g_array_index(parts->files, file_range, i).fd);
    }
    g_array_unref(parts->files);
}

bool archive_parts_read(const archive_parts *parts, uint64_t offset, void *to, size_t bytes) {
    char *at = to;
    for (guint i = 0; i < parts->files->len && bytes > 0; i++) {
        file_range part = g_array_index(parts->files, file_range, i);
        if (offset >= part.bytes) {
            offset -= part.bytes;
            continue;
        }
        size_t count = (size_t)MIN(bytes, part.bytes - offset);
        if (!range_read_at(part, offset, at, count)) {
            return false;
        }
        at += count;
        bytes -= count;
        offset = 0;
    }
    return bytes == 0;
}
