/* sound.txt, the game's table of numbered sounds. */
#ifndef EAR_TOOLS_ANGELICA_SOUND_TABLE_H
#define EAR_TOOLS_ANGELICA_SOUND_TABLE_H

#include "import/angelica/game_files.h"

typedef struct table_row {
    uint32_t id;
    text_place place;
    const char *path;       /* from the sfx root, with `/`; empty for silence on purpose */
    const tree_file *audio; /* NULL if it is missing */
} table_row;

/* table_row by id. Free it with g_tree_unref. */
typedef GTree sound_table;

/* It is empty if `file` is NULL or unreadable. Its audio is asked for. */
sound_table *sound_table_read(game_files *game, const tree_file *file);

const table_row *sound_table_find(sound_table *table, uint32_t id);

/* NULL for silence. The caller frees it. */
char *table_row_address(const table_row *row);

/* Orders keys that are numbers, for a GTree. */
int compare_ids(const void *left, const void *right, void *unused);

#endif
