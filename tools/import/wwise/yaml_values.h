/* YAML as a tree of JSON maps, lists and strings, and its layout as a person would type it. Any
 * thread. Each json_t that is returned is a new reference. */
#ifndef EAR_TOOLS_WWISE_YAML_VALUES_H
#define EAR_TOOLS_WWISE_YAML_VALUES_H

#include "import/shared/problems.h"

#define OFF_DB (-96.0) /* Wwise's faders end here */

/* A fixed value has low == high. */
typedef struct span {
    double low;
    double high;
} span;

/* To six digits, with no unit. */
json_t *yaml_number(double number);
json_t *yaml_amount(double amount, const char *unit);

/* These two bring the value within what a project allows. */
json_t *yaml_gain(double db);
json_t *yaml_time(double seconds);

/* "[LOW, HIGH]", or one value if they read the same. It takes both references. */
json_t *yaml_range(json_t *low, json_t *high);
json_t *yaml_time_range(span seconds);

/* Appends "KEY: VALUE" in whole lines. What fits on its line goes in brackets. */
void yaml_append_entry(GString *yaml, size_t indent, const char *key, json_t *value);

#endif
