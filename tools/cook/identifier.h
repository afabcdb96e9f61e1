/* C identifiers for a project's names. An identifier depends on its own name alone, unless two
 * names would share it. Then neither keeps it, so that a game's code never changes its meaning. */
#ifndef EAR_TOOLS_IDENTIFIER_H
#define EAR_TOOLS_IDENTIFIER_H

#include <glib.h>
#include <stdbool.h>

typedef struct named_constant {
    const char *prefix; /* EVENT, GROUP, BUS or SNAPSHOT; NULL for the other kinds */
    const char *name;   /* SWITCH=VALUE for a value */
    char *identifier;
    bool is_parameter;
} named_constant;

/* Gives each constant a valid identifier of its own, which the caller frees. Any thread. */
void identifiers_assign(named_constant *constants, size_t count);

/* The text's runs of ASCII letters and digits, in capitals, joined by `_`. The caller frees it. */
char *identifier_words(const char *text);

#endif
