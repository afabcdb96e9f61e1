/* Finds the name that a misspelt one was meant to be. */
#ifndef EAR_TOOLS_SPELLING_H
#define EAR_TOOLS_SPELLING_H

#include <stddef.h>
#include <stdint.h>

/* The first of `known` that is fewest edits from `name`, or NULL if none is near. The work is taken
 * from `steps_left`, and once that is spent the answer is NULL. Any thread. */
const char *spelling_nearest(const char *name, const char *const *known, size_t known_count,
                             int64_t *steps_left);

#endif
