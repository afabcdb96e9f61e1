/* How each field of command/table.h is written. Any thread may call these. */
#ifndef EAR_TEXT_SYNTAX_H
#define EAR_TEXT_SYNTAX_H

#include "command/table.h"
#include "text/reading.h"

typedef enum ear_field_form {
    EAR_FORM_VALUE,  /* a bare value as an argument, KEY=VALUE as an option */
    EAR_FORM_PAIR,   /* an argument NAME=VALUE */
    EAR_FORM_EITHER, /* an argument NAME or NAME=VALUE */
    EAR_FORM_FLAG,   /* an option that is its key alone */
} ear_field_form;

typedef struct ear_syntax {
    const char *key;   /* an option's */
    const char *usage; /* or NULL if another field's covers it */
    bool (*read)(ear_reading *reading);
    ear_field_form form;
    bool is_optional; /* for an argument */
} ear_syntax;

const ear_syntax *ear_syntax_of(ear_field field);

/* The command with this word in any letter case, or EAR_COMMAND_TYPE_COUNT. */
ear_command_type ear_find_command(ear_slice word);

/* Such as "unset NAME [on=OBJECT]". */
ear_message ear_usage_of(ear_command_type type);

#endif
