/* Imports a Wwise project into a project of Earshot's. */
#ifndef EAR_TOOLS_WWISE_H
#define EAR_TOOLS_WWISE_H

#include "common/diagnostics.h"

typedef struct wwise_options {
    const char *source; /* the folder of the .wproj, or that file */
    const char *project;
    const char *json; /* where the report goes, or NULL */
    bool force;       /* overwrite what the user has changed */
} wwise_options;

/* Any thread. What does not come in as it was is a warning in `list`. Returns a summary of a few
 * lines, which the caller frees, or NULL after an error. */
char *wwise_import(const wwise_options *options, diagnostics *list);

#endif
