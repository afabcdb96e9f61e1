/* One of Wwise's XML files, a work unit or the .wproj, as a tree of elements. Any thread. */
#ifndef EAR_TOOLS_WWISE_WORK_UNIT_H
#define EAR_TOOLS_WWISE_WORK_UNIT_H

#include "import/shared/problems.h"

#define MAX_WORK_UNIT_MB 200

typedef struct element {
    const char *tag;
    const char *name; /* these three are "" where there is none */
    const char *id;   /* in capitals */
    const char *text;
    const char **attributes; /* keys and values by turns, up to a NULL; or NULL */
    uint32_t line;
    const struct work_unit *unit;
    struct element *parent;
    struct element *first_child;
    struct element *next;
} element;

typedef struct work_unit {
    const char *path;     /* in the Wwise project */
    const char *location; /* for messages */
    element *root;
    struct arena *storage;
} work_unit;

/* Leaves out what belongs to a platform other than `platform`, unless that is NULL. It opens no
 * file and expands no entity. The caller frees the result, which is NULL after a problem. */
work_unit *work_unit_parse(const void *bytes, size_t length, const char *path, const char *location,
                           const char *platform, problem_list *problems);
void work_unit_free(work_unit *unit);

#endif
