/* Takes a chart's text apart, in place. Its lines end in LF. For one thread at a time. */
#ifndef EAR_TOOLS_IMPORT_SCAN_H
#define EAR_TOOLS_IMPORT_SCAN_H

#include "import/chart/chart.h"

/* Cuts off the text up to the next separator. After the last piece `*rest` is NULL, and from then
 * on so is the result. scan_field also drops the white space around the piece. */
char *scan_piece(char **rest, char separator);
char *scan_field(char **rest, char separator);

/* The next run of characters that are not white space, or NULL. */
char *scan_word(char **rest);

/* The NAME of a line `[NAME]`, or NULL for any other line. */
char *scan_section(char *line);

bool scan_is(const char *text, const char *word_in_any_case);
uint32_t scan_count_lines(const char *from, const char *to);

/* A finite decimal number, with a point or a comma. `text` may be NULL. */
bool scan_number(const char *text, double *number);

/* Likewise, but with an error that names `what`. The second wants a whole number from 0. */
bool expect_number(rhythm_chart *chart, uint32_t line, const char *what, const char *text,
                   double *number);
bool expect_count(rhythm_chart *chart, uint32_t line, const char *what, const char *text,
                  uint32_t *count);

#endif
