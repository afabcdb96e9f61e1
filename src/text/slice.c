#include "text/slice.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_QUOTED_BYTES 60
#define NO_BREAK_SPACE "\xC2\xA0"

ear_slice ear_slice_of(const char *text) {
    return (ear_slice){text, strlen(text)};
}

ear_slice ear_slice_after(ear_slice text, size_t count) {
    return count == 0 ? text : (ear_slice){text.start + count, text.length - count};
}

size_t ear_blank_length(ear_slice text) {
    if (text.length == 0) {
        return 0;
    }
    char first = text.start[0];
    if (first == ' ' || (first >= '\t' && first <= '\r')) {
        return 1;
    }
    return ear_slice_starts_with(text, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : 0;
}

ear_slice ear_slice_trim(ear_slice text) {
    while (ear_blank_length(text) > 0) {
        text = ear_slice_after(text, ear_blank_length(text));
    }
    size_t kept = 0;
    for (size_t at = 0; at < text.length;) {
        size_t blank = ear_blank_length(ear_slice_after(text, at));
        at += blank > 0 ? blank : 1;
        kept = blank > 0 ? kept : at;
    }
    return (ear_slice){text.start, kept};
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool ear_slice_starts_with(ear_slice text, const char *word) {
    for (size_t i = 0; word[i] != '\0'; i++) {
        if (i == text.length || lower_case(text.start[i]) != lower_case(word[i])) {
            return false;
        }
    }
    return true;
}

bool ear_slice_is(ear_slice text, const char *word) {
    return text.length == strlen(word) && ear_slice_starts_with(text, word);
}

int ear_quoted_length(ear_slice text) {
    if (text.length <= MAX_QUOTED_BYTES) {
        return (int)text.length;
    }
    int length = MAX_QUOTED_BYTES;
    while (length > 0 && ((unsigned char)text.start[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return length;
}

bool ear_fail(ear_message *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}
