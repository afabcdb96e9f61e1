/* The properties that may follow parameters. */
#ifndef EAR_TOOLS_CURVES_H
#define EAR_TOOLS_CURVES_H

#include "project/fields.h"

/* Reads a value, a range or curves into the part of `sound` that the key's `target` names. */
void read_sound_property(project_reader *reader, const field *key, const doc_value *value,
                         model_sound *sound);

/* Reads [NEAR, FAR], or a volume for each distance. */
void read_rolloff(project_reader *reader, const field *key, const doc_value *value,
                  model_rolloff *rolloff);

#endif
