/* The keys of a node's map. */
#ifndef EAR_TOOLS_PROPERTIES_H
#define EAR_TOOLS_PROPERTIES_H

#include "project/schema.h"

/* Reads them over what `fields` inherits. False if they make no node. */
bool read_properties(project_reader *reader, const doc_value *map, unsigned scopes,
                     node_fields *fields);

/* Puts them on the outermost of the nodes that the map became. */
void apply_properties(project_reader *reader, const node_fields *fields, model_node *node);

/* Puts the rest on the node, or on each file or container of files that its path makes. */
void apply_item_properties(const node_fields *fields, model_node *node);

#endif
