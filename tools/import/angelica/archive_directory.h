/* The directory at the end of a .pck, whose offset and lengths are masked by two keys. */
#ifndef EAR_TOOLS_ANGELICA_ARCHIVE_DIRECTORY_H
#define EAR_TOOLS_ANGELICA_ARCHIVE_DIRECTORY_H

#include "import/angelica/archive_parts.h"

#define MEMBER_NAME_BYTES 260

typedef struct archive_directory {
    uint8_t *tail;        /* as much as a directory of this count could fill */
    uint64_t tail_offset; /* in the archive */
    size_t tail_bytes;
    uint32_t count;
    uint32_t keys[2];
    size_t position; /* of the next entry, in `tail` */
} archive_directory;

typedef struct member_place {
    uint32_t offset;
    uint32_t bytes;
    uint32_t packed_bytes;
} member_place;

typedef struct member_record {
    char name[MEMBER_NAME_BYTES + 1];
    member_place place;
} member_record;

typedef enum entry_result {
    ENTRY_READ,
    ENTRY_DAMAGED, /* and passed over */
    ENTRY_LOST,    /* and so are all that follow it */
} entry_result;

/* Finds the first entry, and the keys if they are not the usual ones. Clear it even on failure. */
bool directory_open(archive_directory *directory, const archive_parts *parts, GError **error);
void directory_clear(archive_directory *directory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(archive_directory, directory_clear)

entry_result directory_next(archive_directory *directory, member_record *record);

#endif
