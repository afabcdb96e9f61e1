/* Maps whose keys a table describes. The tables themselves are in schema.c. */
#ifndef EAR_TOOLS_FIELDS_H
#define EAR_TOOLS_FIELDS_H

#include "project/document.h"

/* How a value is written, and (in the comments) the type that it is read into. */
typedef enum value_type {
    VALUE_BOOLEAN,     /* model_choice */
    VALUE_WORD,        /* uint32_t: an index in `words` */
    VALUE_INTEGER,     /* model_range, fixed, within `least` and `most` */
    VALUE_NUMBER,      /* likewise */
    VALUE_BYTES,       /* likewise */
    VALUE_TIME,        /* model_range, fixed */
    VALUE_GAIN,        /* likewise */
    VALUE_TIME_RANGE,  /* model_range */
    VALUE_GAIN_RANGE,  /* likewise */
    VALUE_PITCH_RANGE, /* likewise */
    VALUE_TIME_SPAN,   /* model_range: [START, END] */
    VALUE_START,       /* model_file_options: a VALUE_TIME_RANGE, or `random` */
    VALUE_LOOP,        /* uint32_t: plays */
    VALUE_ENCODING,    /* model_encoding */
    VALUE_BUS,         /* const model_bus * */
    VALUE_SECTION,     /* GPtrArray *, to which the doc_value is added */

    /* These are left to the table's user, as a const doc_value *. */
    VALUE_NAME,
    VALUE_NAMES,
    VALUE_PATH,
    VALUE_NODES,
    VALUE_CASES,
} value_type;

/* Where a key is allowed. A map stands in any number of these. */
typedef enum field_scope {
    SCOPE_ANYWHERE = 0,
    SCOPE_FILES = 1, /* a file, or a container, which hands it down */
    SCOPE_SWITCH = 2,
    SCOPE_SWITCH_OR_PATH = 4,
    SCOPE_CHILD_OF_RANDOM = 8,
    SCOPE_EVENT = 16,
} field_scope;

typedef struct field {
    const char *name;
    value_type type;
    size_t offset; /* in the table's struct */
    field_scope scope;
    const char *description;
    double least;
    double most;
    const char *const *words; /* ends in NULL */
} field;

typedef struct field_table {
    const char *noun; /* what one of its keys is called */
    const field *fields;
    size_t count;
} field_table;

/* NULL, without an error, if there is none. */
const field *field_named(const field_table *table, const char *name);

/* Reads each entry of `map` into `target`. What is absent or faulty stays as it was. False if a key
 * was not taken. */
bool read_fields(project_reader *reader, const doc_value *map, const field_table *table,
                 unsigned scopes, void *target);

#endif
