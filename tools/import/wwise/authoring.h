/* A Wwise project as it is on disk: its work units joined into one hierarchy, and its originals.
 * For one thread at a time. */
#ifndef EAR_TOOLS_WWISE_AUTHORING_H
#define EAR_TOOLS_WWISE_AUTHORING_H

#include "import/shared/file_tree.h"
#include "import/wwise/elements.h"

typedef struct authoring {
    const element *settings; /* the .wproj's Project, or NULL if that is damaged */
    const char *platform;
    GPtrArray *units;     /* work_unit, the .wproj first */
    GPtrArray *objects;   /* element, in the order of the files */
    GHashTable *by_id;    /* element */
    file_tree *originals; /* by their paths below Originals */
    /* Schemas differ on whether a randomizer is on by default, and defaults are left out. */
    bool spells_out_randomizers;
} authoring;

/* `path` is the folder of the .wproj, or that file. NULL after an error in `list`. A work unit that
 * cannot be read is only a problem. */
authoring *authoring_read(const char *path, problem_list *problems, diagnostics *list);
void authoring_free(authoring *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring, authoring_free)

/* The included objects with one of these tags, which end in NULL. The caller frees the list. */
GPtrArray *authoring_objects(const authoring *project, const char *const *tags);

/* A problem at the item's line, led by its path in Wwise. */
void problem_about(problem_list *problems, problem_kind kind, const element *item,
                   const char *format, ...) G_GNUC_PRINTF(4, 5);

#endif
