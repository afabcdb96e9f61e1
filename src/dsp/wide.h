/* Marks a function that is compiled, with all that it calls, for wider registers. Call it only
 * where ear_is_wide, or for EAR_WIDEST with EAR_SIMD_AVX512. Its float operations and their order
 * are the same, and so are its results. */
#ifndef EAR_DSP_WIDE_H
#define EAR_DSP_WIDE_H

#include "dsp/kernel.h"

#ifdef EAR_X86_KERNELS
#define EAR_WIDE EAR_TARGET("avx2") EAR_FLATTEN
#define EAR_WIDEST EAR_TARGET(EAR_AVX512_TARGET) EAR_FLATTEN
#else
#define EAR_WIDE
#define EAR_WIDEST
#endif

static inline bool ear_is_wide(ear_simd simd) {
    return simd == EAR_SIMD_AVX2 || simd == EAR_SIMD_AVX512;
}

#endif
