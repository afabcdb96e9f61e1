/* Reads one YAML value as one type. */
#ifndef EAR_TOOLS_VALUES_H
#define EAR_TOOLS_VALUES_H

#include "project/fields.h"

/* Whether it is text, and not empty. `wanted` says what belongs there, as in "a path". */
bool expect_text(project_reader *reader, const doc_value *value, const char *wanted);

/* Whether it is a map, or blank. */
bool expect_map(project_reader *reader, const doc_value *value);

/* `target` is of the type that value_type names, and is left alone if the value is faulty. */
void read_field_value(project_reader *reader, const field *key, const doc_value *value,
                      void *target);

#endif
