/* All that the runtime asks of a compiler beyond C17. MSVC has none of GCC's extensions, so only
 * this file and dsp/processor.c may use one. */
#ifndef EAR_BASE_COMPILER_H
#define EAR_BASE_COMPILER_H

#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define EAR_PRINTF(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#elif defined(__GNUC__)
#define EAR_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define EAR_PRINTF(pattern, first)
#endif

#ifndef _MSC_VER

#define EAR_ALWAYS_INLINE inline __attribute__((always_inline))

/* Compiles a function for further instruction sets. */
#define EAR_TARGET(sets) __attribute__((target(sets)))

/* Inlines all that a function calls. */
#define EAR_FLATTEN __attribute__((flatten))

/* Only a hint, and harmless at any address. */
static EAR_ALWAYS_INLINE void ear_prefetch_address(const void *address) {
    __builtin_prefetch(address);
}

/* The same number, of which the optimiser now knows nothing. */
static inline uint64_t ear_opaque(uint64_t number) {
    __asm__("" : "+r"(number));
    return number;
}

#else

#include <intrin.h>

#define EAR_ALWAYS_INLINE __forceinline
#define EAR_TARGET(sets) /* the build names them for the whole file */
#define EAR_FLATTEN

static EAR_ALWAYS_INLINE void ear_prefetch_address(const void *address) {
#if defined(_M_X64) || defined(_M_IX86)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    __prefetch(address);
#endif
}

static inline uint64_t ear_opaque(uint64_t number) {
    return number;
}

#endif

#endif
