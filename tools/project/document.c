#include "project/document.h"

#include "project/syntax.h"

#include <string.h>

/* Two for each level of an event, and as many again to spare. */
#define MAX_NESTING (4 * MAX_EVENT_LEVELS)
#define MAX_MERGED_KEYS 1000000U

typedef struct parsing {
    project_reader *reader;
    const char *path;
    const char *text;
    yaml_parser_t parser;
    yaml_event_t event;  /* the next one to be used */
    GHashTable *anchors; /* of anchored */
    bool broken;
} parsing;

typedef struct anchored {
    const doc_value *value;
    yaml_bulk bulk;
} anchored;

static const doc_value *parse_value(parsing *state, unsigned depth);

static text_place here(const parsing *state) {
    return place_of_mark(state->path, state->event.start_mark);
}

static void advance(parsing *state) {
    yaml_event_delete(&state->event);
    if (!state->broken && !yaml_parser_parse(&state->parser, &state->event)) {
        diagnose_syntax(state->reader->list, &state->parser, state->path, state->text);
        state->broken = true;
    }
}

static const doc_value *give_up(parsing *state, const char *why) {
    diagnose_error(state->reader->list, here(state), "%s", why);
    state->broken = true;
    return NULL;
}

static void refuse(parsing *state, text_place place, const char *why) {
    refuse_as_too_large(state->reader, place, why);
    state->broken = true;
}

static void weigh(parsing *state, yaml_bulk more) {
    const char *why = bulk_add(&state->reader->bulk, more);
    if (why) {
        refuse(state, here(state), why);
    }
}

static bool is_number(const yaml_event_t *event) {
    return event->type == YAML_SCALAR_EVENT &&
           strspn((const char *)event->data.scalar.value, "+-.0123456789") > 0;
}

/* Counts the entry that comes next, after `count` others. */
static void weigh_entry(parsing *state, doc_kind kind, guint count) {
    if (count == MAX_ENTRIES) {
        refuse(state, here(state), "a list or a map has 250,000 entries at most");
    } else if (kind == DOC_MAP) {
        weigh(state, (yaml_bulk){.keys = 1});
    } else if (count >= 2 || !is_number(&state->event)) {
        weigh(state, (yaml_bulk){.items = 1});
    }
}

static doc_value *new_value(parsing *state, doc_kind kind) {
    arena *scratch = state->reader->scratch;
    doc_value *value = ARENA_NEW(scratch, doc_value);
    *value = (doc_value){.kind = kind, .place = here(state), .text = ""};
    value->entries = kind == DOC_TEXT ? NULL : arena_array(scratch, sizeof(doc_entry));
    return value;
}

static const doc_value *parse_text(parsing *state) {
    const char *text = (const char *)state->event.data.scalar.value;
    const char *tag = (const char *)state->event.data.scalar.tag;
    if (tag && !g_str_has_prefix(tag, "tag:yaml.org,")) {
        return give_up(state, "YAML takes a leading ! for a tag; put the text in quotes");
    }
    if (strlen(text) != state->event.data.scalar.length) {
        return give_up(state, "text cannot hold \\0; in a path, write / for \\");
    }
    weigh(state, (yaml_bulk){.text_bytes = (uint32_t)state->event.data.scalar.length});
    doc_value *value = new_value(state, DOC_TEXT);
    value->text = arena_text(state->reader->scratch, text);
    yaml_mark_t end = state->event.end_mark;
    if (end.line == state->event.start_mark.line) {
        bool is_plain = state->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        value->end_column = (uint32_t)end.column + is_plain;
    }
    advance(state);
    return value;
}

static const doc_value *parse_alias(parsing *state) {
    const char *name = (const char *)state->event.data.alias.anchor;
    const anchored *anchor = g_hash_table_lookup(state->anchors, name);
    if (!anchor) {
        g_autofree char *why = g_strdup_printf(
            "the alias *%s has no anchor that ends above it in this file; if it is a path or a "
            "name, put it in quotes",
            name);
        return give_up(state, why);
    }
    weigh(state, anchor->bulk);
    advance(state);
    return anchor->value;
}

static const doc_value *parse_list(parsing *state, unsigned depth) {
    doc_value *list = new_value(state, DOC_LIST);
    list->in_brackets = state->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    advance(state);
    while (!state->broken && state->event.type != YAML_SEQUENCE_END_EVENT) {
        weigh_entry(state, DOC_LIST, doc_count(list));
        doc_entry item = {NULL, parse_value(state, depth + 1)};
        if (!state->broken) {
            g_array_append_val(list->entries, item);
        }
    }
    advance(state);
    return list;
}

