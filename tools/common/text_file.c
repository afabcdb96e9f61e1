#include "common/text_file.h"

#include <errno.h>
#include <glib/gstdio.h>

#define MAX_FILE_MB 256

text_place text_place_after(const char *path, const char *text, size_t length) {
    text_place place = {path, 1, 1};
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            place.line++;
            place.column = 1;
        } else {
            place.column++;
        }
    }
    return place;
}

static char *read_bytes(const char *path, size_t *length, diagnostics *list) {
    text_place place = {path, 0, 0};
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        diagnose_error(list, place, "cannot read it: %s", g_strerror(errno));
        return NULL;
    }
    if (S_ISDIR(status.st_mode) || S_ISCHR(status.st_mode)) {
        diagnose_error(list, place, "cannot read it: it is a %s, not a text file",
                       S_ISDIR(status.st_mode) ? "folder" : "device");
        return NULL;
    }
    if (status.st_size > MAX_FILE_MB * INT64_C(1000000)) {
        diagnose_error(list, place, "a text file may hold %d MB at most", MAX_FILE_MB);
        return NULL;
    }
    char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &bytes, length, &error)) {
        diagnose_error(list, place, "cannot read it: %s", error->message);
    }
    return bytes;
}

static bool has_utf16_mark(const char *bytes) {
    return g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF");
}

char *text_file_read(const char *path, diagnostics *list) {
    size_t length = 0;
    g_autofree char *bytes = read_bytes(path, &length, list);
    if (!bytes) {
        return NULL;
    }
    const char *text = bytes;
    g_autofree char *converted = NULL;
    if (has_utf16_mark(bytes)) {
        text = converted = g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL);
        if (!converted) {
            diagnose_error(list, (text_place){path, 1, 1},
                           "it starts as UTF-16, but is damaged or cut short; save it as UTF-8");
            return NULL;
        }
    }
    for (; g_str_has_prefix(text, "\xEF\xBB\xBF"); text += 3) {
        length -= 3;
    }
    const char *end = NULL;
    if (!g_utf8_validate_len(text, length, &end)) {
        diagnose_error(list, text_place_after(path, text, (size_t)(end - text)),
                       "this is not UTF-8 text (byte 0x%02X); save the file as UTF-8",
                       (unsigned char)*end);
        return NULL;
    }
    return g_strndup(text, length);
}
