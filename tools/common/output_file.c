#include "common/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct output_file {
    char *path;
    char *draft_path; /* NULL while the draft has no name, and once it is in place */
    FILE *stream;
};

#define OWN_DESCRIPTORS "/proc/self/fd"

static bool cannot_write(const char *path, int error, diagnostics *list) {
    diagnose_error(list, (text_place){path, 0, 0}, "cannot write it: %s", g_strerror(error));
    return false;
}

/* A draft with no name cannot be left behind, however the program ends. Not every system or file
 * system can make one, and then it is a hidden file. */
static int open_draft(const char *folder, char **draft_path) {
#ifdef O_TMPFILE
    if (g_file_test(OWN_DESCRIPTORS, G_FILE_TEST_IS_DIR)) {
        int descriptor = g_open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            return descriptor;
        }
    }
#endif
    *draft_path = g_build_filename(folder, ".earshot-XXXXXX", NULL);
    return g_mkstemp_full(*draft_path, O_RDWR | O_CLOEXEC, 0666);
}

/* A link cannot replace a file, so the draft takes a hidden name for the moment before its rename.
 */
static bool name_draft(output_file *file, diagnostics *list) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *draft_path = g_strdup_printf("%s/.earshot-%s", folder, unique);
    g_autofree char *open_path = g_strdup_printf(OWN_DESCRIPTORS "/%d", fileno(file->stream));
    if (linkat(AT_FDCWD, open_path, AT_FDCWD, draft_path, AT_SYMLINK_FOLLOW) != 0) {
        return cannot_write(file->path, errno, list);
    }
    file->draft_path = g_steal_pointer(&draft_path);
    return true;
}

output_file *output_file_open(const char *path, diagnostics *list) {
    /* A rename would replace a folder, a pipe or a device with a plain file. */
    if (g_str_has_suffix(path, G_DIR_SEPARATOR_S) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
        diagnose_error(list, (text_place){path, 0, 0}, "cannot write it: it is not a plain file");
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft_path = NULL;
    int descriptor = g_mkdir_with_parents(folder, 0777) == 0 ? open_draft(folder, &draft_path) : -1;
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
        if (!files[i]->draft_path && !name_draft(files[i], list)) {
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
