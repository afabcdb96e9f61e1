/* Picks the names in a folder that are worth matching, so that many paths into one large folder do
 * not each try all of it. */
#ifndef EAR_TOOLS_SHORTLIST_H
#define EAR_TOOLS_SHORTLIST_H

#include "project/pattern.h"

/* Every file_name that may match the segment, some perhaps twice. The caller frees the list, which
 * is cut short if the steps run out. */
GPtrArray *shortlist_names(project_reader *reader, folder_listing *folder,
                           const path_pattern *pattern, const path_token *segment,
                           int64_t *steps_left);

#endif
