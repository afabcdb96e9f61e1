/* A YAML file as a tree that knows its places. Every scalar is text, quoted or not. An alias shares
 * its anchor's value, and merge keys are already applied. */
#ifndef EAR_TOOLS_DOCUMENT_H
#define EAR_TOOLS_DOCUMENT_H

#include "project/reader.h"

typedef enum doc_kind {
    DOC_TEXT,
    DOC_LIST,
    DOC_MAP
} doc_kind;

typedef struct doc_value {
    doc_kind kind;
    bool in_braces;      /* a map that is written {like: this} */
    bool in_brackets;    /* a list that is written [like, this] */
    uint32_t end_column; /* after the last character of a text on one line; otherwise 0 */
    text_place place;
    const char *text; /* empty unless it is DOC_TEXT */
    GArray *entries;  /* doc_entry; NULL for DOC_TEXT */
} doc_value;

typedef struct doc_entry {
    const doc_value *key; /* DOC_TEXT; NULL in a list */
    const doc_value *value;
} doc_entry;

/* NULL if there is nothing in `text`, or too much. Broken YAML gives the definitions that precede
 * the break. Places point to `path`, which must outlive them. */
const doc_value *document_parse(project_reader *reader, const char *path, const char *text);

static inline guint doc_count(const doc_value *value) {
    return value->entries ? value->entries->len : 0;
}

static inline doc_entry doc_at(const doc_value *value, guint index) {
    return g_array_index(value->entries, doc_entry, index);
}

/* The value of a key in a map. NULL for none. */
const doc_value *doc_find(const doc_value *map, const char *key);

/* Where a list is wanted, one text stands for a list of one, and a blank for a list of none. */
guint doc_item_count(const doc_value *value);
const doc_value *doc_item(const doc_value *value, guint index);

/* The place of a character within the value's text. */
text_place doc_place_of(const doc_value *value, const char *character);

/* Nothing, `~` or `null`: an empty map or list, where one of those is wanted. */
bool doc_is_blank(const doc_value *value);

#endif
