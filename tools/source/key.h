/* A hash that is long enough to stand for what was hashed. */
#ifndef EAR_TOOLS_SOURCE_KEY_H
#define EAR_TOOLS_SOURCE_KEY_H

#include <glib.h>
#include <xxhash.h>

typedef XXH128_hash_t cache_key;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(XXH3_state_t, XXH3_freeState)

#endif
