/* Decides what an import may replace and remove. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_GUARD_H
#define EAR_TOOLS_IMPORT_GUARD_H

#include "import/shared/destination.h"

#define TOP_FILE "earshot.yaml"

/* Its paths belong to the destination. */
typedef struct change_plan {
    GArray *moves;       /* file_move */
    GPtrArray *removals; /* paths in the project */
    manifest *result;
    size_t unchanged;
} change_plan;

/* Each file of the user's that stands in the way is an error in the destination's list. */
change_plan guard_plan_changes(const destination *project);
void change_plan_clear(change_plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(change_plan, change_plan_clear)

#endif
