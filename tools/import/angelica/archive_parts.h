/* A .pck and its .pkx files, which are one run of bytes. Any thread may read it. */
#ifndef EAR_TOOLS_ANGELICA_ARCHIVE_PARTS_H
#define EAR_TOOLS_ANGELICA_ARCHIVE_PARTS_H

#include "import/shared/file_tree.h"

typedef struct archive_parts {
    GArray *files; /* file_range */
    uint64_t bytes;
} archive_parts;

/* Close them even if this fails. */
bool archive_parts_open(archive_parts *parts, const file_tree *folder, const tree_file *pck,
                        GError **error);
void archive_parts_close(archive_parts *parts);

/* False unless all of the bytes were there. */
bool archive_parts_read(const archive_parts *parts, uint64_t offset, void *to, size_t bytes);

#endif
