/* What can be known to be wrong with a scene before it plays. */
#ifndef EAR_TOOLS_CHECK_H
#define EAR_TOOLS_CHECK_H

#include "scene/scene.h"

/* Adds an error for each name that the bank lacks, and each command that cannot apply at its time.
 * The commands must be in order. `bank` may be NULL. */
void scene_check(const scene *script, const ear_bank *bank, diagnostics *list);

#endif
