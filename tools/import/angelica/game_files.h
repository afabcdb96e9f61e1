/* The game's files, and what every reader of them shares. All in this folder is for one thread at a
 * time, and reports bad input to `problems`. */
#ifndef EAR_TOOLS_ANGELICA_GAME_FILES_H
#define EAR_TOOLS_ANGELICA_GAME_FILES_H

#include "import/shared/audio_copies.h"

#define GAME_CHARSET "GB18030"

typedef struct game_files {
    problem_list *problems;
    const file_tree *sfx; /* these two may be empty, but are there */
    const file_tree *gfx;
    audio_copies *audio;
    GPtrArray *trees;    /* owns every file_tree */
    GPtrArray *archives; /* and every archive */
    GStringChunk *texts; /* names and paths, which last as long as this does */
    GIConv from_gbk;
} game_files;

game_files *game_files_new(void);
void game_files_free(game_files *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(game_files, game_files_free)

/* These give the game a tree, or a copy of a text, to keep. */
file_tree *game_keep_tree(game_files *game, file_tree *tree);
const char *game_keep_text(game_files *game, const char *text);
file_tree *game_list_folder(game_files *game, const char *folder);

/* As file_tree_seek, but it notices a referrer that was saved as UTF-8 without a mark. */
const tree_file *game_seek(game_files *game, const file_tree *tree, const char *written,
                           text_place referrer);

/* Finds a path below the sfx root, and asks for a copy of it. */
const tree_file *game_want_audio(game_files *game, const char *written, text_place referrer);

/* The bytes of a file that is not audio. NULL, with a problem, if it is unreadable or empty. */
GBytes *game_read(game_files *game, const tree_file *file, text_place referrer);

#endif
