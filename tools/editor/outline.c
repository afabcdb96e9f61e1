#include "editor/outline.h"

#include <string.h>
#include <yaml.h>

#define MAX_DEPTH 300         /* more than the project's reader takes */
#define MAX_DISPLAY_BYTES 400 /* aliases can multiply without bound */

typedef struct outlining {
    outline *tree;
    outline_node *open; /* the collection that takes the next node, or NULL */
    unsigned depth;
    GHashTable *anchors;
    const char *at; /* libyaml counts characters; these two are the last that it named */
    size_t at_character;
} outlining;

static size_t byte_of(outlining *state, yaml_mark_t mark) {
    state->at = g_utf8_offset_to_pointer(state->at, (glong)mark.index - (glong)state->at_character);
    state->at_character = mark.index;
    return (size_t)(state->at - state->tree->text);
}

static void node_free(void *data) {
    outline_node *node = data;
    if (node) {
        g_ptr_array_unref(node->items);
        g_free(node->value);
        g_free(node->anchor);
        g_free(node);
    }
}

static outline_node *add_node(outlining *state, const yaml_event_t *event, outline_kind kind,
                              const yaml_char_t *anchor) {
    outline_node *node = g_new0(outline_node, 1);
    node->kind = kind;
    node->start = byte_of(state, event->start_mark);
    node->end = byte_of(state, event->end_mark);
    node->line = (uint32_t)event->start_mark.line + 1;
    node->column = (uint32_t)event->start_mark.column + 1;
    node->value = g_strdup(kind == OUTLINE_SCALAR ? (const char *)event->data.scalar.value : "");
    node->anchor = g_strdup((const char *)anchor);
    node->parent = state->open;
    node->items = g_ptr_array_new_with_free_func(node_free);
    if (state->open) {
        g_ptr_array_add(state->open->items, node);
    } else {
        g_hash_table_remove_all(state->anchors);
        node_free(state->tree->root); /* an empty document before the real one */
        state->tree->root = node;
    }
    return node;
}

/* An anchor counts from its end, as it does for the reader, so that no value can hold itself. */
static void finish_node(outlining *state, outline_node *node) {
    if (node->anchor) {
        g_hash_table_insert(state->anchors, node->anchor, node);
    }
}

static void add_scalar(outlining *state, const yaml_event_t *event) {
    static const outline_style styles[] = {[YAML_PLAIN_SCALAR_STYLE] = STYLE_PLAIN,
                                           [YAML_SINGLE_QUOTED_SCALAR_STYLE] = STYLE_SINGLE_QUOTED,
                                           [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = STYLE_DOUBLE_QUOTED,
                                           [YAML_LITERAL_SCALAR_STYLE] = STYLE_BLOCK,
                                           [YAML_FOLDED_SCALAR_STYLE] = STYLE_BLOCK};
    outline_node *node = add_node(state, event, OUTLINE_SCALAR, event->data.scalar.anchor);
    node->style = styles[event->data.scalar.style];
    node->has_tag = event->data.scalar.tag != NULL;
    finish_node(state, node);
}

static bool add_alias(outlining *state, const yaml_event_t *event) {
    outline_node *node = add_node(state, event, OUTLINE_ALIAS, NULL);
    outline_node *target = g_hash_table_lookup(state->anchors, event->data.alias.anchor);
    if (target) {
        target->is_aliased = true;
    }
    node->target = target;
    return target != NULL;
}

static bool open_collection(outlining *state, const yaml_event_t *event) {
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    bool is_flow = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                          : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    state->open = is_map ? add_node(state, event, OUTLINE_MAP, event->data.mapping_start.anchor)
                         : add_node(state, event, OUTLINE_LIST, event->data.sequence_start.anchor);
    state->open->style = is_flow ? STYLE_FLOW : STYLE_BLOCK;
    return ++state->depth <= MAX_DEPTH;
}

/* Only a bracket or a brace has a width. Any other end is marked after the comments that follow. */
static void close_collection(outlining *state, const yaml_event_t *event) {
    outline_node *node = state->open;
    bool has_bracket = event->end_mark.index > event->start_mark.index;
    node->end = has_bracket || node->items->len == 0
                    ? byte_of(state, event->end_mark)
                    : outline_item(node, node->items->len - 1)->end;
    finish_node(state, node);
    state->open = node->parent;
    state->depth--;
}

static bool take_event(outlining *state, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        add_scalar(state, event);
        return true;
    case YAML_ALIAS_EVENT:
        return add_alias(state, event);
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(state, event);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        if (state->open) {
            close_collection(state, event);
        }
        return true;
    default:
        return event->type != YAML_STREAM_END_EVENT;
    }
}

