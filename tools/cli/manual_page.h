/* The man page, made from the commands' own help. For the main thread. */
#ifndef EAR_TOOLS_MANUAL_PAGE_H
#define EAR_TOOLS_MANUAL_PAGE_H

#include "cli/subcommand.h"

/* Writes roff to standard output. `program` has every command among its kinds. */
void print_manual_page(const subcommand *program);

#endif
