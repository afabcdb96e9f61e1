#include "common/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct output_file {
    char *path;
    char *draft_path; /* NULL once it is in place */
    FILE *stream;
};

static bool cannot_write(const char *path, int error, diagnostics *list) {
    diagnose_error(list, (text_place){path, 0, 0}, "cannot write it: %s", g_strerror(error));
    return false;
}

output_file *output_file_open(const char *path, diagnostics *list) {
    /* A rename would replace a folder, a pipe or a device with a plain file. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        diagnose_error(list, (text_place){path, 0, 0}, "cannot write it: it is not a plain file");
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft_path = g_build_filename(folder, ".earshot-XXXXXX", NULL);
    int descriptor = g_mkdir_with_parents(folder, 0777) == 0
                         ? g_mkstemp_full(draft_path, O_RDWR | O_CLOEXEC, 0666)
                         : -1;
    if (descriptor < 0) {
        cannot_write(path, errno, list);
        return NULL;
    }
    output_file *file = g_new(output_file, 1);
    *file = (output_file){g_strdup(path), g_steal_pointer(&draft_path), fdopen(descriptor, "wb")};
    if (!file->stream) {
        cannot_write(path, errno, list);
        close(descriptor);
        g_clear_pointer(&file, output_file_free);
    }
    return file;
}

FILE *output_file_stream(output_file *file) {
    return file->stream;
}

static bool finish(output_file *file, diagnostics *list) {
    errno = EIO;
    bool whole =
        fflush(file->stream) == 0 && !ferror(file->stream) && fsync(fileno(file->stream)) == 0;
    return whole || cannot_write(file->path, errno, list);
}

bool output_file_commit(output_file *const *files, size_t count, diagnostics *list) {
    for (size_t i = 0; i < count; i++) {
        if (!finish(files[i], list)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (g_rename(files[i]->draft_path, files[i]->path) != 0) {
            return cannot_write(files[i]->path, errno, list);
        }
        g_clear_pointer(&files[i]->draft_path, g_free);
    }
    return true;
}

void output_file_free(output_file *file) {
    if (!file) {
        return;
    }
    if (file->stream) {
        (void)fclose(file->stream);
    }
    if (file->draft_path) {
        (void)g_remove(file->draft_path);
    }
    g_free(file->draft_path);
    g_free(file->path);
    g_free(file);
}
