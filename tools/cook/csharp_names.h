/* A bank's names as a C# class of typed ids. */
#ifndef EAR_TOOLS_CSHARP_NAMES_H
#define EAR_TOOLS_CSHARP_NAMES_H

#include "bank/bank.h"

/* The class is named after the file. Any thread; it cannot fail, and the caller frees the text. */
char *csharp_names_text(const ear_bank *bank, const char *path);

#endif
