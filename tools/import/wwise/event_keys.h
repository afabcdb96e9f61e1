/* What only an event's top node can say: where it is heard, how many play, and how it loads. See
 * conversion.h for the rules. */
#ifndef EAR_TOOLS_WWISE_EVENT_KEYS_H
#define EAR_TOOLS_WWISE_EVENT_KEYS_H

#include "import/wwise/actions.h"

/* Sets `distance` and `cone` in `keys`. Returns the tree with the rest of its space on it. */
tree_node *place_event(conversion *job, const element *event, tree_node *tree, json_t *keys);

/* Sets `limit`, `cooldown` and `priority`, for an event that plays those objects. */
void limit_event(const action_index *index, const element *event, const GPtrArray *targets,
                 json_t *keys);

/* Reports the limits that no event took. It comes after all events. */
void report_lost_limits(conversion *job);

#endif
