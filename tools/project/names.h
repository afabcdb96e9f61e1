/* The names that a project defines, and the references between them. */
#ifndef EAR_TOOLS_NAMES_H
#define EAR_TOOLS_NAMES_H

#include "project/document.h"

typedef struct definition {
    const char *name; /* belongs to the model */
    text_place place;
    uint32_t index; /* in its table */
    const doc_value *body;
    void *item;         /* what the name stands for */
    GArray *references; /* reference, to others in its table; NULL for none */
} definition;

typedef struct reference {
    const definition *target; /* NULL once it is cut out of a cycle */
    text_place place;
    model_node *node; /* for `event:`, with its level, or for a `do` */
    uint32_t level;
    bool is_unplayed; /* it stands within `needs` */
} reference;

name_table names_new(project_reader *reader, const char *noun);

static inline definition *names_at(const name_table *table, guint index) {
    return table->definitions->pdata[index];
}

/* NULL, without an error, if there is none. */
definition *names_find(const name_table *table, const char *name);

/* Why it cannot be a name, or NULL. Only the value of a switch may be all digits. */
const char *name_fault(const char *name, bool may_be_digits);

/* A name that the game defines, copied into the model. NULL if it is faulty. */
const char *read_outside_name(project_reader *reader, const doc_value *value, const char *noun);

/* NULL if the name is taken. */
definition *names_add(project_reader *reader, name_table *table, const char *name,
                      text_place place);

/* Defines the key as a name for the value. A bad name is reported, and defined all the same so that
 * its uses raise no more errors. NULL if it is taken. */
definition *names_define(project_reader *reader, name_table *table, doc_entry entry);

/* NULL if there is none. */
definition *names_resolve(project_reader *reader, const name_table *table, const char *name,
                          text_place place);
definition *names_resolve_value(project_reader *reader, const name_table *table,
                                const doc_value *value);

void names_refer(project_reader *reader, definition *from, reference link);

static inline guint reference_count(const definition *from) {
    return from->references ? from->references->len : 0;
}

static inline reference *reference_at(const definition *from, guint index) {
    return &g_array_index(from->references, reference, index);
}

/* Every definition, each after all that it refers to. Cycles are cut, and reported with `advice` at
 * the end. */
GPtrArray *names_in_order(project_reader *reader, const name_table *table, const char *advice);

#endif
