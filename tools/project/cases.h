/* The cases that a switch node lacks. */
#ifndef EAR_TOOLS_CASES_H
#define EAR_TOOLS_CASES_H

#include "project/nodes.h"

/* Gives a switch on `language` a case for every language, and notes which fall back. The
 * `inner_count` levels of switches below it, which its path made, fall back case by case. */
void fill_languages(event_reading *reading, model_node *node, uint32_t inner_count);

/* Warns of each combination of values that the tree of a path does not cover. */
void warn_of_gaps(event_reading *reading, path_search *search, const model_node *tree);

#endif
