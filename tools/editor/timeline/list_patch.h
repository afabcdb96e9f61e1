/* Rewrites a list of maps in a YAML text, and no byte that need not change. Any thread. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_LIST_PATCH_H
#define EAR_TOOLS_EDITOR_TIMELINE_LIST_PATCH_H

#include "editor/outline.h"

#define MAX_ENTRY_FIELDS 4
#define NEW_ENTRY (-1)

typedef struct list_entry {
    int origin;                           /* its place in the old list, or NEW_ENTRY */
    const char *values[MAX_ENTRY_FIELDS]; /* as YAML on one line; NULL for a field it lacks */
    bool has_changed[MAX_ENTRY_FIELDS];
} list_entry;

typedef struct list_change {
    const char *key;                     /* of the list, at the top of the file */
    const char *names[MAX_ENTRY_FIELDS]; /* every entry has the first */
    const GArray *entries; /* list_entry: all that are to remain, the old ones in their old order */
} list_change;

/* `root` is that of `text`, or NULL. The caller frees the result. */
char *list_patch(const char *text, const outline_node *root, const list_change *change);

#endif
