#include "import/shared/path_text.h"

#include <glib.h>
#include <string.h>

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
