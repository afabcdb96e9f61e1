/* The JSON report of an import. */
#ifndef EAR_TOOLS_ANGELICA_REPORT_H
#define EAR_TOOLS_ANGELICA_REPORT_H

#include "import/angelica/skills.h"
#include "import/angelica/sound_table.h"

#include <stdio.h>

/* A failed write is left in ferror(to). */
void report_write(sound_table *table, skill_list *skills, const problem_list *problems, FILE *to);

#endif
