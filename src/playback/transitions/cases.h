/* The children of a switch that follows its value: the cases that are giving way, perhaps a bridge,
 * the present case, and the scouts of what is to come. */
#ifndef EAR_PLAYBACK_TRANSITIONS_CASES_H
#define EAR_PLAYBACK_TRANSITIONS_CASES_H

#include "playback/tree/plan.h"

/* The link to the first child with that role, or to the end of the list. */
ear_run **ear_cases_find(ear_run *run, ear_role role);

void ear_cases_append(ear_run *run, ear_run *child);

/* Drops each child with that role. What has begun is ramped out, and the rest is taken back. */
void ear_cases_drop(const ear_pass *pass, ear_run *run, ear_role role);

/* Plans those that are giving way or ringing on, and drops each once it is silent. */
void ear_cases_plan_leaving(ear_pass *pass, ear_run *run);

#endif
