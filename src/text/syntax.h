/* The table of commands in their text form. It never changes, so any thread may read it. */
#ifndef EAR_TEXT_SYNTAX_H
#define EAR_TEXT_SYNTAX_H

#include "text/parse.h"
#include "text/words.h"

#define EAR_MAX_ARGUMENTS 6
#define EAR_MAX_OPTIONS 12

typedef enum ear_field_form {
    EAR_FORM_VALUE,  /* a bare value as an argument, KEY=VALUE as an option */
    EAR_FORM_PAIR,   /* an argument NAME=VALUE */
    EAR_FORM_EITHER, /* an argument NAME or NAME=VALUE */
    EAR_FORM_FLAG,   /* an option that is its key alone */
} ear_field_form;

/* An argument or an option. It has `store_word` or `store_amount`, or neither if this version does
 * not support it. Each returns false after saying why. */
typedef struct ear_field {
    const char *key; /* for an argument, what the usage calls it */
    ear_field_form form;
    ear_quantity quantity; /* for store_amount */
    bool optional;         /* for an argument */
    bool (*store_word)(const ear_word *word, ear_parsed_command *parsed, ear_message *why);
    bool (*store_amount)(double amount, ear_parsed_command *parsed, ear_message *why);
} ear_field;

typedef struct ear_syntax {
    const char *word;
    ear_command_type type;
    const char *usage;                                 /* NULL if this version lacks the command */
    const ear_field *arguments[EAR_MAX_ARGUMENTS + 1]; /* in order, up to a NULL */
    const ear_field *options[EAR_MAX_OPTIONS + 1];     /* likewise */
    /* Checks the command as a whole, or is NULL. */
    bool (*check)(const ear_parsed_command *parsed, ear_message *why);
} ear_syntax;

/* A row of the table, or NULL past the last. */
const ear_syntax *ear_syntax_at(size_t index);

/* The row for a command's word in any letter case, or NULL. */
const ear_syntax *ear_find_syntax(ear_slice word);

#endif
