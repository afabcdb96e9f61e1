/* The bounds of an event, and the checks that need every event to have been read. */
#ifndef EAR_TOOLS_BOUNDS_H
#define EAR_TOOLS_BOUNDS_H

#include "project/names.h"

void diagnose_too_many_nodes(project_reader *reader, const definition *event);
void diagnose_too_many_levels(project_reader *reader, const definition *event, text_place place);

/* Turns a node into a silence that raises no further errors. */
void make_faulty(model_node *node);

/* Refuses cycles of `event:`, events that it makes too large, and loops that take no time. */
void check_event_limits(project_reader *reader);

/* Refuses a `do` that plays itself, or that leads to too many commands. */
void check_command_limits(project_reader *reader);

#endif
