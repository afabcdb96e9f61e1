/* JSON Schemas of the values that fields describe. Each function returns a new reference. */
#ifndef EAR_TOOLS_JSON_VALUES_H
#define EAR_TOOLS_JSON_VALUES_H

#include "project/fields.h"
#include "project/json_scalars.h"

/* What a project's schema has under `definitions`, since nodes hold nodes. */
#define EVENT_DEFINITION "event"
#define NODE_DEFINITION "node"
#define WEIGHTED_NODE_DEFINITION "weighted_node"

/* With the key's description. */
json_t *json_schema_value(const field *key);

/* A map of the table's keys that are allowed in these scopes, and of no others. */
json_t *json_schema_map(const field_table *table, unsigned scopes);

#endif
