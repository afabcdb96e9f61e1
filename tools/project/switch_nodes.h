/* Reads a `switch` and its cases. */
#ifndef EAR_TOOLS_SWITCH_NODES_H
#define EAR_TOOLS_SWITCH_NODES_H

#include "project/nodes.h"

/* Never NULL: a faulty node is a silence. `inner` is for its cases. */
model_node *read_switch_node(event_reading *reading, const node_fields *fields, node_context inner);

/* Finds a value by name, and gives EAR_NONE for `other`. False if there is no such value. */
bool read_case_value(project_reader *reader, const known_switch *subject, const doc_value *name,
                     uint32_t *value);

#endif
