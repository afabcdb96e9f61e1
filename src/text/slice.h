/* Pieces of text, and messages about them. Nothing here allocates, reads the C locale or minds
 * which thread calls it. */
#ifndef EAR_TEXT_SLICE_H
#define EAR_TEXT_SLICE_H

#include "base/compiler.h"

#include <earshot/types.h>

/* Text that need not end in NUL. */
typedef struct ear_slice {
    const char *start;
    size_t length;
} ear_slice;

typedef struct ear_message {
    char text[256];
} ear_message;

ear_slice ear_slice_of(const char *text);

/* What follows the first `count` bytes, which the text must have. */
ear_slice ear_slice_after(ear_slice text, size_t count);

/* Without the blanks at either end. */
ear_slice ear_slice_trim(ear_slice text);

/* The bytes of the blank that begins the text, or 0. A no-break space is a blank. */
size_t ear_blank_length(ear_slice text);

/* These two ignore the case of ASCII letters. */
bool ear_slice_is(ear_slice text, const char *word);
bool ear_slice_starts_with(ear_slice text, const char *word);

/* How many bytes a message should quote. It never splits a character. */
int ear_quoted_length(ear_slice text);

/* The arguments for a "%.*s". */
#define EAR_QUOTE(slice) ear_quoted_length(slice), (slice).start

/* Writes the message, cut to fit, and returns false for the caller to pass on. */
bool ear_fail(ear_message *why, const char *format, ...) EAR_PRINTF(2, 3);

#endif
