/* C identifiers for a project's names. An identifier depends on its own name alone, unless two
 * names would share it. Then neither keeps it, so that a game's code never changes its meaning. */
#ifndef EAR_TOOLS_IDENTIFIER_H
#define EAR_TOOLS_IDENTIFIER_H

#include "cook/constants.h"

/* Gives each constant a valid identifier of its own, which the caller frees. Any thread. */
void identifiers_assign(named_constant *constants, size_t count);

/* Adds a hash of the name to its identifier. Each round gives other digits. */
void identifier_add_hash(named_constant *constant, unsigned round);

/* Adds hashes to the identifiers that are shared, until none is. */
void identifiers_separate(named_constant *constants, size_t count);

/* The text's runs of ASCII letters and digits, in capitals, joined by `_`. The caller frees it. */
char *identifier_words(const char *text);

#endif
