#include "import/angelica/game_text.h"

#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

/* One bad byte in a comment or an unused name must not cost the whole file. */
char *text_from_gbk(game_files *game, const char *bytes, size_t length) {
    gsize room = 3 * length;
    char *text = g_malloc(room + 1);
    char *to = text;
    char *from = (char *)bytes;
    for (gsize left = length; g_iconv(game->from_gbk, &from, &left, &to, &room) == (gsize)-1;) {
        to = g_stpcpy(to, REPLACEMENT);
        room -= strlen(REPLACEMENT);
        from++;
        left--;
    }
    *to = '\0';
    return text;
}

static char *decode(game_files *game, const char *bytes, size_t length) {
    if (g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF")) {
        return g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, NULL);
    }
    while (length > 0 && (bytes[length - 1] == '\0' || bytes[length - 1] == '\x1A')) {
        length--; /* padding, or DOS's end of file */
    }
    if (memchr(bytes, '\0', length)) {
        return NULL;
    }
    if (g_str_has_prefix(bytes, "\xEF\xBB\xBF")) {
        return g_utf8_make_valid(bytes + 3, (gssize)length - 3);
    }
    return text_from_gbk(game, bytes, length);
}

char *game_decode(game_files *game, const tree_file *file, GBytes *bytes, text_place referrer) {
    char *text = decode(game, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (!text) {
        problem_add_named(game->problems, PROBLEM_UNREADABLE, file->location, referrer,
                          "it is not text in GBK, or in UTF-8 or UTF-16 with a byte-order mark");
    }
    return text;
}

char *game_read_text(game_files *game, const tree_file *file, text_place referrer) {
    g_autoptr(GBytes) bytes = game_read(game, file, referrer);
    return bytes ? game_decode(game, file, bytes, referrer) : NULL;
}

char *next_line(line_reader *lines) {
    char *line = lines->rest;
    if (*line == '\0') {
        return NULL;
    }
    char *end = line + strcspn(line, "\r\n");
    size_t returns = strspn(end, "\r");
    lines->rest = end + (end[returns] == '\n' ? returns + 1 : MIN(returns, 1));
    lines->place.line++;
    *end = '\0';
    return g_strchomp(line + strspn(line, " \t"));
}

char *cut_value(char *line) {
    char *colon = strchr(line, ':');
    if (!colon) {
        return NULL;
    }
    *colon = '\0';
    g_strchomp(line);
    return colon + 1 + strspn(colon + 1, " \t");
}
