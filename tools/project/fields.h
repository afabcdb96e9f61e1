/* Maps whose keys a table describes. The tables themselves are in schema*.c. */
#ifndef EAR_TOOLS_FIELDS_H
#define EAR_TOOLS_FIELDS_H

#include "project/document.h"
#include "text/quantity.h"

/* How a value is written, and (in the comments) the type that it is read into. */
typedef enum value_type {
    VALUE_BOOLEAN,    /* model_choice */
    VALUE_WORD,       /* uint32_t: an index in `words` */
    VALUE_INTEGER,    /* model_range, fixed */
    VALUE_AMOUNT,     /* likewise, of its `quantity` */
    VALUE_FACTOR,     /* likewise: a number, or a boolean for 1 or 0 */
    VALUE_RANGE,      /* model_range: an amount, or [LOW, HIGH] in either order */
    VALUE_SPAN,       /* model_range: [LOW, HIGH], rising */
    VALUE_ROLLOFF,    /* model_rolloff: a VALUE_SPAN, or the points of a volume curve */
    VALUE_NODE_SOUND, /* model_sound: a VALUE_RANGE or curves, for its `target` */
    VALUE_BUS_SOUND,  /* likewise, but a VALUE_AMOUNT or curves of global parameters */
    VALUE_TIME,       /* model_time_range, fixed. It may be in beats or bars */
    VALUE_TIME_RANGE, /* model_time_range */
    VALUE_TIME_SPAN,  /* model_time_range: [START, END] */
    VALUE_METER,      /* model_meter */
    VALUE_LIMIT,      /* model_limit */
    VALUE_START,      /* model_file_options: a VALUE_TIME_RANGE, or `random` */
    VALUE_LOOP,       /* uint32_t: plays */
    VALUE_ENCODING,   /* model_encoding */
    VALUE_BUS,        /* const model_bus * */
    VALUE_SECTION,    /* GPtrArray *, to which the doc_value is added */

    /* These are left to the table's user, as a const doc_value *. */
    VALUE_NAME,
    VALUE_NAMES,
    VALUE_PATH,
    VALUE_NODES,
    VALUE_CASES,
    VALUE_NODE,
    VALUE_COMMANDS,
    VALUE_EFFECTS,
    VALUE_CUE_LENGTH,
    VALUE_TEXT,
    VALUE_MAP,  /* of its `keys`, or of names that each hold an `inner` */
    VALUE_LIST, /* of maps of its `keys`, or of `inner`s. One needs no brackets */
} value_type;

/* Where a key is allowed. A map stands in any number of these. */
typedef enum field_scope {
    SCOPE_ANYWHERE = 0,
    SCOPE_FILES = 1, /* a file, or a container, which hands it down */
    SCOPE_SWITCH = 2,
    SCOPE_SWITCH_OR_PATH = 4,
    SCOPE_CHILD_OF_RANDOM = 8,
    SCOPE_EVENT = 16,
    SCOPE_SCATTER = 32,
    SCOPE_RULE = 64, /* an entry of `transitions` */
    SCOPE_DO = 128,
} field_scope;

typedef struct field {
    const char *name;
    value_type type;
    size_t offset; /* in the table's struct */
    field_scope scope;
    const char *description;
    ear_quantity quantity;
    double least; /* these two bound each amount, unless they are equal */
    double most;
    ear_curve_target target;  /* also tells a filter's corner, which may be `off` */
    const char *const *words; /* ends in NULL; an empty one only keeps a place */
    bool is_required;         /* for expect_required_keys */

    /* These tell the JSON Schema what the table's user will accept. */
    bool stands_alone; /* the first key's value may stand for the whole map */
    const struct field_table *keys;
    const struct field *inner;
    unsigned inner_scopes; /* those of the map or the node that it holds */
} field;

#define FIELD(owner, key, value, member)                                                           \
    .name = (key), .type = (value), .offset = offsetof(owner, member)
#define FIELD_HOLDS(...) .inner = (&(const field){__VA_ARGS__})
#define FIELD_SECONDS .quantity = EAR_QUANTITY_SECONDS
#define FIELD_GAIN .quantity = EAR_QUANTITY_DECIBELS, .target = EAR_CURVE_VOLUME
#define FIELD_LOWPASS .quantity = EAR_QUANTITY_HERTZ, .target = EAR_CURVE_LOWPASS
#define FIELD_HIGHPASS .quantity = EAR_QUANTITY_HERTZ, .target = EAR_CURVE_HIGHPASS

typedef struct field_table {
    const char *noun; /* what one of its keys is called */
    const field *fields;
    size_t count;
} field_table;

/* NULL, without an error, if there is none. */
const field *field_named(const field_table *table, const char *name);

bool field_is_allowed(const field *key, unsigned scopes);

/* Reads each entry of `map` into `target`. What is absent or faulty stays as it was. False if a key
 * was not taken. */
bool read_fields(project_reader *reader, const doc_value *map, const field_table *table,
                 unsigned scopes, void *target);

#endif
