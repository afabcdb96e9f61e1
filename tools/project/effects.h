/* The effects of a bus. */
#ifndef EAR_TOOLS_EFFECTS_H
#define EAR_TOOLS_EFFECTS_H

#include "dsp/effect_kinds.h"
#include "project/fields.h"

#define CUSTOM_EFFECT "custom"

/* The settings of a built-in effect as a table, whose rows it puts in `keys`. */
field_table effect_settings(const ear_effect_info *info, field keys[EAR_MAX_EFFECT_SETTINGS]);

/* Adds a model_effect to `effects` for each sound item of the list. */
void read_effects(project_reader *reader, const doc_value *list, GArray *effects);

#endif