/* Adds the entries of `source` whose keys are not yet in `keys`. */
static void merge(parsing *state, doc_value *map, GHashTable *keys, const doc_value *source) {
    project_reader *reader = state->reader;
    if (source->kind != DOC_MAP) {
        diagnose_error(reader->list, source->place, "'<<' takes a map, or a list of maps");
        return;
    }
    reader->merged_key_count += doc_count(source) + 1;
    if (reader->merged_key_count > MAX_MERGED_KEYS) {
        refuse(state, map->place, "merge keys copy more than 1,000,000 entries");
        return;
    }
    for (guint i = 0; i < doc_count(source); i++) {
        doc_entry entry = doc_at(source, i);
        if (!g_hash_table_contains(keys, entry.key->text)) {
            g_hash_table_insert(keys, (void *)entry.key->text, (void *)entry.key);
            g_array_append_val(map->entries, entry);
        }
    }
}

static bool is_new_key(parsing *state, GHashTable *keys, const doc_value *key) {
    const doc_value *first = g_hash_table_lookup(keys, key->text);
    if (first) {
        diagnose_twice(state->reader->list, "key", key->text, key->place, first->place);
    } else {
        g_hash_table_insert(keys, (void *)key->text, (void *)key);
    }
    return !first;
}

static const doc_value *parse_map(parsing *state, unsigned depth) {
    doc_value *map = new_value(state, DOC_MAP);
    map->in_braces = state->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    const doc_value *merged = NULL;
    advance(state);
    while (!state->broken && state->event.type != YAML_MAPPING_END_EVENT) {
        weigh_entry(state, DOC_MAP, doc_count(map));
        doc_entry entry = {parse_value(state, depth + 1), NULL};
        entry.value = state->broken ? NULL : parse_value(state, depth + 1);
        /* Sections are kept even if cut short or repeated, lest their names go missing. */
        bool is_section = depth == 0 && entry.value && entry.value->kind != DOC_TEXT;
        if (state->broken && !is_section) {
            break;
        }
        if (entry.key->kind != DOC_TEXT) {
            diagnose_error(state->reader->list, entry.key->place,
                           "a key is text; put it in quotes if it starts with { or [");
        } else if (is_new_key(state, keys, entry.key) || is_section) {
            if (strcmp(entry.key->text, "<<") == 0) {
                merged = entry.value;
            } else {
                g_array_append_val(map->entries, entry);
            }
        }
    }
    for (guint i = 0; merged && !state->broken && i < doc_item_count(merged); i++) {
        merge(state, map, keys, doc_item(merged, i));
    }
    advance(state);
    return map;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT) {
        return event->data.scalar.anchor;
    }
    return event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                    : event->data.mapping_start.anchor;
}

/* NULL only once the parsing is broken. */
static const doc_value *parse_value(parsing *state, unsigned depth) {
    if (depth > MAX_NESTING) {
        return give_up(state, "this is nested too deeply: an event has 64 levels at most");
    }
    if (state->event.type == YAML_ALIAS_EVENT) {
        return parse_alias(state);
    }
    char *anchor = g_strdup((const char *)anchor_of(&state->event));
    yaml_bulk before = state->reader->bulk;
    const doc_value *value = NULL;
    if (state->event.type == YAML_SCALAR_EVENT) {
        value = parse_text(state);
    } else if (state->event.type == YAML_SEQUENCE_START_EVENT) {
        value = parse_list(state, depth);
    } else {
        value = parse_map(state, depth);
    }
    /* An anchor counts from its end, so that no value can hold itself. */
    if (anchor) {
        anchored known = {value, bulk_since(state->reader->bulk, before)};
        g_hash_table_insert(state->anchors, anchor, g_memdup2(&known, sizeof known));
    }
    return value;
}

static const doc_value *parse_stream(parsing *state) {
    const doc_value *root = NULL;
    advance(state);
    advance(state);
    while (!state->broken && state->event.type == YAML_DOCUMENT_START_EVENT) {
        text_place start = here(state);
        advance(state);
        const doc_value *value = state->broken ? NULL : parse_value(state, 0);
        if (value && !doc_is_blank(value) && root) {
            diagnose_error(state->reader->list, start,
                           "a second YAML document starts here; join it to the first, or move it "
                           "to a file that `include` names");
            state->broken = true;
        } else if (value && !doc_is_blank(value)) {
            root = value;
        }
        advance(state);
    }
    return root;
}

static void note_unread_words(project_reader *reader, const char *text) {
    static const char separators[] = " \t\r\n,:[]{}\"'";
    while (*text) {
        size_t length = strcspn(text, separators);
        g_hash_table_add(reader->unread_words, g_strndup(text, length));
        text += length + strspn(text + length, separators);
    }
}

const doc_value *document_parse(project_reader *reader, const char *path, const char *text) {
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    parsing state = {.reader = reader, .path = path, .text = text, .anchors = anchors};
    if (!yaml_parser_initialize(&state.parser)) {
        g_error("out of memory");
    }
    yaml_parser_set_input_string(&state.parser, (const yaml_char_t *)text, strlen(text));
    const doc_value *root = parse_stream(&state);
    yaml_event_delete(&state.event);
    yaml_parser_delete(&state.parser);
    if (reader->is_too_large) {
        return NULL;
    }
    if (state.broken) {
        note_unread_words(reader, text);
    }
    return state.broken && root && root->kind != DOC_MAP ? NULL : root;
}
