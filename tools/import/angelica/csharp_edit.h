/* The edits to a port's C# code, which change no byte that they need not. Any thread. Each returns
 * NULL, or why the code is left as it was. */
#ifndef EAR_TOOLS_ANGELICA_CSHARP_EDIT_H
#define EAR_TOOLS_ANGELICA_CSHARP_EDIT_H

#include "import/angelica/skills.h"

/* Assigns the three sfx paths after the hit effect's path, if the stub assigns that. */
const char *csharp_assign_paths(GString *code, const skill *entry);

/* Declares those of the three fields that SkillStub lacks, if the code has that class. */
const char *csharp_declare_fields(GString *code);

#endif
