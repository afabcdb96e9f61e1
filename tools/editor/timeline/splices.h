/* Changes to a text, collected by their places in the original. For one thread at a time. */
#ifndef EAR_TOOLS_EDITOR_TIMELINE_SPLICES_H
#define EAR_TOOLS_EDITOR_TIMELINE_SPLICES_H

#include <glib.h>
#include <stdbool.h>

typedef struct splicer {
    const char *text;
    const char *line_end; /* as the text has them */
    GArray *splices;
} splicer;

splicer splicer_begin(const char *text);

/* Ends it, and gives the new text, which the caller frees. */
char *splicer_finish(splicer *patch);

/* Each \n of what is put in becomes the text's own line end. Insertions at one place keep their
 * order. */
void splicer_put(splicer *patch, size_t start, size_t end, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

size_t line_start_at(const splicer *patch, size_t offset);
size_t line_end_at(const splicer *patch, size_t offset); /* before its line break */
size_t next_line_at(const splicer *patch, size_t offset);

#endif
