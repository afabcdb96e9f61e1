/* The game's text: GBK, unless it has a byte-order mark. The caller frees each text. */
#ifndef EAR_TOOLS_ANGELICA_GAME_TEXT_H
#define EAR_TOOLS_ANGELICA_GAME_TEXT_H

#include "import/angelica/game_files.h"

/* UTF-8, with U+FFFD for each byte that is not GBK. */
char *text_from_gbk(game_files *game, const char *bytes, size_t length);

/* A file's bytes as UTF-8. NULL, with a problem, if they are not text. */
char *game_decode(game_files *game, const tree_file *file, GBytes *bytes, text_place referrer);
char *game_read_text(game_files *game, const tree_file *file, text_place referrer);

/* Cuts a text into lines in place. Start with `rest` and `place.file`. */
typedef struct line_reader {
    char *rest;
    text_place place; /* of the last line */
} line_reader;

/* The next line without the white space around it, or NULL after the last. */
char *next_line(line_reader *lines);

/* Cuts `Key: value` at its colon, leaving the key, and returns the value. NULL if it has none. */
char *cut_value(char *line);

#endif
