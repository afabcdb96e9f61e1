/* Sets one value in YAML text, and leaves every other byte as it was. Any thread. */
#ifndef EAR_TOOLS_EDITOR_PATCH_H
#define EAR_TOOLS_EDITOR_PATCH_H

#include "editor/outline.h"

/* The way from a map, or from a node that is only a path, down to a value. */
typedef struct patch_target {
    const outline *tree;
    const outline_node *from;
    const char *const *keys; /* one or more, up to a NULL. Those that are missing are added */
} patch_target;

/* The value in effect, or NULL if none is written. */
const outline_node *patch_find(patch_target target);

/* Why the value cannot be set, or NULL if it can. The caller frees it. */
char *patch_obstacle(patch_target target);

/* The new text, which the caller frees. `value` is a scalar or "[LOW, HIGH]", or "" to take the key
 * out. NULL, with an EDITOR_ERROR that gives the reason, if it cannot be done. */
char *patch_apply(patch_target target, const char *value, GError **error);

#endif
