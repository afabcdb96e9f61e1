#include "editor/web_files.h"

static GBytes *bytes_of(const web_file *file) {
#ifdef EARSHOT_WEB_FOLDER
    g_autofree char *path = g_strconcat(EARSHOT_WEB_FOLDER, file->path, NULL);
    char *bytes = NULL;
    gsize length = 0;
    return g_file_get_contents(path, &bytes, &length, NULL) ? g_bytes_new_take(bytes, length)
                                                            : NULL;
#else
    return g_bytes_new_static(file->bytes, file->length);
#endif
}

GBytes *web_file_bytes(const char *path) {
    for (const web_file *file = WEB_FILES; file->path; file++) {
        if (g_str_equal(file->path, path)) {
            return bytes_of(file);
        }
    }
    return NULL;
}

const char *web_file_type(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(path, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}
