#include "import/shared/path_text.h"

#include <glib.h>
#include <string.h>

/* No system opens a longer one. */
#define LONGEST_PATH_BYTES 4096

char *path_with_slashes(const char *path) {
    return g_strdelimit(g_strdup(path), "\\", '/');
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (g_ascii_isalpha(path[0]) && path[1] == ':');
}

char *path_within_root(const char *path) {
    if (is_absolute(path)) {
        return NULL;
    }
    g_autoptr(GString) tidy = g_string_new(NULL);
    for (const char *part = path; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            if (tidy->len == 0) {
                return NULL;
            }
            const char *slash = strrchr(tidy->str, '/');
            g_string_truncate(tidy, slash ? (size_t)(slash - tidy->str) : 0);
        } else if (length != 1 || part[0] != '.') {
            g_string_append(tidy, tidy->len > 0 ? "/" : "");
            g_string_append_len(tidy, part, (gssize)length);
        }
        part += length;
    }
    return g_string_free(g_steal_pointer(&tidy), FALSE);
}

/* Among several, the first in byte order, so that the choice does not depend on the listing. */
static char *name_in_any_case(const char *folder, const char *name) {
    g_autofree char *wanted = g_utf8_validate(name, -1, NULL) ? path_folded(name) : NULL;
    g_autoptr(GDir) listing = wanted ? g_dir_open(folder, 0, NULL) : NULL;
    char *found = NULL;
    for (const char *each = NULL; listing && (each = g_dir_read_name(listing));) {
        g_autofree char *folded = g_utf8_validate(each, -1, NULL) ? path_folded(each) : NULL;
        if (g_strcmp0(folded, wanted) == 0 && (!found || strcmp(each, found) < 0)) {
            g_free(found);
            found = g_strdup(each);
        }
    }
    return found ? found : g_strdup(name);
}

char *path_as_on_disk(const char *path) {
    if (strlen(path) > LONGEST_PATH_BYTES || g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_strdup(path);
    }
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return name_in_any_case(".", path);
    }
    g_autofree char *written = g_strndup(path, (size_t)(slash - path));
    g_autofree char *parent = path_as_on_disk(written);
    g_autofree char *folder = g_strconcat(parent, "/", NULL);
    g_autofree char *exact = g_strconcat(folder, slash + 1, NULL);
    g_autofree char *name = g_file_test(exact, G_FILE_TEST_EXISTS)
                                ? g_strdup(slash + 1)
                                : name_in_any_case(folder, slash + 1);
    return g_strconcat(folder, name, NULL);
}

char *path_folded(const char *path) {
    if (g_str_is_ascii(path)) {
        return g_ascii_strdown(path, -1);
    }
    g_autofree char *composed = g_utf8_normalize(path, -1, G_NORMALIZE_NFC);
    GString *folded = g_string_sized_new(strlen(composed));
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        g_string_append_unichar(folded, g_unichar_tolower(g_unichar_toupper(g_utf8_get_char(at))));
    }
    return g_string_free(folded, FALSE);
}

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_ends_with(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length &&
           g_ascii_strcasecmp(path + length - suffix_length, suffix) == 0;
}
