#include "import/chart/scan.h"

#include <string.h>

#define WHITE_SPACE " \t\n"

char *scan_piece(char **rest, char separator) {
    char *piece = *rest;
    char *end = piece ? strchr(piece, separator) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end) {
        *end = '\0';
    }
    return piece;
}

char *scan_field(char **rest, char separator) {
    char *piece = scan_piece(rest, separator);
    return piece ? g_strchomp(piece + strspn(piece, WHITE_SPACE)) : NULL;
}

char *scan_word(char **rest) {
    char *word = *rest ? *rest + strspn(*rest, WHITE_SPACE) : NULL;
    if (!word || !*word) {
        return NULL;
    }
    char *end = word + strcspn(word, WHITE_SPACE);
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return word;
}

char *scan_section(char *line) {
    if (line[0] != '[' || !g_str_has_suffix(line, "]")) {
        return NULL;
    }
    line[strlen(line) - 1] = '\0';
    return g_strstrip(line + 1);
}

bool scan_is(const char *text, const char *word_in_any_case) {
    return text && g_ascii_strcasecmp(text, word_in_any_case) == 0;
}

uint32_t scan_count_lines(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++) {
        count += *from == '\n';
    }
    return count;
}

bool scan_number(const char *text, double *number) {
    char digits[64];
    if (!text || g_strlcpy(digits, text, sizeof digits) >= sizeof digits) {
        return false;
    }
    g_strstrip(g_strdelimit(digits, ",", '.'));
    char *end = NULL;
    double found = g_ascii_strtod(digits, &end);
    if (end == digits || *end || !isfinite(found) || strpbrk(digits, "xX")) {
        return false;
    }
    *number = found;
    return true;
}

bool expect_number(rhythm_chart *chart, uint32_t line, const char *what, const char *text,
                   double *number) {
    if (!text || !*text) {
        return chart_fail(chart, line, "%s is missing", what);
    }
    return scan_number(text, number) ||
           chart_fail(chart, line, "%s must be a number, not '%.40s'", what, text);
}

bool expect_count(rhythm_chart *chart, uint32_t line, const char *what, const char *text,
                  uint32_t *count) {
    double number = 0;
    if (!expect_number(chart, line, what, text, &number)) {
        return false;
    }
    if (number < 0 || number > UINT32_MAX || number != floor(number)) {
        return chart_fail(chart, line, "%s must be a whole number from 0 to %u, not '%.40s'", what,
                          UINT32_MAX, text);
    }
    *count = (uint32_t)number;
    return true;
}
