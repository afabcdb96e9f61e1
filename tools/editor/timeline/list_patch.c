#include "editor/timeline/list_patch.h"

#include "editor/timeline/splices.h"

#include <string.h>

static bool in_flow(const outline_node *node) {
    return node->style == STYLE_FLOW;
}

/* A block of text would take in the line breaks after it. */
static size_t end_of(const splicer *patch, const outline_node *node) {
    size_t end = node->end;
    while (end > node->start && g_ascii_isspace(patch->text[end - 1])) {
        end--;
    }
    return end;
}

/* Not through an alias or a merge key, since it is to be changed where it stands. */
static const outline_node *own_value(const outline_node *map, const char *key) {
    int index = map ? outline_key_index(map, key) : -1;
    return index >= 0 ? outline_item(map, (guint)index + 1) : NULL;
}

static const list_entry *entry_at(const list_change *change, guint index) {
    return &g_array_index(change->entries, list_entry, index);
}

static char *entry_text(const list_change *change, const list_entry *entry) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < MAX_ENTRY_FIELDS; i++) {
        if (entry->values[i]) {
            g_string_append_printf(text, "%s%s: %s", i ? ", " : "{", change->names[i],
                                   entry->values[i]);
        }
    }
    return g_string_free(g_string_append_c(text, '}'), FALSE);
}

/* ---- One entry ---- */

static size_t after_value(const splicer *patch, const outline_node *map,
                          const outline_node *value) {
    return in_flow(map) ? end_of(patch, value) : line_end_at(patch, end_of(patch, value));
}

static void change_old_fields(splicer *patch, const list_change *change, const list_entry *entry,
                              const outline_node *map) {
    bool has_kept = false;
    for (guint i = 0; i < map->items->len; i += 2) {
        const outline_node *key = outline_item(map, i);
        const outline_node *value = outline_item(map, i + 1);
        size_t field = 0;
        while (field < MAX_ENTRY_FIELDS && g_strcmp0(change->names[field], key->value) != 0) {
            field++;
        }
        if (field == MAX_ENTRY_FIELDS || !entry->has_changed[field]) {
            has_kept = true;
        } else if (entry->values[field]) {
            splicer_put(patch, value->start, end_of(patch, value), "%s%s",
                        patch->text[value->start - 1] == ':' ? " " : "", entry->values[field]);
            has_kept = true;
        } else if (has_kept) {
            splicer_put(patch, after_value(patch, map, outline_item(map, i - 1)),
                        after_value(patch, map, value), "%s", "");
        } else if (i + 2 < map->items->len) {
            splicer_put(patch, key->start, outline_item(map, i + 2)->start, "%s", "");
        }
    }
}

static void add_new_fields(splicer *patch, const list_change *change, const list_entry *entry,
                           const outline_node *map) {
    const outline_node *before = own_value(map, change->names[0]);
    for (size_t i = 1; i < MAX_ENTRY_FIELDS && change->names[i]; i++) {
        const outline_node *value = own_value(map, change->names[i]);
        size_t at = after_value(patch, map, before);
        if (value && entry->values[i]) {
            before = value;
        } else if (entry->has_changed[i] && entry->values[i]) {
            splicer_put(patch, at, at, "%s%*s%s: %s", in_flow(map) ? "," : "\n",
                        in_flow(map) ? 1 : (int)outline_item(map, 0)->column - 1, "",
                        change->names[i], entry->values[i]);
        }
    }
}

static void change_entry(splicer *patch, const list_change *change, const list_entry *entry,
                         const outline_node *item) {
    if (!memchr(entry->has_changed, true, sizeof entry->has_changed)) {
        return;
    }
    if (own_value(item, change->names[0]) && !own_value(item, "<<")) {
        change_old_fields(patch, change, entry, item);
        add_new_fields(patch, change, entry, item);
    } else {
        g_autofree char *text = entry_text(change, entry);
        splicer_put(patch, item->start, end_of(patch, item), "%s", text);
    }
}

/* ---- A list that has entries ---- */

static size_t dash_of(const splicer *patch, const outline_node *item) {
    size_t at = item->start;
    while (at > 0 && patch->text[--at] != '-') {
    }
    return at;
}

static size_t indent_of(const splicer *patch, size_t offset) {
    return strspn(patch->text + line_start_at(patch, offset), " ");
}

/* Past the comma that follows an item in brackets, if one does. */
static size_t after_comma(const splicer *patch, const outline_node *item) {
    size_t next = end_of(patch, item) + strspn(patch->text + end_of(patch, item), " \t\r\n");
    return patch->text[next] == ',' ? next + 1 : end_of(patch, item);
}

