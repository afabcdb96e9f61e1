/* What the cache knows of each source: its fingerprint, and the entries that were cooked from it.
 * For one thread at a time. */
#ifndef EAR_TOOLS_SOURCE_CACHE_INDEX_H
#define EAR_TOOLS_SOURCE_CACHE_INDEX_H

#include "source/fingerprint.h"

typedef struct cache_index cache_index;

/* One that is missing or damaged is empty. */
cache_index *cache_index_load(const char *cache_folder, uint64_t version);
void cache_index_free(cache_index *index);

/* `recipe` stands for the options that the file is cooked with. The result is zeroed if unknown. */
fingerprint cache_index_find(const cache_index *index, const char *path, uint64_t recipe);
void cache_index_use(cache_index *index, const char *path, uint64_t recipe,
                     const fingerprint *print);

/* Forgets the sources that are out of use, and saves the rest. If anything changed, returns the
 * array of cache_key that are still wanted, for the caller to free; else NULL. */
GArray *cache_index_save(cache_index *index, const char *project_folder, bool cache_grew);

/* The key of the entry for that content and recipe. */
cache_key cache_entry_key(const fingerprint *print, uint64_t recipe);

#endif
