/* Resolves the names in a line of a `do`. */
#ifndef EAR_TOOLS_COMMAND_NAMES_H
#define EAR_TOOLS_COMMAND_NAMES_H

#include "project/document.h"
#include "text/parse.h"

typedef struct command_line {
    const doc_value *value;
    ear_parsed_command parsed;
    GArray *commands; /* of its `do` */
} command_line;

text_place place_in_line(const command_line *line, ear_slice part);

/* `labels` is the set of the project's `as` names. False if the line is faulty, or is a signal that
 * stands for nothing. */
bool resolve_command(project_reader *reader, const command_line *line, GHashTable *labels,
                     model_command *command);

#endif
