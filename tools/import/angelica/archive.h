/* A .pck archive, read in place. Any thread may read its members. */
#ifndef EAR_TOOLS_ANGELICA_ARCHIVE_H
#define EAR_TOOLS_ANGELICA_ARCHIVE_H

#include "import/angelica/game_files.h"

typedef struct archive archive;

/* Adds the members of `pck`, a loose file of `folder`, to `members`. Its .pkx parts are looked for
 * beside it. What is damaged is a problem, and the rest is added. `game` keeps the archive. */
void archive_open(game_files *game, const file_tree *folder, const tree_file *pck,
                  file_tree *members);

void archive_close(archive *pack);

#endif
