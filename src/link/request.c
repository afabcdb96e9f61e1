#include "link/request.h"

#include "link/protocol.h"

enum {
    MOST_DIGITS = 18
};

/* What is left of a line. It always ends in the newline. */
typedef struct words {
    const char *next;
    const char *end;
} words;

/* How long it takes does not tell how much of a guess was right. */
static bool take_token(words *line, const char *token) {
    size_t length = strlen(token);
    if ((size_t)(line->end - line->next) <= length) {
        return false;
    }
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= (unsigned char)(line->next[i] ^ token[i]);
    }
    line->next += length;
    return difference == 0;
}

static bool take_number(words *line, uint64_t *number) {
    if (*line->next != ' ') {
        return false;
    }
    const char *first = ++line->next;
    for (*number = 0; *line->next >= '0' && *line->next <= '9'; line->next++) {
        *number = *number * 10 + (uint64_t)(*line->next - '0');
    }
    return line->next > first && line->next - first <= MOST_DIGITS;
}

ear_request_kind ear_request_read(const char *bytes, size_t length, const char *token,
                                  ear_look *look) {
    const size_t greeting_bytes = strlen(EAR_LINK_GREETING);
    if (memcmp(bytes, EAR_LINK_GREETING, length < greeting_bytes ? length : greeting_bytes) != 0) {
        return EAR_REQUEST_REFUSED;
    }
    const char *newline = memchr(bytes, '\n', length);
    if (!newline) {
        return length < EAR_LINK_MAX_REQUEST_BYTES ? EAR_REQUEST_UNFINISHED : EAR_REQUEST_REFUSED;
    }
    words line = {bytes + greeting_bytes, newline};
    uint64_t version = 0;
    if (!take_token(&line, token) || !take_number(&line, &version)) {
        return EAR_REQUEST_REFUSED;
    }
    if (version != EAR_PROFILE_VERSION) {
        return EAR_REQUEST_OTHER_VERSION;
    }
    uint64_t parts = 0;
    uint64_t next_file = 0;
    bool is_whole = take_number(&line, &parts) && take_number(&line, &look->next_entry) &&
                    take_number(&line, &next_file) && line.next == line.end;
    look->parts = (uint32_t)parts;
    look->next_file = (uint32_t)next_file;
    return is_whole ? EAR_REQUEST_LOOK : EAR_REQUEST_REFUSED;
}
