/* YAML text as a tree of byte ranges, for changing the text in place. Unlike the project's reader,
 * it keeps aliases and merge keys as they are written. Any thread. */
#ifndef EAR_TOOLS_EDITOR_OUTLINE_H
#define EAR_TOOLS_EDITOR_OUTLINE_H

#include "common/diagnostics.h"

typedef enum outline_kind {
    OUTLINE_SCALAR,
    OUTLINE_LIST,
    OUTLINE_MAP,
    OUTLINE_ALIAS,
} outline_kind;

typedef enum outline_style {
    STYLE_PLAIN,
    STYLE_SINGLE_QUOTED,
    STYLE_DOUBLE_QUOTED,
    STYLE_FLOW,
    STYLE_BLOCK, /* a collection, or a scalar after | or > */
} outline_style;

typedef struct outline_node {
    outline_kind kind;
    outline_style style;
    size_t start; /* in bytes, from its anchor or tag */
    size_t end;   /* for a block collection, that of its last item */
    uint32_t line;
    uint32_t column;
    char *value;  /* a scalar's; otherwise "" */
    char *anchor; /* or NULL */
    bool has_tag;
    bool is_aliased;                   /* an alias stands for it somewhere */
    const struct outline_node *target; /* an alias's */
    struct outline_node *parent;
    GPtrArray *items; /* never NULL. A map's are key, value, key, value */
} outline_node;

typedef struct outline {
    const char *text;
    outline_node *root;
} outline;

/* NULL if the text, which must outlive the outline, is not YAML or holds nothing. */
outline *outline_parse(const char *text);
void outline_free(outline *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outline, outline_free)

static inline const outline_node *outline_item(const outline_node *node, guint index) {
    return node->items->pdata[index];
}

/* The map, or the scalar that is not a key, at a place that the project's reader gave; or NULL. */
const outline_node *outline_at(const outline *tree, text_place place);

/* The index in `items` of a key that the map itself writes, or -1. */
int outline_key_index(const outline_node *map, const char *key);

/* The value that the reader would find, through aliases and merge keys; or NULL. `map` may be NULL.
 */
const outline_node *outline_find(const outline_node *map, const char *key);

/* Nothing, `~` or `null`. */
bool outline_is_blank(const outline_node *node);

/* A scalar's value, or a collection in flow style. The caller frees it. */
char *outline_display(const outline_node *node);

#endif
