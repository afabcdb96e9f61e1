/* How a switch follows its value. */
#ifndef EAR_TOOLS_TRANSITIONS_H
#define EAR_TOOLS_TRANSITIONS_H

#include "project/nodes.h"

/* Reads `transition` and `transitions` onto the node, which is at this level. If it is no switch,
 * they are only checked. */
void read_transitions(event_reading *reading, const node_fields *fields, model_node *node,
                      uint32_t level);

#endif