static void remove_item(splicer *patch, const outline_node *list, const outline_node *item) {
    size_t start = in_flow(list) ? item->start : dash_of(patch, item);
    size_t end = in_flow(list) ? after_comma(patch, item) : end_of(patch, item);
    end += strspn(patch->text + end, " \t");
    if (line_start_at(patch, start) + indent_of(patch, start) == start &&
        strchr("#\r\n", patch->text[end])) {
        start = line_start_at(patch, start);
        end = next_line_at(patch, end);
    }
    splicer_put(patch, start, end, "%s", "");
}

/* It follows the entry before it, so that a comment stays with the entry that it stands above. */
static void insert_item(splicer *patch, const outline_node *list, const outline_node *previous,
                        const char *text) {
    const outline_node *first = outline_item(list, 0);
    if (in_flow(list)) {
        size_t at = previous ? end_of(patch, previous) : list->start + 1;
        splicer_put(patch, at, at, "%s\n%*s%s%s", previous ? "," : "",
                    (int)MAX(indent_of(patch, first->start), 2), "", text, previous ? "" : ",");
        return;
    }
    size_t dash = dash_of(patch, first);
    size_t at = previous ? line_end_at(patch, end_of(patch, previous)) : line_start_at(patch, dash);
    splicer_put(patch, at, at, "%s%*s- %s%s", previous ? "\n" : "", (int)indent_of(patch, dash), "",
                text, previous ? "" : "\n");
}

static void patch_items(splicer *patch, const list_change *change, const outline_node *list) {
    const outline_node *previous = NULL;
    guint next = 0;
    for (guint i = 0; i < change->entries->len; i++) {
        const list_entry *entry = entry_at(change, i);
        if (entry->origin == NEW_ENTRY) {
            g_autofree char *text = entry_text(change, entry);
            insert_item(patch, list, previous, text);
            continue;
        }
        for (; next < (guint)entry->origin; next++) {
            remove_item(patch, list, outline_item(list, next));
        }
        previous = outline_item(list, next++);
        change_entry(patch, change, entry, previous);
    }
    for (; next < list->items->len; next++) {
        remove_item(patch, list, outline_item(list, next));
    }
}

/* ---- A list that is written afresh ---- */

static char *list_text(const list_change *change, const outline_node *root) {
    bool is_flow = root && in_flow(root);
    int indent = root && !is_flow ? (int)root->column + 1 : 2;
    GString *text = g_string_new(is_flow ? " [" : "");
    for (guint i = 0; i < change->entries->len; i++) {
        g_autofree char *entry = entry_text(change, entry_at(change, i));
        g_string_append_printf(text, "%s\n%*s%s%s", is_flow && i > 0 ? "," : "", indent, "",
                               is_flow ? "" : "- ", entry);
    }
    return g_string_free(g_string_append(text, is_flow ? "]" : ""), FALSE);
}

static void replace_list(splicer *patch, const outline_node *root, const outline_node *old,
                         const char *items) {
    size_t start = old->start;
    while (end_of(patch, old) > old->start && g_ascii_isspace(patch->text[start - 1]) &&
           line_start_at(patch, start) < start) {
        start--;
    }
    size_t at = after_value(patch, root, old);
    splicer_put(patch, start, end_of(patch, old), "%s", "");
    splicer_put(patch, at, at, "%s", items);
}

/* The cues go last, and anything else first, where it is not lost below them. */
static void add_list(splicer *patch, const outline_node *root, const char *key, const char *items) {
    size_t length = strlen(patch->text);
    if (!root) {
        bool is_mid_line = line_start_at(patch, length) < length;
        splicer_put(patch, length, length, "%s%s:%s\n", is_mid_line ? "\n" : "", key, items);
    } else if (in_flow(root)) {
        splicer_put(patch, root->start + 1, root->start + 1, "%s:%s, ", key, items);
    } else if (g_str_equal(key, "cues")) {
        size_t at = line_end_at(patch, end_of(patch, root));
        splicer_put(patch, at, at, "\n%*s%s:%s", (int)root->column - 1, "", key, items);
    } else {
        splicer_put(patch, root->start, root->start, "%s:%s\n%*s", key, items,
                    (int)root->column - 1, "");
    }
}

char *list_patch(const char *text, const outline_node *root, const list_change *change) {
    splicer patch = splicer_begin(text);
    const outline_node *list = own_value(root, change->key);
    if (list && list->kind == OUTLINE_LIST && list->items->len > 0) {
        patch_items(&patch, change, list);
    } else if (change->entries->len > 0) {
        g_autofree char *items = list_text(change, root);
        if (list) {
            replace_list(&patch, root, list, items);
        } else {
            add_list(&patch, root, change->key, items);
        }
    }
    return splicer_finish(&patch);
}
