/* Changes that keep an input well formed, which random bytes seldom do. */
#ifndef EAR_TESTS_FUZZ_MUTATE_H
#define EAR_TESTS_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

/* In text it gives a number an extreme value, or puts one word or line in another's place. In
 * binary data it changes one aligned field. Returns the new length, which is at most `capacity`. */
size_t mutate_gently(uint8_t *bytes, size_t length, size_t capacity, uint32_t seed);

#endif
