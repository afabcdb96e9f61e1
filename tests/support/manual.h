/* Reading the source tree, and running the manual's examples. All that these return is freed with
 * the sandbox. */
#ifndef EAR_TESTS_MANUAL_H
#define EAR_TESTS_MANUAL_H

#include "support/render.h"

/* `path` counts from the top of the tree. */
const char *source_text(sandbox *box, const char *path);

/* All the files of a folder, one after another. */
const char *source_folder_text(sandbox *box, const char *folder);

/* The first group of each match, up to a NULL. `^` matches at each line. */
const char **matches_of(sandbox *box, const char *pattern, const char *text);

/* The names of those that include/earshot declares, up to a NULL. */
const char **public_functions(sandbox *box);

typedef struct fenced_block {
    const char *language;
    const char *text;
} fenced_block;

/* Those of a Markdown text, up to one with no text. */
const fenced_block *blocks_of(sandbox *box, const char *markdown);

/* The text of the first in that language. The test fails if there is none. */
const char *first_block(sandbox *box, const char *markdown, const char *language);

/* Runs a line that begins with `earshot`. It must succeed, or lack only a sound device. */
program_run run_example(sandbox *box, const char *line);

#endif
