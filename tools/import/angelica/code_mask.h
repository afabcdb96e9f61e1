/* Finding things in C++ and C# without being misled by comments and strings. Any thread. */
#ifndef EAR_TOOLS_ANGELICA_CODE_MASK_H
#define EAR_TOOLS_ANGELICA_CODE_MASK_H

#include <stddef.h>

#define CODE_SPACE " \t\r\n"

/* A copy in which comments are spaces, and the insides of quotes are `~`, byte for byte. Lines that
 * end within either do not end in it. The caller frees it. */
char *code_mask(const char *code);

/* The start of the value in the first `NAME = VALUE` at or after `from`, which lies within `mask`;
 * or NULL. */
const char *mask_find_assigned(const char *mask, const char *from, const char *name);

#endif
