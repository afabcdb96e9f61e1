/* What a bank holds and what it costs in memory, as a table or as JSON. */
#ifndef EAR_TOOLS_INSPECT_H
#define EAR_TOOLS_INSPECT_H

#include "bank/bank.h"
#include "common/diagnostics.h"

typedef struct inspect_options {
    bool json;
    const char *const *load; /* NULL-terminated events, groups and SWITCH=VALUE, or NULL */
} inspect_options;

/* Any thread. The caller frees the text, which ends in a newline. It is NULL, with an error, if
 * `load` holds a name that the bank lacks. */
char *inspect_text(const ear_bank *bank, const inspect_options *options, diagnostics *list);

#endif
