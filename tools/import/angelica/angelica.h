/* Imports the sounds of a Perfect World client into a project. */
#ifndef EAR_TOOLS_ANGELICA_H
#define EAR_TOOLS_ANGELICA_H

#include "common/diagnostics.h"

/* All but `project` may be NULL. The others win over what `client` holds. */
typedef struct angelica_options {
    const char *project;
    const char *client;
    const char *table;
    const char *sfx;
    const char *gfx;
    const char *cpp;
    const char *const *stubs; /* up to a NULL */
    const GArray *ids;        /* uint32_t */
    const char *cs;
    const char *json;
    bool force; /* overwrite what the user has changed */
    bool prune; /* keep nothing of an earlier import */
} angelica_options;

/* Any thread. Problems with the game's files are warnings in `list`. Returns a summary of a few
 * lines, which the caller frees, or NULL after an error. */
char *angelica_import(const angelica_options *options, diagnostics *list);

#endif
