/* Users' text files: UTF-8, or UTF-16 with a byte-order mark. */
#ifndef EAR_TOOLS_TEXT_FILE_H
#define EAR_TOOLS_TEXT_FILE_H

#include "common/diagnostics.h"

/* The file as valid UTF-8 without a mark, its line ends as they were. The caller frees it. On
 * failure it is NULL, and the cause is an error at its place in the file. */
char *text_file_read(const char *path, diagnostics *list);

/* The place that follows the first `length` bytes of `text`, which are valid UTF-8. */
text_place text_place_after(const char *path, const char *text, size_t length);

#endif
