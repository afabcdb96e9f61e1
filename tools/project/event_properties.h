/* What only the top node of an event may say. */
#ifndef EAR_TOOLS_EVENT_PROPERTIES_H
#define EAR_TOOLS_EVENT_PROPERTIES_H

#include "project/schema.h"

/* Puts all of it but the `id` on the event. `fields` were read from `body`. */
void apply_event_properties(project_reader *reader, const doc_value *body,
                            const node_fields *fields, model_event *event);

#endif
