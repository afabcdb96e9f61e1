#include "editor/project_file.h"

#include "common/file_draft.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_FILE_BYTES 256000000

typedef struct text_encoding {
    const char *mark;
    const char *name;
} text_encoding;

/* The last fits any file. */
static const text_encoding ENCODINGS[] = {
    {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}, {"\xEF\xBB\xBF", "UTF-8"}, {"", "UTF-8"}};

static const text_encoding *encoding_of(const char *bytes) {
    const text_encoding *encoding = ENCODINGS;
    while (!g_str_has_prefix(bytes, encoding->mark)) {
        encoding++;
    }
    return encoding;
}

static char *version_of(const GString *bytes) {
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes->str, bytes->len);
}

/* As realpath, but the last parts of the path need not exist. */
static char *resolve(const char *path) {
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return real;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_parent = g_str_equal(name, "..") ? NULL : resolve(parent);
    return real_parent ? g_build_filename(real_parent, name, NULL) : NULL;
}

char *project_resolve(const char *folder, const char *path, GError **error) {
    g_autofree char *prefix = g_build_filename(folder, "/", NULL);
    g_autofree char *whole = g_strconcat(prefix, path, NULL);
    g_autofree char *real = g_path_is_absolute(path) ? NULL : resolve(whole);
    if (!real || !g_str_has_prefix(real, prefix)) {
        g_set_error(error, EDITOR_ERROR, HTTP_FORBIDDEN,
                    "%s is not inside the project's folder, so the editor leaves it alone.", path);
        return NULL;
    }
    return g_steal_pointer(&real);
}

static GString *read_bytes(const char *real, const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(real, &status) != 0) {
        g_set_error(error, EDITOR_ERROR, HTTP_NOT_FOUND, "There is no %s.", path);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_BYTES ||
        !g_file_get_contents(real, &bytes, &length, NULL)) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED, "%s cannot be read as text.", path);
        return NULL;
    }
    return g_string_new_len(bytes, (gssize)length);
}

project_file *project_file_read(const char *folder, const char *path, GError **error) {
    g_autofree char *real = project_resolve(folder, path, error);
    g_autoptr(GString) bytes = real ? read_bytes(real, path, error) : NULL;
    if (!bytes) {
        return NULL;
    }
    const text_encoding *encoding = encoding_of(bytes->str);
    size_t mark_bytes = strlen(encoding->mark);
    gsize length = 0;
    g_autofree char *text = g_convert(bytes->str + mark_bytes, (gssize)(bytes->len - mark_bytes),
                                      "UTF-8", encoding->name, NULL, &length, NULL);
    if (!text || !g_utf8_validate_len(text, length, NULL)) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED, "%s is not %s text.", path, encoding->name);
        return NULL;
    }
    project_file *file = g_new(project_file, 1);
    *file = (project_file){g_steal_pointer(&text), version_of(bytes)};
    return file;
}

void project_file_free(project_file *file) {
    if (file) {
        g_free(file->text);
        g_free(file->version);
        g_free(file);
    }
}

static GString *encode(const char *text, const text_encoding *encoding, GError **error) {
    gsize length = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding->name, "UTF-8", NULL, &length, error);
    return bytes ? g_string_append_len(g_string_new(encoding->mark), bytes, (gssize)length) : NULL;
}

static bool cannot_save(const char *path, GError **error) {
    g_set_error(error, EDITOR_ERROR, HTTP_REFUSED, "%s cannot be saved: %s.", path,
                g_strerror(errno));
    return false;
}

static bool has_changed(const char *path, GError **error) {
    g_set_error(error, EDITOR_ERROR, HTTP_CONFLICT,
                "%s has changed on disk since it was read, so it was not overwritten.", path);
    return false;
}

static bool is_at_version(const GString *bytes, const char *version) {
    g_autofree char *found = bytes ? version_of(bytes) : NULL;
    return g_strcmp0(found, version) == 0;
}

static bool replace(const char *real, const char *path, const GString *bytes, const char *version,
                    GError **error) {
    g_autofree char *parent = g_path_get_dirname(real);
    g_auto(file_draft) draft = FILE_DRAFT_NONE;
    if (g_mkdir_with_parents(parent, 0777) != 0 ||
        !file_draft_write_for(&draft, real, bytes->str, bytes->len)) {
        return cannot_save(path, error);
    }
    /* Syncing takes a while, so the version is checked again at the last moment. */
    g_autoptr(GString) now = read_bytes(real, path, NULL);
    if (version ? !is_at_version(now, version) : g_file_test(real, G_FILE_TEST_EXISTS)) {
        return has_changed(path, error);
    }
    return file_draft_publish(&draft, real) || cannot_save(path, error);
}

/* A rename would get past a file that version control has made read-only until it is checked out.
 */
static bool may_write(const char *real, const char *path, GError **error) {
    g_autofree char *lower = g_ascii_strdown(real, -1);
    if (!g_str_has_suffix(lower, ".yaml") && !g_str_has_suffix(lower, ".yml")) {
        g_set_error(error, EDITOR_ERROR, HTTP_FORBIDDEN,
                    "The editor writes only .yaml and .yml files, and %s is neither.", path);
        return false;
    }
    GStatBuf status;
    if (g_stat(real, &status) == 0 && ((status.st_mode & 0222) == 0 || access(real, W_OK) != 0)) {
        g_set_error(error, EDITOR_ERROR, HTTP_REFUSED, "%s is read-only.", path);
        return false;
    }
    return true;
}

char *project_file_save(const char *folder, const char *path, const char *text, const char *version,
                        GError **error) {
    g_autofree char *real = project_resolve(folder, path, error);
    if (!real || !may_write(real, path, error)) {
        return NULL;
    }
    g_autoptr(GString) old = read_bytes(real, path, NULL);
    if (!is_at_version(old, version)) {
        has_changed(path, error);
        return NULL;
    }
    g_autoptr(GString) bytes = encode(text, encoding_of(old ? old->str : ""), error);
    return bytes && replace(real, path, bytes, version, error) ? version_of(bytes) : NULL;
}
