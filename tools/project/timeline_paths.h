/* Finds the timeline files that a node's path stands for. */
#ifndef EAR_TOOLS_TIMELINE_PATHS_H
#define EAR_TOOLS_TIMELINE_PATHS_H

#include "project/nodes.h"

/* The audio that a timeline goes with. It is all NULL for a node that no path made. */
typedef struct timeline_owner {
    const path_pattern *pattern;
    const found_file *file; /* gives the values of the pattern's switches */
    const char *star;       /* what the timeline's `*` stands for; NULL for the event's own */
} timeline_owner;

/* For model_node.timelines. */
GPtrArray *find_timelines(event_reading *reading, const doc_value *path, timeline_owner owner);

#endif
