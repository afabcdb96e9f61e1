#include "import/angelica/sound_table.h"

#include "common/order.h"
#include "import/angelica/game_text.h"
#include "import/shared/path_text.h"

#include <string.h>

#define MAX_ID (UINT32_MAX - 1)

/* An id, bare or quoted, then a quoted path or a bare one, then perhaps a comment. A spreadsheet
 * may have put ".0" after the id, and a comma or a semicolon between the cells. */
#define ROW_PATTERN                                                                                \
    "^\"?([0-9]+)(?:\\.0)?\"?(?:\\h*[,;](?![0-9]{3}\\h)\\h*|\\h+|(?=\")|$)"                        \
    "(?|\"([^\"]*)\"|((?:(?!//)[^\"\\t])*))[\\h,;]*+(?://.*)?$"

int compare_ids(const void *left, const void *right, void *unused) {
    (void)unused;
    guint a = GPOINTER_TO_UINT(left);
    guint b = GPOINTER_TO_UINT(right);
    return ORDER_OF(a, b);
}

const table_row *sound_table_find(sound_table *table, uint32_t id) {
    return g_tree_lookup(table, GUINT_TO_POINTER(id));
}

static const char *path_from_sfx_root(game_files *game, const char *written) {
    g_autofree char *tidy = path_within_root(written);
    g_autofree char *path = tidy && *tidy ? g_steal_pointer(&tidy) : path_with_slashes(written);
    return game_keep_text(game, path + (g_ascii_strncasecmp(path, "sfx/", 4) == 0 ? 4 : 0));
}

static void add_row(game_files *game, sound_table *table, table_row row) {
    const table_row *earlier = sound_table_find(table, row.id);
    if (earlier) {
        problem_add(game->problems, PROBLEM_DUPLICATE, row.place,
                    "id %u is on line %u too; this row wins", row.id, earlier->place.line);
    }
    g_tree_replace(table, GUINT_TO_POINTER(row.id), g_memdup2(&row, sizeof row));
}

static void read_row(game_files *game, sound_table *table, const GRegex *form, const char *line,
                     text_place place) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, line, 0, &match)) {
        g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), 80));
        problem_add(game->problems, PROBLEM_MALFORMED, place,
                    "expected an id, a tab or spaces, and a path, not '%s'", start);
        return;
    }
    g_autofree char *digits = g_match_info_fetch(match, 1);
    g_autofree char *path = g_match_info_fetch(match, 2);
    guint64 id = 0;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, MAX_ID, &id, NULL)) {
        problem_add(game->problems, PROBLEM_MALFORMED, place, "the id %.40s is above %u", digits,
                    MAX_ID);
        return;
    }
    for (char *end = path + strlen(path); end > path && strchr(",; ", end[-1]); end--) {
        end[-1] = '\0';
    }
    g_strstrip(path);
    add_row(game, table, (table_row){(uint32_t)id, place, path_from_sfx_root(game, path), NULL});
}

sound_table *sound_table_read(game_files *game, const tree_file *file) {
    sound_table *table = g_tree_new_full(compare_ids, NULL, NULL, g_free);
    g_autofree char *text = file ? game_read_text(game, file, (text_place){0}) : NULL;
    if (!text) {
        return table;
    }
    g_autoptr(GRegex) form = g_regex_new(ROW_PATTERN, 0, 0, NULL);
    line_reader lines = {text, {file->location, 0, 0}};
    for (const char *line = NULL; (line = next_line(&lines));) {
        if (line[strspn(line, ",;")] && !g_str_has_prefix(line, "//")) {
            read_row(game, table, form, line, lines.place);
        }
    }
    if (g_tree_nnodes(table) == 0) {
        problem_add(game->problems, PROBLEM_MALFORMED, (text_place){file->location, 0, 0},
                    "it has no rows");
    }
    for (GTreeNode *node = g_tree_node_first(table); node; node = g_tree_node_next(node)) {
        table_row *row = g_tree_node_value(node);
        row->audio = *row->path ? game_want_audio(game, row->path, row->place) : NULL;
    }
    return table;
}

char *table_row_address(const table_row *row) {
    const char *dot = strrchr(path_last_part(row->path), '.');
    return *row->path ? g_utf8_strdown(row->path, dot ? dot - row->path : -1) : NULL;
}
