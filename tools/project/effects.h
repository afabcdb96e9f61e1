/* The effects of a bus. */
#ifndef EAR_TOOLS_EFFECTS_H
#define EAR_TOOLS_EFFECTS_H

#include "project/document.h"

/* Adds a model_effect to `effects` for each sound item of the list. */
void read_effects(project_reader *reader, const doc_value *list, GArray *effects);

#endif
