/* What an import could not bring in as it was. None of it stops the import. */
#ifndef EAR_TOOLS_IMPORT_PROBLEMS_H
#define EAR_TOOLS_IMPORT_PROBLEMS_H

#include "common/diagnostics.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum problem_kind {
    PROBLEM_MISSING,
    PROBLEM_UNREADABLE,
    PROBLEM_OUTSIDE,
    PROBLEM_MALFORMED,
    PROBLEM_DUPLICATE,
    PROBLEM_ADJUSTED,
    PROBLEM_CYCLE,
    PROBLEM_LIMIT,
    PROBLEM_RECOVERED,
    PROBLEM_UNPATCHED,
    PROBLEM_UNSUPPORTED,
    PROBLEM_UNUSED,
    PROBLEM_KIND_COUNT,
} problem_kind;

/* For one thread at a time. It copies what it is given, and drops exact repeats. */
typedef struct problem_list problem_list;

problem_list *problems_new(void);
void problems_free(problem_list *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(problem_list, problems_free)

void problem_add(problem_list *list, problem_kind kind, text_place place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* A fault of `file`, which is one problem however many places name that file. A referrer whose
 * file is NULL is none. */
void problem_add_named(problem_list *list, problem_kind kind, const char *file, text_place referrer,
                       const char *message);

/* These give the problems as warnings, and as a new array of objects. */
void problems_to_warnings(const problem_list *list, diagnostics *to);
json_t *problems_to_json(const problem_list *list);

/* "No problems" or "3 problems: 2 missing, 1 cycle". The caller frees it. */
char *problems_summary(const problem_list *list);

#endif
