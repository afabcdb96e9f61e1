/* Where a game on a POSIX system lists itself, and the editor looks. */
#ifndef EAR_LINK_LISTING_FOLDER_H
#define EAR_LINK_LISTING_FOLDER_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A game's listing is PORT.game, with its token and its name on a line each. The game keeps it
 * locked with flock, so one that is not locked is left from a crash. */
#define EAR_LISTING_SUFFIX ".game"
#define EAR_LISTING_MAX_BYTES 256
#define EAR_LISTING_MAX_PATH_BYTES 512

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