outline *outline_parse(const char *text) {
    g_autoptr(outline) tree = g_new0(outline, 1);
    tree->text = text;
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    outlining state = {.tree = tree, .anchors = anchors, .at = text};
    yaml_parser_t parser;
    bool is_sound = yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const yaml_char_t *)text, strlen(text));
    while (is_sound && (!tree->root || state.open || outline_is_blank(tree->root))) {
        yaml_event_t event;
        is_sound = yaml_parser_parse(&parser, &event) && take_event(&state, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return is_sound ? g_steal_pointer(&tree) : NULL;
}

void outline_free(outline *tree) {
    if (tree) {
        node_free(tree->root);
        g_free(tree);
    }
}

static const outline_node *search(const outline_node *node, text_place place) {
    bool may_be_node = node->kind == OUTLINE_MAP || *node->value;
    if (may_be_node && node->line == place.line && node->column == place.column) {
        return node;
    }
    guint step = node->kind == OUTLINE_MAP ? 2 : 1;
    for (guint i = step - 1; i < node->items->len; i += step) {
        const outline_node *found = search(outline_item(node, i), place);
        if (found) {
            return found;
        }
    }
    return NULL;
}

const outline_node *outline_at(const outline *tree, text_place place) {
    return search(tree->root, place);
}

static const outline_node *followed(const outline_node *node) {
    return node && node->target ? node->target : node;
}

int outline_key_index(const outline_node *map, const char *key) {
    for (guint i = 0; map->kind == OUTLINE_MAP && i < map->items->len; i += 2) {
        if (g_str_equal(followed(outline_item(map, i))->value, key)) {
            return (int)i;
        }
    }
    return -1;
}

/* `seen` keeps merges of merges from multiplying the work. */
static const outline_node *find_merged(const outline_node *node, const char *key,
                                       GHashTable *seen) {
    if (!g_hash_table_add(seen, (void *)node)) {
        return NULL;
    }
    int own = outline_key_index(node, key);
    int merge = outline_key_index(node, "<<");
    if (own >= 0 || merge >= 0) {
        const outline_node *value =
            followed(outline_item(node, (guint)(own >= 0 ? own : merge) + 1));
        return own >= 0 ? value : find_merged(value, key, seen);
    }
    const outline_node *found = NULL;
    for (guint i = 0; node->kind == OUTLINE_LIST && i < node->items->len && !found; i++) {
        found = find_merged(followed(outline_item(node, i)), key, seen);
    }
    return found;
}

const outline_node *outline_find(const outline_node *map, const char *key) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return map ? find_merged(followed(map), key, seen) : NULL;
}

bool outline_is_blank(const outline_node *node) {
    return node->kind == OUTLINE_SCALAR && (!*node->value || g_str_equal(node->value, "~") ||
                                            g_ascii_strcasecmp(node->value, "null") == 0);
}

static void display(const outline_node *node, GString *text) {
    bool is_map = node->kind == OUTLINE_MAP;
    if (node->kind == OUTLINE_SCALAR) {
        g_string_append(text, node->value);
        return;
    }
    g_string_append_c(text, is_map ? '{' : '[');
    for (guint i = 0; i < node->items->len && text->len < MAX_DISPLAY_BYTES; i++) {
        if (i > 0) {
            g_string_append(text, is_map && i % 2 ? ": " : ", ");
        }
        display(followed(outline_item(node, i)), text);
    }
    g_string_append_c(text, is_map ? '}' : ']');
}

char *outline_display(const outline_node *node) {
    GString *text = g_string_new(NULL);
    display(followed(node), text);
    return g_string_free(text, FALSE);
}
