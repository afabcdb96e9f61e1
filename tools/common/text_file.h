/* Users' text files: UTF-8, or UTF-16 with a byte-order mark. */
#ifndef EAR_TOOLS_TEXT_FILE_H
#define EAR_TOOLS_TEXT_FILE_H

#include "common/diagnostics.h"

/* The file as valid UTF-8 without a mark, its line ends as they were. The caller frees it. On
 * failure it is NULL, and the cause is an error at its place in the file. */
char *text_file_read(const char *path, diagnostics *list);

#endif
