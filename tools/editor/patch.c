#include "editor/patch.h"

#include "editor/request.h"
#include "editor/scalar.h"
#include "editor/splice.h"

#define IN_THE_FILE " Change it in the file."

/* As far as the text itself goes along a target's keys. */
typedef struct reach {
    const outline_node *node;
    const char *const *missing; /* none if `node` is the value */
} reach;

static reach follow(patch_target target) {
    reach found = {target.from, target.keys};
    for (int index = 0;
         *found.missing && (index = outline_key_index(found.node, *found.missing)) >= 0;) {
        found = (reach){outline_item(found.node, (guint)index + 1), found.missing + 1};
    }
    return found;
}

const outline_node *patch_find(patch_target target) {
    const outline_node *node = target.from;
    for (const char *const *key = target.keys; *key; key++) {
        node = outline_find(node, *key);
    }
    return node;
}

static char *shared_through(const outline_node *anchored) {
    return g_strdup_printf("It is shared through &%s, on line %u." IN_THE_FILE, anchored->anchor,
                           anchored->line);
}

static char *obstacle_in_value(const outline_node *value) {
    if (value->target || value->is_aliased) {
        return shared_through(value->target ? value->target : value);
    }
    if (value->kind == OUTLINE_MAP) {
        return g_strdup("It is a curve or a map, not a plain value." IN_THE_FILE);
    }
    if (value->anchor || value->has_tag ||
        (value->kind == OUTLINE_SCALAR && value->style == STYLE_BLOCK)) {
        return g_strdup("It has an anchor or a tag, or is a block of text." IN_THE_FILE);
    }
    char *obstacle = NULL;
    for (guint i = 0; i < value->items->len && !obstacle; i++) {
        obstacle = obstacle_in_value(outline_item(value, i));
    }
    return obstacle;
}

char *patch_obstacle(patch_target target) {
    reach found = follow(target);
    const outline_node *outer = found.node;
    while (!outer->is_aliased && outer->parent) {
        outer = outer->parent;
    }
    if (outer->is_aliased) {
        return shared_through(outer);
    }
    if (!*found.missing || found.node->kind != OUTLINE_MAP) {
        return obstacle_in_value(found.node);
    }
    /* A map's own key overrides one that it merges, which is right only for a plain value. */
    const outline_node *merged = outline_find(found.node, *found.missing);
    bool would_hide = merged && (found.missing[1] || merged->kind == OUTLINE_MAP);
    return would_hide ? g_strdup("It is a map that comes through <<." IN_THE_FILE) : NULL;
}

/* Such as "master: {volume: -3dB}". */
static char *spell_entry(const char *const *keys, const char *value) {
    g_autofree char *key = scalar_spell(keys[0], STYLE_PLAIN);
    g_autofree char *rest =
        keys[1] ? spell_entry(keys + 1, value) : scalar_spell_value(value, STYLE_PLAIN);
    return g_strdup_printf(keys[1] ? "%s: {%s}" : "%s: %s", key, rest);
}

static void add(GString *text, reach found, const char *value) {
    const outline_node *node = found.node;
    g_autofree char *entry = spell_entry(found.missing, value);
    if (node->kind == OUTLINE_MAP) {
        splice_add(text, node, entry);
        return;
    }
    g_autofree char *path = node->style == STYLE_PLAIN
                                ? scalar_spell(node->value, STYLE_PLAIN)
                                : g_strndup(text->str + node->start, node->end - node->start);
    g_autofree char *map = outline_is_blank(node) ? g_strdup_printf("{%s}", entry)
                                                  : g_strdup_printf("{file: %s, %s}", path, entry);
    splice_replace(text, node, map);
}

/* What means the same already keeps its spelling. */
static bool change(GString *text, const outline_node *node, const char *value) {
    g_auto(GStrv) ends = scalar_split_range(value);
    if (ends && node->items->len == 2) {
        return change(text, outline_item(node, 1), ends[1]) &&
               change(text, outline_item(node, 0), ends[0]);
    }
    bool is_list = node->kind == OUTLINE_LIST;
    if (is_list &&
        (node->style == STYLE_BLOCK || splice_spans_comment(text->str, node->start, node->end))) {
        return false;
    }
    if (is_list || !g_str_equal(node->value, value)) {
        g_autofree char *yaml = scalar_spell_value(value, node->style);
        splice_replace(text, node, yaml);
    }
    return true;
}

static bool rewrite(GString *text, patch_target target, const char *value) {
    reach found = follow(target);
    if (*value && *found.missing) {
        add(text, found, value);
        return true;
    }
    if (*value) {
        return change(text, found.node, value);
    }
    if (*found.missing) {
        return !patch_find(target);
    }
    guint index = 0;
    g_ptr_array_find(found.node->parent->items, found.node, &index);
    return splice_remove(text, found.node->parent, index - 1);
}

/* The node of another outline that is reached by the same steps from the root, or NULL. */
static const outline_node *counterpart(const outline_node *node, const outline *other) {
    if (!node->parent) {
        return other->root;
    }
    const outline_node *parent = counterpart(node->parent, other);
    guint index = 0;
    g_ptr_array_find(node->parent->items, node, &index);
    return parent && index < parent->items->len ? outline_item(parent, index) : NULL;
}

/* YAML has rarer layouts than splice.c knows, so the result is read back. */
static bool reads_back(const char *text, patch_target target, const char *value) {
    g_autoptr(outline) tree = outline_parse(text);
    target.from = tree ? counterpart(target.from, tree) : NULL;
    if (!target.from || !*value) {
        return target.from && *follow(target).missing;
    }
    const outline_node *found = patch_find(target);
    g_auto(GStrv) ends = scalar_split_range(value);
    if (found && ends) {
        return found->items->len == 2 && g_str_equal(outline_item(found, 0)->value, ends[0]) &&
               g_str_equal(outline_item(found, 1)->value, ends[1]);
    }
    return found && g_str_equal(found->value, value);
}

char *patch_apply(patch_target target, const char *value, GError **error) {
    g_autofree char *obstacle = scalar_is_printable(value)
                                    ? patch_obstacle(target)
                                    : g_strdup("A value is one line of printable text.");
    g_autoptr(GString) text = g_string_new(target.tree->text);
    if (obstacle || !rewrite(text, target, value) || !reads_back(text->str, target, value)) {
        g_set_error_literal(error, EDITOR_ERROR, HTTP_REFUSED,
                            obstacle ? obstacle
                                     : "That would disturb a comment, a merge key or the layout "
                                       "around it." IN_THE_FILE);
        return NULL;
    }
    return g_strdup(text->str);
}
