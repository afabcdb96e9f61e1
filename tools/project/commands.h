/* The lines of `do`. They may name anything in a project, and so are read last. */
#ifndef EAR_TOOLS_COMMANDS_H
#define EAR_TOOLS_COMMANDS_H

#include "project/nodes.h"

/* Its commands stay empty until read_commands. */
model_node *new_do_node(event_reading *reading, const doc_value *lines);

void read_commands(project_reader *reader);

#endif
