/* A client's folder, in which the game's files lie loose or in archives. */
#ifndef EAR_TOOLS_ANGELICA_CLIENT_H
#define EAR_TOOLS_ANGELICA_CLIENT_H

#include "import/angelica/game_files.h"

/* All the loose files, then the members of every archive. `game` keeps these trees. */
const file_tree *client_open(game_files *game, const char *folder);

/* What lies below each folder of that name, such as "sfx". The first file at a path wins. */
const file_tree *client_root(game_files *game, const file_tree *client, const char *name);

/* The sound.txt of a `configs` folder, or else any other. NULL if there is none. */
const tree_file *client_table(const file_tree *client);

#endif
