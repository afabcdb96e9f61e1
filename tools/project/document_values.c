/* Reading a document once it is parsed. */
#include "project/document.h"

#include <string.h>

text_place doc_place_of(const doc_value *value, const char *character) {
    text_place place = value->place;
    glong column = (glong)value->end_column - g_utf8_strlen(character, -1);
    place.column = (uint32_t)MAX(column, (glong)place.column);
    return place;
}

bool doc_is_blank(const doc_value *value) {
    return value->kind == DOC_TEXT && (!*value->text || strcmp(value->text, "~") == 0 ||
                                       g_ascii_strcasecmp(value->text, "null") == 0);
}

const doc_value *doc_find(const doc_value *map, const char *key) {
    for (guint i = 0; map->kind == DOC_MAP && i < doc_count(map); i++) {
        if (strcmp(doc_at(map, i).key->text, key) == 0) {
            return doc_at(map, i).value;
        }
    }
    return NULL;
}

guint doc_item_count(const doc_value *value) {
    return value->kind == DOC_LIST ? doc_count(value) : !doc_is_blank(value);
}

const doc_value *doc_item(const doc_value *value, guint index) {
    return value->kind == DOC_LIST ? doc_at(value, index).value : value;
}
