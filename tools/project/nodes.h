/* Reads the tree of one event. */
#ifndef EAR_TOOLS_NODES_H
#define EAR_TOOLS_NODES_H

#include "project/schema.h"
#include "project/search.h"

/* An event whose name holds `*` is read once as a survey, which only collects these paths, and then
 * once for each text that their first `*` matched. */
typedef struct star_paths {
    GPtrArray *own;  /* path_search *: of single files, and of containers with a second `*` */
    GPtrArray *lone; /* of containers, with one `*`. They count only if `own` is empty */
} star_paths;

typedef struct known_event {
    model_event *model;
    const star_paths *stars; /* NULL unless a name with `*` made it */
    const char *star;        /* what the `*` stands for, folded */
    GPtrArray *acts;         /* model_node *: its own of MODEL_DO; NULL for none */
    uint32_t level_count;    /* these three count `event:` once the limits are checked */
    size_t node_count;
    bool is_empty;
} known_event;

typedef struct event_reading {
    project_reader *reader;
    definition *name;
    known_event *event;
    star_paths *survey;       /* NULL unless this is one */
    const doc_value *missing; /* a path that has no file for this event's `*` */
    bool *lacks;              /* for each language: whether it falls back somewhere */
    const uint32_t *language; /* of the case of a `switch: language` that is being read, or NULL */
    size_t skipped_count;     /* aliases of nodes whose errors are out already */
    uint32_t needs_depth;     /* how many `needs` hold the node that is being read */
    bool refused;             /* it is past a limit, and so is read no further */
} event_reading;

/* What a node takes from the one that holds it. */
typedef struct node_context {
    const model_file_options *file;
    uint32_t level;
    unsigned scopes;
} node_context;

/* Never NULL: a faulty node is a silence. `fields` receives all that the node's map says. */
model_node *read_node(event_reading *reading, const doc_value *value, node_context context,
                      node_fields *fields);

/* nodes.c and paths.c build with these. */
model_node *new_node(event_reading *reading, model_kind kind, text_place place);
model_node *faulty_node(event_reading *reading, text_place place);
model_node *new_switch(event_reading *reading, const model_switch *subject, text_place place);
void add_child(model_node *parent, const model_node *child, uint32_t value);

/* Whether the event may have a node at this level. The top is level 1. */
bool reach_level(event_reading *reading, uint32_t level, text_place place);

static inline model_child *child_at(const model_node *parent, guint index) {
    return &g_array_index(parent->children, model_child, index);
}

#endif
