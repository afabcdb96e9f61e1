#include "pack.h"

#define BLOCK_BYTES 512

typedef struct tar_header {
    char name[100];
    char owner[24];
    char size_in_octal[12];
    char rest[376];
} tar_header;

static bool read_at(SDL_RWops *pack, uint64_t at_bytes, void *into, size_t bytes) {
    return SDL_RWseek(pack, (Sint64)at_bytes, RW_SEEK_SET) >= 0 &&
           SDL_RWread(pack, into, 1, bytes) == bytes;
}

bool pack_open(packed_file *file, const char *pack_path, const char *name) {
    SDL_RWops *pack = SDL_RWFromFile(pack_path, "rb");
    if (!pack) {
        return false;
    }
    tar_header header;
    for (uint64_t at = 0; read_at(pack, at, &header, sizeof header);) {
        header.rest[0] = '\0'; /* the size may fill its field */
        uint64_t size_bytes = SDL_strtoull(header.size_in_octal, NULL, 8);
        at += BLOCK_BYTES;
        if (SDL_strncmp(header.name, name, sizeof header.name) == 0) {
            *file = (packed_file){pack, at, size_bytes};
            return true;
        }
        at += (size_bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    }
    SDL_RWclose(pack);
    SDL_SetError("%s has no %s", pack_path, name);
    return false;
}

bool pack_read(packed_file *file, uint64_t offset_bytes, void *into, size_t bytes) {
    return offset_bytes <= file->size_bytes && bytes <= file->size_bytes - offset_bytes &&
           read_at(file->pack, file->start_bytes + offset_bytes, into, bytes);
}

void pack_close(packed_file *file) {
    SDL_RWclose(file->pack);
}
