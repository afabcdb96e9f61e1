/* An output that appears whole or not at all: it is written beside its path, then renamed. */
#ifndef EAR_TOOLS_OUTPUT_FILE_H
#define EAR_TOOLS_OUTPUT_FILE_H

#include "common/diagnostics.h"

#include <stdio.h>

typedef struct output_file output_file;

/* NULL, with an error, if it cannot be made. Missing folders are created. */
output_file *output_file_open(const char *path, diagnostics *list);

/* Write errors need no checking: output_file_commit finds them. */
FILE *output_file_stream(output_file *file);

/* Finishes all of the files, and puts them in place only if every one is whole. */
bool output_file_commit(output_file *const *files, size_t count, diagnostics *list);

/* Discards the file unless it was committed. NULL is ignored. */
void output_file_free(output_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(output_file, output_file_free)

#endif
