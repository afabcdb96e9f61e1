/* What a game and the editor agree on. Each look is one connection: the client sends one line, and
 * the game answers with a report and hangs up. So a game keeps nothing for a client. */
#ifndef EAR_LINK_PROTOCOL_H
#define EAR_LINK_PROTOCOL_H

#include <earshot/link.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The line is `earshot TOKEN VERSION PARTS NEXT_ENTRY NEXT_FILE`. Every version begins with the
 * same three words, and answers another version with its own first line and `end`. */
#define EAR_LINK_GREETING "earshot "
#define EAR_LINK_MAX_REQUEST_BYTES 192

/* A game's listing is PORT.game, with its token and its name on a line each. The game keeps it
 * locked with flock, so one that is not locked is left from a crash. */
#define EAR_LISTING_SUFFIX ".game"
#define EAR_LISTING_MAX_BYTES 256
#define EAR_LISTING_MAX_PATH_BYTES 512

static inline bool ear_link_token_is_valid(const char *token) {
    size_t length =
        strspn(token, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");
    return !token[length] && length >= EAR_LINK_MIN_TOKEN && length <= EAR_LINK_MAX_TOKEN;
}

/* False if the path is too long. */
static inline bool ear_listing_folder(char path[EAR_LISTING_MAX_PATH_BYTES]) {
    const char *base = getenv("XDG_RUNTIME_DIR");
    int length = snprintf(path, EAR_LISTING_MAX_PATH_BYTES, "%s/earshot-%lu",
                          base && base[0] == '/' ? base : "/tmp", (unsigned long)geteuid());
    return length > 0 && length < EAR_LISTING_MAX_PATH_BYTES;
}

/* Anyone may have made a folder of that name first. */
static inline bool ear_listing_folder_is_private(int folder) {
    struct stat status;
    return fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

#endif
