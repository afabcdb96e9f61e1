/* An event's nodes as the rows of a tree, each with its place in the bank. Any thread. */
#ifndef EAR_TOOLS_EDITOR_EVENT_TREE_H
#define EAR_TOOLS_EDITOR_EVENT_TREE_H

#include "editor/edition.h"

#define EVENT_TREE_MAX_ROWS 2000

typedef struct tree_row {
    char *id; /* the way to it, as in "0.2.1", which a change of a value leaves alone */
    uint32_t depth;
    const model_node *node;
    const model_node *parent; /* NULL for the root of `owner` */
    const model_event *owner; /* the event in which it is written, which `event:` changes */
    const char *role;         /* the value that it is the case for, "via", or NULL */
    uint32_t bank_node;       /* as `start` notices give it; EAR_NONE within a `via` */
} tree_row;

/* tree_row, each before its children, and no more than the limit. The caller frees the array, which
 * points into the edition. */
GArray *event_tree_rows(const project_edition *edition, const model_event *event);

#endif
