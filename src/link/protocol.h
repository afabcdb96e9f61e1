/* What a game and the editor agree on. Each look is one connection: the client sends one line, and
 * the game answers with a report and hangs up. So a game keeps nothing for a client. */
#ifndef EAR_LINK_PROTOCOL_H
#define EAR_LINK_PROTOCOL_H

#include <earshot/link.h>

#include <string.h>

/* The line is `earshot TOKEN VERSION PARTS NEXT_ENTRY NEXT_FILE`. Every version begins with the
 * same three words, and answers another version with its own first line and `end`. */
#define EAR_LINK_GREETING "earshot "
#define EAR_LINK_MAX_REQUEST_BYTES 192

static inline bool ear_link_token_is_valid(const char *token) {
    size_t length =
        strspn(token, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");
    return !token[length] && length >= EAR_LINK_MIN_TOKEN && length <= EAR_LINK_MAX_TOKEN;
}

#endif
