/* Answers the shells' scripts in cli/completion/, from the commands' own tables. For the main
 * thread. */
#ifndef EAR_TOOLS_COMPLETE_H
#define EAR_TOOLS_COMPLETE_H

#include "cli/subcommand.h"

/* `words` are those after the command's own, up to the one being typed, and then NULL. The first
 * line printed is `files`, `folders` or `none`: the paths that the shell should offer. Each further
 * line has a word to offer, a tab, and what it means. */
void print_completions(const subcommand *command, char **words);

#endif
