/* Turns a path into nodes: a switch for each `{name}`, and under those the files. */
#ifndef EAR_TOOLS_PATHS_H
#define EAR_TOOLS_PATHS_H

#include "project/nodes.h"

typedef struct path_use {
    model_kind kind; /* of the container that holds each case's files; MODEL_FILE for none */
    bool is_item;    /* of a list, where one `*` is the event's own if its name has one */
    const model_file_options *file;
    const node_fields *fields; /* of the map that holds the path; NULL for none */
} path_use;

/* Never NULL: a faulty path is a silence. */
model_node *read_path_nodes(event_reading *reading, const doc_value *path, path_use use);

/* Whether each file, or each container of files, loops, rather than the switches above them. */
bool path_loops_inside(const node_fields *fields);

#endif
