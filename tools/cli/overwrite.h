/* Keeps an output from replacing an input, or another output. Each check returns false after a
 * usage error, and passes an `output` that is NULL. For the main thread. */
#ifndef EAR_TOOLS_OVERWRITE_H
#define EAR_TOOLS_OVERWRITE_H

#include "bank/bank.h"
#include "cli/subcommand.h"

/* `role` says what the other path is, such as "the scene". Neither file need exist. */
bool spares_file(const subcommand *command, const char *output, const char *other,
                 const char *role);

/* Checks the YAML and the audio files of the project in `folder`, from which `bank` was cooked. */
bool spares_project(const subcommand *command, const char *output, const char *folder,
                    const ear_bank *bank);

#endif
