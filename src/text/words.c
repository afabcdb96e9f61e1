#include "text/words.h"

#include <string.h>

static const char *end_of(ear_slice text) {
    return text.start + text.length;
}

static ear_slice between(const char *start, const char *end) {
    return (ear_slice){start, (size_t)(end - start)};
}

static ear_slice past_blanks(ear_slice text) {
    while (ear_blank_length(text) > 0) {
        text = ear_slice_after(text, ear_blank_length(text));
    }
    return text;
}

static bool at_break(ear_slice text) {
    return text.length == 0 || text.start[0] == '=' || ear_blank_length(text) > 0;
}

static ear_slice take_plain(ear_slice *rest) {
    const char *start = rest->start;
    while (!at_break(*rest)) {
        *rest = ear_slice_after(*rest, 1);
    }
    return between(start, rest->start);
}

/* A quote counts only at the start, so that a name may hold an apostrophe. */
static bool take_part(ear_slice *rest, ear_slice *part, ear_message *why) {
    if (!ear_slice_starts_with(*rest, "\"") && !ear_slice_starts_with(*rest, "'")) {
        *part = take_plain(rest);
        return true;
    }
    const char *closing = memchr(rest->start + 1, rest->start[0], rest->length - 1);
    if (!closing) {
        return ear_fail(why, "the quote in %.*s is never closed", EAR_QUOTE(*rest));
    }
    *part = ear_slice_trim(between(rest->start + 1, closing));
    *rest = between(closing + 1, end_of(*rest));
    return at_break(*rest) || ear_fail(why, "a space must follow the closing quote");
}

/* For a pair that was quoted as a whole. Returns whether there was one. */
static bool split_pair(ear_word *word) {
    const char *equals = memchr(word->value.start, '=', word->value.length);
    if (equals) {
        word->key = ear_slice_trim(between(word->value.start, equals));
        word->value = ear_slice_trim(between(equals + 1, end_of(word->value)));
    }
    return equals != NULL;
}

bool ear_take_word(ear_slice *rest, ear_word *word, ear_message *why) {
    *word = (ear_word){.whole = *rest};
    if (!take_part(rest, &word->value, why)) {
        return false;
    }
    bool is_pair = split_pair(word);
    ear_slice ahead = past_blanks(*rest);
    if (!is_pair && ear_slice_starts_with(ahead, "=")) {
        is_pair = true;
        word->key = word->value;
        *rest = past_blanks(ear_slice_after(ahead, 1));
        if (!take_part(rest, &word->value, why)) {
            return false;
        }
    }
    word->whole = between(word->whole.start, rest->start);
    *rest = past_blanks(*rest);
    if (is_pair && word->key.length == 0) {
        return ear_fail(why, "'%.*s' has nothing before its '='", EAR_QUOTE(word->whole));
    }
    if (word->value.length == 0) {
        return ear_fail(why, "'%.*s' has no value", EAR_QUOTE(word->whole));
    }
    if (ear_slice_starts_with(*rest, "=")) {
        return ear_fail(why, "'%.*s' is followed by another '=': is a value missing?",
                        EAR_QUOTE(word->whole));
    }
    return true;
}

void ear_take_unit(ear_slice *rest, ear_quantity quantity, ear_word *word) {
    char last = end_of(word->whole)[-1];
    ear_slice ahead = *rest;
    if (last < '0' || last > '9' || !ear_is_unit(take_plain(&ahead), quantity)) {
        return;
    }
    word->whole = between(word->whole.start, ahead.start);
    word->value = between(word->value.start, ahead.start);
    *rest = past_blanks(ahead);
}

static bool continues_list(ear_slice next, ear_quantity quantity, char last) {
    const char *comma = memchr(next.start, ',', next.length);
    ear_slice head = comma ? between(next.start, comma) : next;
    return next.length > 0 && (last == ',' || head.length == 0 || ear_is_unit(head, quantity));
}

void ear_take_list(ear_slice *rest, ear_quantity quantity, ear_word *word) {
    bool is_quoted = end_of(word->value) != end_of(word->whole);
    ear_slice ahead = *rest;
    while (!is_quoted && continues_list(take_plain(&ahead), quantity, end_of(word->value)[-1])) {
        word->whole = between(word->whole.start, ahead.start);
        word->value = between(word->value.start, ahead.start);
        ahead = past_blanks(ahead);
        *rest = ahead;
    }
}
