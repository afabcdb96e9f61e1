#include "import/angelica/code_mask.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* The closing quote, or where the line or the text ends without one. */
static char *end_of_quoted(char *open, bool is_verbatim) {
    char *at = open + 1;
    for (; *at && (is_verbatim || *at != '\n'); at++) {
        bool is_escape = is_verbatim ? at[0] == '"' && at[1] == '"' : at[0] == '\\' && at[1];
        if (is_escape) {
            at++;
        } else if (*at == *open) {
            break;
        }
    }
    return at;
}

char *code_mask(const char *code) {
    char *mask = g_strdup(code);
    for (char *at = mask; *(at += strcspn(at, "/\"'"));) {
        char *end = at + 1;
        if (*at != '/') {
            end = end_of_quoted(at, *at == '"' && at > mask && at[-1] == '@');
            memset(at + 1, '~', (size_t)(end - at - 1));
            end += *end != '\0';
        } else if (at[1] == '/' || at[1] == '*') {
            char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
            end = close ? close + 2 : at + strcspn(at, at[1] == '/' ? "\r\n" : "");
            memset(at, ' ', (size_t)(end - at));
        }
        at = end;
    }
    return mask;
}

static bool is_name_character(char character) {
    return g_ascii_isalnum(character) || character == '_';
}

static const char *find_name(const char *mask, const char *from, const char *name) {
    size_t length = strlen(name);
    for (const char *at = from; (at = strstr(at, name)); at += length) {
        if ((at == mask || !is_name_character(at[-1])) && !is_name_character(at[length])) {
            return at;
        }
    }
    return NULL;
}

const char *mask_find_assigned(const char *mask, const char *from, const char *name) {
    for (const char *at = from; (at = find_name(mask, at, name));) {
        at += strlen(name);
        at += strspn(at, CODE_SPACE);
        if (at[0] == '=' && at[1] != '=' && at[1] != '>') {
            return at + 1 + strspn(at + 1, CODE_SPACE);
        }
    }
    return NULL;
}
