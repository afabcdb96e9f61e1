/* Writes a conversion's entries as a YAML file for each work unit. For one thread at a time. */
#ifndef EAR_TOOLS_WWISE_PROJECT_TEXT_H
#define EAR_TOOLS_WWISE_PROJECT_TEXT_H

#include "import/wwise/conversion.h"

/* Adds the files to the project. A failure to write is an error of the project's. */
void add_wwise_files(conversion *job, destination *project);

/* A new map with the names in each section, the languages, and the problems. */
json_t *describe_import(const conversion *job);

#endif
