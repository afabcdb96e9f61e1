#include "common/output_file.h"

#include "common/file_draft.h"

#include <errno.h>
#include <unistd.h>

struct output_file {
    char *path;
    file_draft draft;
    FILE *stream; /* owns the draft's descriptor */
};

static bool cannot_write(const char *path, int error, diagnostics *list) {
    diagnose_error(list, (text_place){path, 0, 0}, "cannot write it: %s", g_strerror(error));
    return false;
}

output_file *output_file_open(const char *path, diagnostics *list) {
    /* A rename would replace a folder, a pipe or a device with a plain file. */
    if (g_str_has_suffix(path, G_DIR_SEPARATOR_S) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
        diagnose_error(list, (text_place){path, 0, 0}, "cannot write it: it is not a plain file");
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    file_drafts_sweep(folder);
    g_autoptr(output_file) file = g_new(output_file, 1);
    *file = (output_file){g_strdup(path), FILE_DRAFT_NONE, NULL};
    if (g_mkdir_with_parents(folder, 0777) == 0 && file_draft_open(&file->draft, folder)) {
        file->stream = fdopen(file->draft.fd, "wb");
    }
    if (!file->stream) {
        cannot_write(path, errno, list);
        return NULL;
    }
    return g_steal_pointer(&file);
}

FILE *output_file_stream(output_file *file) {
    return file->stream;
}

static bool finish(output_file *file, diagnostics *list) {
    /* A stream forgets why a write failed, so one more finds the cause. */
    if (ferror(file->stream)) {
        fputc(0, file->stream);
    }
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
        if (!file_draft_name(&files[i]->draft)) {
            return cannot_write(files[i]->path, errno, list);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!file_draft_publish(&files[i]->draft, files[i]->path)) {
            return cannot_write(files[i]->path, errno, list);
        }
    }
    return true;
}

void output_file_free(output_file *file) {
    if (!file) {
        return;
    }
    if (file->stream) {
        (void)fclose(file->stream);
        file->draft.fd = -1;
    }
    file_draft_clear(&file->draft);
    g_free(file->path);
    g_free(file);
}
