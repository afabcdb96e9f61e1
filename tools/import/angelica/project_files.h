/* The YAML of the project: what this import read, and what an earlier one left that it did not. */
#ifndef EAR_TOOLS_ANGELICA_PROJECT_FILES_H
#define EAR_TOOLS_ANGELICA_PROJECT_FILES_H

#include "import/angelica/skills.h"
#include "import/angelica/sound_table.h"
#include "import/shared/event_set.h"

typedef struct imported_parts {
    sound_table *table;
    skill_list *skills;
    bool has_every_skill; /* so that one which it lacks is gone from the game */
} imported_parts;

/* Of rows and skills' stages. */
typedef struct event_counts {
    size_t stages;  /* that this import made */
    size_t kept;    /* from the earlier import */
    size_t dropped; /* likewise */
} event_counts;

/* Adds the YAML files and their record. The audio must have been copied. */
event_counts add_project_files(const game_files *game, imported_parts parts, event_set *earlier,
                               destination *project);

#endif
