/* Reads one YAML value as one type. */
#ifndef EAR_TOOLS_VALUES_H
#define EAR_TOOLS_VALUES_H

#include "project/fields.h"

#define MAX_PLAYS 1000000

/* Whether it is text, and not empty. `wanted` says what belongs there, as in "a path". */
bool expect_text(project_reader *reader, const doc_value *value, const char *wanted);

/* Whether it is a map, or blank. */
bool expect_map(project_reader *reader, const doc_value *value);

/* In any letter case. */
bool is_word(const doc_value *value, const char *word);

/* Finds the value among the `words` of the key. False if it is not there. */
bool read_word(project_reader *reader, const char *key, const char *const *words,
               const doc_value *value, uint32_t *index);

/* Whether the map has the key. If not, it reports that `owner`, as in "a cue", needs it. */
bool expect_key(project_reader *reader, const doc_value *map, const char *owner, const char *key);

/* Likewise for each key that the table requires. */
void expect_required_keys(project_reader *reader, const doc_value *map, const char *owner,
                          const field_table *table);

/* `target` is of the type that value_type names, and is left alone if the value is faulty. */
void read_field_value(project_reader *reader, const field *key, const doc_value *value,
                      void *target);

#endif
