/* A port's skillID.cs files and its skill.cs, patched in place. */
#ifndef EAR_TOOLS_ANGELICA_CSHARP_STUBS_H
#define EAR_TOOLS_ANGELICA_CSHARP_STUBS_H

#include "import/angelica/skills.h"

/* Each file is replaced whole or not at all. Returns how many were changed. */
size_t patch_stubs(game_files *game, const char *folder, skill_list *skills);

#endif
