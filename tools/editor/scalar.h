/* What a user types, as YAML that means just that wherever it stands. Any thread. */
#ifndef EAR_TOOLS_EDITOR_SCALAR_H
#define EAR_TOOLS_EDITOR_SCALAR_H

#include "editor/outline.h"

/* In the given quotes, or without any if it needs none. The caller frees it. */
char *scalar_spell(const char *value, outline_style style);

/* The two ends of "[LOW, HIGH]", or NULL for any other text. The caller frees them. */
char **scalar_split_range(const char *value);

/* A range as a list, and anything else as scalar_spell does. */
char *scalar_spell_value(const char *value, outline_style style);

/* Whether it is one line, with no control characters. */
bool scalar_is_printable(const char *value);

#endif
