/* A switch, with what it takes to find its values in text and in the names of files. */
#ifndef EAR_TOOLS_SWITCHES_H
#define EAR_TOOLS_SWITCHES_H

#include "project/folders.h"
#include "project/names.h"

typedef struct value_spelling {
    file_name name;
    uint32_t value; /* EAR_NONE for `other` */
} value_spelling;

typedef struct known_switch {
    model_switch *model;
    name_table values;
    GPtrArray *spellings; /* value_spelling *: `other`, then each value */
    GHashTable *by_composed;
    GHashTable *by_folded;
    size_t longest_bytes;
} known_switch;

/* NULL if there is none, or if it has no values. */
const known_switch *switch_resolve(project_reader *reader, const char *name, text_place place);

const known_switch *switch_of(const project_reader *reader, const model_switch *subject);

static inline bool switch_is_language(const model_switch *subject) {
    return subject->index == 0;
}

#endif
