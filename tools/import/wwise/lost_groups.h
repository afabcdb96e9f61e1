/* Switch and state groups whose work unit is gone. For one thread at a time. */
#ifndef EAR_TOOLS_WWISE_LOST_GROUPS_H
#define EAR_TOOLS_WWISE_LOST_GROUPS_H

#include "import/wwise/authoring.h"

/* A reference has its object's name, so the containers that use such a group still tell its name
 * and its values. This adds each to the project, as a problem. */
void recover_lost_groups(authoring *project, problem_list *problems);

#endif
