/* Errors and warnings as the page shows them. Any thread. */
#ifndef EAR_TOOLS_EDITOR_PROBLEMS_H
#define EAR_TOOLS_EDITOR_PROBLEMS_H

#include "common/diagnostics.h"
#include "editor/request.h"

/* An array of {isError, file, line, column, message, before, after}, with the errors first, and
 * only so many. The last two are the offending line on either side of the place. */
json_t *problems_as_json(const diagnostics *list, const char *folder);

#endif
