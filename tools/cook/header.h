/* The header of a bank's names: C, or C# for a file whose name ends in .cs. */
#ifndef EAR_TOOLS_HEADER_H
#define EAR_TOOLS_HEADER_H

#include "bank/bank.h"

/* For a file called `header_name`. Any thread; it cannot fail, and the caller frees the text. */
char *header_text(const ear_bank *bank, const char *header_name);

#endif
