/* Puts the entries of a timeline's `tempo` in order, whatever units their times have. */
#ifndef EAR_TOOLS_TEMPO_CHANGES_H
#define EAR_TOOLS_TEMPO_CHANGES_H

#include "project/schema_music.h"

/* Sorts `changes`, which are tempo_fields, and adds a model_tempo to `tempos` for each time at
 * which there is one. It stops at the first error. */
void lay_out_tempos(GArray *changes, GArray *tempos, diagnostics *list);

#endif
