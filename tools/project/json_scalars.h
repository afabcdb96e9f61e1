/* JSON Schemas of single values. Each function returns a new reference, and takes over those that
 * it is given. `errorMessage` and `patternErrorMessage` are what an editor shows for a mistake. */
#ifndef EAR_TOOLS_JSON_SCALARS_H
#define EAR_TOOLS_JSON_SCALARS_H

#include <jansson.h>

struct field;

/* The `definitions` that the others refer to. */
json_t *json_schema_scalar_definitions(void);

json_t *json_schema_reference(const char *definition);
json_t *json_schema_either(json_t *first, json_t *second);

/* Where the type decides, an editor can say what is wrong better than with json_schema_either. */
json_t *json_schema_by_type(const char *type, json_t *if_so, json_t *otherwise);

json_t *json_schema_pair(json_t *each);
json_t *json_schema_one_or_list(json_t *each, int least_items);

/* Text that matches a regular expression. `wanted` says what belongs there, as in "a path". */
json_t *json_schema_text(const char *pattern, const char *wanted);
json_t *json_schema_name(void);
json_t *json_schema_command(void);

/* One of the words, in any letter case. */
json_t *json_schema_word(const char *const *words);
json_t *json_schema_boolean(void);

/* One amount of the key's quantity. Only a plain number is held to its bounds. */
json_t *json_schema_amount(const struct field *key);

/* A time that may be in beats or bars. */
json_t *json_schema_time(void);

#endif
