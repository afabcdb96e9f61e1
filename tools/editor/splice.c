#include "editor/splice.h"

#include <string.h>

#define BLANKS " \t"
#define BREAKS "\r\n"

static void replace_bytes(GString *text, size_t start, size_t end, const char *with) {
    g_string_insert(g_string_erase(text, (gssize)start, (gssize)(end - start)), (gssize)start,
                    with);
}

static size_t line_start(const GString *text, size_t at) {
    while (at > 0 && !strchr(BREAKS, text->str[at - 1])) {
        at--;
    }
    return at;
}

static size_t line_end(const GString *text, size_t at) {
    return at + strcspn(text->str + at, BREAKS);
}

/* The one that ends this line, or for a last line that has none, the file's first. */
static const char *line_break(const GString *text, size_t at) {
    const char *end = text->str + line_end(text, at);
    end = *end ? end : text->str + line_end(text, 0);
    if (end[0] == '\r') {
        return end[1] == '\n' ? "\r\n" : "\r";
    }
    return "\n";
}

static bool is_empty(const outline_node *node) {
    return node->start == node->end;
}

/* An empty value has no sure place of its own: it ends with the colon, or with a lone key. */
static size_t entry_end(const GString *text, const outline_node *map, guint key_index) {
    const outline_node *value = outline_item(map, key_index + 1);
    if (!is_empty(value)) {
        return value->end;
    }
    size_t key_end = outline_item(map, key_index)->end;
    size_t next = key_end + strspn(text->str + key_end, BLANKS);
    return text->str[next] == ':' ? next + 1 : key_end;
}

void splice_replace(GString *text, const outline_node *node, const char *yaml) {
    guint index = 0;
    if (is_empty(node) && node->parent->kind == OUTLINE_MAP &&
        g_ptr_array_find(node->parent->items, node, &index)) {
        size_t end = entry_end(text, node->parent, index - 1);
        g_autofree char *with = g_strconcat(text->str[end - 1] == ':' ? " " : ": ", yaml, NULL);
        replace_bytes(text, end, end, with);
    } else {
        replace_bytes(text, node->start, node->end, yaml);
    }
}

static void add_in_flow(GString *text, const outline_node *map, const char *entry) {
    if (map->items->len == 0) {
        replace_bytes(text, map->end - 1, map->end - 1, entry);
        return;
    }
    bool has_braces = map->start != outline_item(map, 0)->start; /* [file: a.wav] has none */
    size_t end = entry_end(text, map, map->items->len - 2);
    g_autofree char *with =
        g_strconcat(text->str[end - 1] == ':' ? " , " : ", ", entry, has_braces ? "" : "}", NULL);
    replace_bytes(text, end, end, with);
    if (!has_braces) {
        replace_bytes(text, map->start, map->start, "{");
    }
}

/* People write a node's plain values together, apart from its list of children. */
static guint last_plain_entry(const outline_node *map) {
    for (guint i = map->items->len; i > 0; i -= 2) {
        if (outline_item(map, i - 1)->style != STYLE_BLOCK) {
            return i - 2;
        }
    }
    return map->items->len - 2;
}

static void add_in_block(GString *text, const outline_node *map, const char *entry) {
    size_t end = entry_end(text, map, last_plain_entry(map));
    g_autofree char *indent = g_strnfill(outline_item(map, 0)->column - 1, ' ');
    const char *line_ending = line_break(text, end);
    bool has_ended_line = line_start(text, end) == end; /* as a scalar after | does */
    g_autofree char *with = has_ended_line ? g_strconcat(indent, entry, line_ending, NULL)
                                           : g_strconcat(line_ending, indent, entry, NULL);
    size_t at = has_ended_line ? end : line_end(text, end);
    replace_bytes(text, at, at, with);
}

void splice_add(GString *text, const outline_node *map, const char *entry) {
    (map->style == STYLE_FLOW ? add_in_flow : add_in_block)(text, map, entry);
}

bool splice_spans_comment(const char *text, size_t start, size_t end) {
    for (size_t at = start + 1; at < end; at++) {
        if (text[at] == '#' && g_ascii_isspace(text[at - 1])) {
            return true;
        }
    }
    return false;
}

static bool erase(GString *text, size_t start, size_t end) {
    if (splice_spans_comment(text->str, start, end)) {
        return false;
    }
    replace_bytes(text, start, end, "");
    return true;
}

/* A comment after the entry keeps the line. */
static bool remove_line(GString *text, size_t start, size_t end) {
    size_t rest = end + strspn(text->str + end, BLANKS);
    size_t line = line_start(text, start);
    if (text->str[rest] == '#' || line == 0) {
        return erase(text, start, rest);
    }
    size_t break_bytes = line > 1 && g_str_has_prefix(text->str + line - 2, "\r\n") ? 2 : 1;
    return erase(text, line - break_bytes, rest);
}

bool splice_remove(GString *text, const outline_node *map, guint key_index) {
    size_t start = outline_item(map, key_index)->start;
    size_t end = entry_end(text, map, key_index);
    size_t line = line_start(text, start);
    if (map->style == STYLE_BLOCK && line + strspn(text->str + line, BLANKS) == start) {
        return remove_line(text, start, end);
    }
    if (key_index > 0) {
        return erase(text, entry_end(text, map, key_index - 2), end);
    }
    if (map->items->len > 2) {
        return erase(text, start, outline_item(map, 2)->start);
    }
    size_t next = end + strspn(text->str + end, BLANKS);
    return erase(text, start, text->str[next] == ',' ? next + 1 : end);
}
