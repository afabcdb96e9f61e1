/* The keys of a node's map. */
#ifndef EAR_TOOLS_PROPERTIES_H
#define EAR_TOOLS_PROPERTIES_H

#include "project/schema.h"

#define SCOPES_OF_KINDS                                                                            \
    (SCOPE_FILES | SCOPE_SWITCH | SCOPE_SWITCH_OR_PATH | SCOPE_SCATTER | SCOPE_DO)

/* Those of them in which a node of this kind can stand, if its path has a {switch}. */
unsigned scopes_of_kind(model_kind kind);

unsigned scopes_of_children(model_kind container);

/* Reads them over what `fields` inherits. False if they make no node. */
bool read_properties(project_reader *reader, const doc_value *map, unsigned scopes,
                     node_fields *fields);

/* Puts them on the outermost of the nodes that the map became. */
void apply_properties(project_reader *reader, const node_fields *fields, model_node *node);

/* Puts the rest on the node, or on each file or container of files that its path makes. */
void apply_item_properties(const node_fields *fields, model_node *node);

#endif
