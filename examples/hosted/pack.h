/* Stands for a game's own pack file. This one is a plain tar archive. */
#ifndef HOSTED_PACK_H
#define HOSTED_PACK_H

#include <SDL.h>
#include <stdbool.h>

/* One file of the pack. It has a handle of its own, so one thread can read it while others read
 * other files. */
typedef struct packed_file {
    SDL_RWops *pack;
    uint64_t start_bytes;
    uint64_t size_bytes;
} packed_file;

/* False, with the reason in SDL_GetError, if it is not there. */
bool pack_open(packed_file *file, const char *pack_path, const char *name);

/* True only if it read all the bytes. */
bool pack_read(packed_file *file, uint64_t offset_bytes, void *into, size_t bytes);

void pack_close(packed_file *file);

#endif
