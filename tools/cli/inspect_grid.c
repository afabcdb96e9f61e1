#include "cli/inspect_grid.h"

#include <stdbool.h>
#include <string.h>

#define GAP 2

struct text_grid {
    const char *sides;
    size_t columns;
    size_t *widths;
    GPtrArray *cells;
};

text_grid *grid_new(const char *sides) {
    text_grid *grid = g_new(text_grid, 1);
    *grid = (text_grid){
        .sides = sides,
        .columns = strlen(sides),
        .widths = g_new0(size_t, strlen(sides)),
        .cells = g_ptr_array_new_with_free_func(g_free),
    };
    return grid;
}

void grid_free(text_grid *grid) {
    if (grid) {
        g_ptr_array_unref(grid->cells);
        g_free(grid->widths);
        g_free(grid);
    }
}

static size_t width_of(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(letter)) {
            width += g_unichar_iswide(letter) ? 2 : 1;
        }
    }
    return width;
}

static char *printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        g_string_append_unichar(shown, g_unichar_iscntrl(letter) ? 0xFFFD : letter);
    }
    return g_string_free(shown, FALSE);
}

void grid_add(text_grid *grid, const char *text) {
    char *cell = printable(text);
    size_t *widest = &grid->widths[grid->cells->len % grid->columns];
    size_t width = width_of(cell);
    *widest = MAX(*widest, width);
    g_ptr_array_add(grid->cells, cell);
}

void grid_add_format(text_grid *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    grid_add(grid, text);
}

/* Spaces are owed until text follows them, so that no line ends in any. */
static void print_row(const text_grid *grid, char *const *cells, GString *to) {
    size_t owed = 0;
    for (size_t column = 0; column < grid->columns; column++) {
        size_t padding = grid->widths[column] - width_of(cells[column]);
        bool to_right = grid->sides[column] == 'r';
        owed += to_right ? padding : 0;
        if (*cells[column]) {
            g_string_append_printf(to, "%*s%s", (int)owed, "", cells[column]);
            owed = 0;
        }
        owed += GAP + (to_right ? 0 : padding);
    }
    g_string_append_c(to, '\n');
}

void grid_print(const text_grid *grid, GString *to) {
    g_string_append_c(to, '\n');
    for (size_t first = 0; first + grid->columns <= grid->cells->len; first += grid->columns) {
        print_row(grid, (char *const *)grid->cells->pdata + first, to);
    }
}
