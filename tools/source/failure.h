/* Why a file cannot be cooked. Messages leave out the file's name, which the caller adds. */
#ifndef EAR_TOOLS_SOURCE_FAILURE_H
#define EAR_TOOLS_SOURCE_FAILURE_H

#include <glib.h>
#include <stdbool.h>

#define SOURCE_ERROR g_quark_from_static_string("earshot-source")

typedef enum source_error {
    SOURCE_ERROR_FILE,    /* the audio file is at fault */
    SOURCE_ERROR_STORAGE, /* what was cooked could not be kept, and may fit elsewhere */
} source_error;

/* These set `error`, and are false. */
#define source_fail(error, ...)                                                                    \
    (g_set_error((error), SOURCE_ERROR, SOURCE_ERROR_FILE, __VA_ARGS__), false)
#define source_fail_damaged(error, ...) source_fail((error), "the file is damaged: " __VA_ARGS__)
#define source_fail_truncated(error, ...)                                                          \
    source_fail((error), "the file is truncated: " __VA_ARGS__)

#endif
