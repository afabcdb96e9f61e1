/* Finds the files that a path stands for. */
#ifndef EAR_TOOLS_SEARCH_H
#define EAR_TOOLS_SEARCH_H

#include "project/pattern.h"

typedef struct found_file {
    const char *path; /* as on disk; belongs to the model */
    const char *star; /* what the first `*` matched, or NULL */
    uint32_t values[MAX_PATH_SWITCHES];
} found_file;

typedef struct path_search {
    const doc_value *path;
    path_pattern pattern;
    GPtrArray *files; /* found_file *: by their values from left to right, then in natural order */

    /* The deepest segment that matched nothing, and where. */
    const path_token *missed;
    const folder_listing *missed_in;
    bool met_folder; /* the last segment matched one */

    GHashTable *by_star; /* see search_with_star */
    guint warning_count;
} path_search;

extern const char *const YAML_EXTENSIONS[];

/* A wildcard in the place of the extension matches only `extensions`, a list that ends in NULL. The
 * result is NULL if the path is faulty. Finding nothing is no fault. */
path_search *search_path(project_reader *reader, const doc_value *path,
                         const char *const *extensions);

/* Counts one use of a pattern's files, before anything is made of them. False once the project is
 * too large. */
bool search_spend(project_reader *reader, const path_search *search);

/* The files whose first `*` matched this text, folded. NULL for none. */
const GPtrArray *search_with_star(project_reader *reader, path_search *search, const char *folded);

/* Says that nothing was found, and what may have been meant. */
const char *search_explain(project_reader *reader, const path_search *search);

#endif
