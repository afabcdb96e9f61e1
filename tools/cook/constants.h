/* The names of a bank that a game's code may use, in any language. Any thread; nothing fails. */
#ifndef EAR_TOOLS_CONSTANTS_H
#define EAR_TOOLS_CONSTANTS_H

#include "bank/bank.h"

#include <glib.h>

typedef enum constant_kind {
    CONSTANT_EVENT,
    CONSTANT_GROUP,
    CONSTANT_BUS,
    CONSTANT_SNAPSHOT,
    CONSTANT_SWITCH,
    CONSTANT_VALUE,
    CONSTANT_PARAMETER,
} constant_kind;

typedef struct named_constant {
    constant_kind kind;
    const char *prefix; /* EVENT, GROUP, BUS or SNAPSHOT; NULL for the other kinds */
    const char *name;   /* the bank's. SWITCH=VALUE for a value */
    char *identifier;   /* NULL at first */
} named_constant;

/* Arrays of named_constant, which own the identifiers. The caller frees them. */
GArray *constants_new(void);
GArray *constants_of(const ear_bank *bank);

/* Spells out what could end a comment, make a trigraph, join lines or reorder the text. The caller
 * frees it. */
char *name_in_comment(const char *name);

#endif
