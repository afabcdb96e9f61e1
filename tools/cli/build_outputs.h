/* The bank and the header that a build writes, once or at each change, and what it prints. For one
 * thread at a time. */
#ifndef EAR_TOOLS_BUILD_OUTPUTS_H
#define EAR_TOOLS_BUILD_OUTPUTS_H

#include "cli/subcommand.h"
#include "cook/cook.h"

/* The caller fills in the first six, and the rest starts as zero. */
typedef struct build_outputs {
    const subcommand *command;
    const char *project;
    char *bank;
    char *header;             /* or NULL for beside the bank */
    char *depfile;            /* or NULL */
    gboolean keeps_same_bank; /* set by the first write, too */

    char *summary; /* of a write that has not been reported */
    char *last_problems;
} build_outputs;

#define HEADER_OPTION(outputs)                                                                     \
    TEXT_OPTION("header", 0, &(outputs)->header, "PATH",                                           \
                "The header to write, in C# if it ends in .cs (default: BANK as .h)")

/* Completes the paths. False after a usage error. */
bool outputs_settle(build_outputs *outputs);

/* Writes both files or neither. With `keeps_same_bank` it leaves a bank that is up to date, so that
 * a running game does not reload for nothing. */
exit_status outputs_refresh(build_outputs *outputs, cooked_project *project, diagnostics *list);

/* Prints the problems and what was written. It does not repeat itself, or a log that is kept in the
 * project's folder would set off builds without end. */
void outputs_report(build_outputs *outputs, const diagnostics *list);

void outputs_clear(build_outputs *outputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(build_outputs, outputs_clear)

#endif
