/* A folder of entries, each named by its key. An entry is written as a draft and then renamed, so
 * that any number of threads and builds can share the folder without a lock. */
#ifndef EAR_TOOLS_SOURCE_CACHE_FOLDER_H
#define EAR_TOOLS_SOURCE_CACHE_FOLDER_H

#include "common/file_draft.h"
#include "source/fingerprint.h"

/* Makes the folder if it can. Returns a stamp with the present time on that file system's clock,
 * which is zeroed if the folder cannot be written. */
file_stamp cache_folder_prepare(const char *folder);

/* -1 if there is no such entry. */
int cache_folder_open(const char *folder, cache_key key);

/* These fail with SOURCE_ERROR_STORAGE. */
bool cache_draft_begin(file_draft *draft, const char *folder, GError **error);
bool cache_draft_publish(file_draft *draft, const char *folder, cache_key key, GError **error);

/* Removes abandoned drafts, and each entry that is not in `wanted`, an array of cache_key that this
 * sorts. A file with any other kind of name is left alone. */
void cache_folder_prune(const char *folder, GArray *wanted);

#endif
