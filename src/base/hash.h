/* Ids and checksums. Banks and generated headers store both, so neither may change. */
#ifndef EAR_BASE_HASH_H
#define EAR_BASE_HASH_H

#include <earshot/types.h>

/* ear_id_of, for text that need not end in NUL. */
ear_id ear_id_of_bytes(const char *name, size_t length);

/* Notices damage, not tampering. A change within any one 8-byte word always changes it. */
uint64_t ear_checksum(const void *bytes, size_t length);

/* A one-to-one scramble in which every bit affects every other (SplitMix64's constants). */
static inline uint64_t ear_scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94D049BB133111EB);
    return x ^ (x >> 31);
}

#endif
