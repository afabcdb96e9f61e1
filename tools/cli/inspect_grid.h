/* Text in columns that line up on a terminal, wide characters included. For one thread at a time.
 */
#ifndef EAR_TOOLS_INSPECT_GRID_H
#define EAR_TOOLS_INSPECT_GRID_H

#include <glib.h>

typedef struct text_grid text_grid;

/* `sides` has a letter for each column: `l` to align it left, or `r`. It must outlive the grid. */
text_grid *grid_new(const char *sides);
void grid_free(text_grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(text_grid, grid_free)

/* These fill the rows from left to right. What a terminal would act on becomes U+FFFD. */
void grid_add(text_grid *grid, const char *text);
void grid_add_format(text_grid *grid, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends a blank line, then the rows. */
void grid_print(const text_grid *grid, GString *to);

#endif
