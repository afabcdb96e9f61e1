/* Names with `*`, which stands for any run of characters. */
#ifndef EAR_BASE_PATTERN_H
#define EAR_BASE_PATTERN_H

#include <stdbool.h>
#include <stddef.h>

/* Any thread. The text need not end in NUL. */
static inline bool ear_pattern_matches(const char *pattern, const char *text, size_t length) {
    const char *after_star = NULL;
    size_t star_end = 0;
    for (size_t at = 0; at < length || *pattern != '\0';) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = at;
        } else if (at < length && *pattern != '\0' && *pattern == text[at]) {
            pattern++;
            at++;
        } else if (after_star && star_end < length) {
            pattern = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return true;
}

#endif
