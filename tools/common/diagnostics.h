/* Errors and warnings about users' files, collected so that all can be shown at once. */
#ifndef EAR_TOOLS_DIAGNOSTICS_H
#define EAR_TOOLS_DIAGNOSTICS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Lines and columns count from 1. Line 0 means the file as a whole. */
typedef struct text_place {
    const char *file;
    uint32_t line;
    uint32_t column;
} text_place;

/* For one thread at a time. It copies what it is given, and drops exact repeats. */
typedef struct diagnostics diagnostics;

diagnostics *diagnostics_new(void);
void diagnostics_free(diagnostics *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(diagnostics, diagnostics_free)

void diagnose_error(diagnostics *list, text_place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void diagnose_warning(diagnostics *list, text_place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* "unknown WHAT 'NAME'", with "; did you mean 'NEAREST'?" if one of `known` is near. */
void diagnose_unknown(diagnostics *list, text_place place, const char *what, const char *name,
                      const char *const *known, size_t known_count);

/* "WHAT 'NAME' is defined twice", with the place of the first. */
void diagnose_twice(diagnostics *list, const char *what, const char *name, text_place place,
                    text_place first);

/* The one of `known` that `name` may be a misspelling of, or NULL. */
const char *diagnostics_nearest(diagnostics *list, const char *name, const char *const *known,
                                size_t known_count);

size_t diagnostics_error_count(const diagnostics *list);
size_t diagnostics_warning_count(const diagnostics *list);

/* Whether errors are no longer listed, so that a reader may as well stop. */
bool diagnostics_are_full(const diagnostics *list);

/* Calls `visit` for each, in order of place. `message` is safe to print. */
typedef void (*diagnostic_visitor)(void *user, text_place place, bool is_error,
                                   const char *message);
void diagnostics_visit(const diagnostics *list, diagnostic_visitor visit, void *user);

/* One "FILE:LINE:COLUMN: error: ..." a line, in order of place. The caller frees it. */
char *diagnostics_text(const diagnostics *list);

#endif
