/* Which vector kernels this build has, and which of them this processor can run. */
#ifndef EAR_DSP_PROCESSOR_H
#define EAR_DSP_PROCESSOR_H

#include <earshot/engine.h>

#if defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define EAR_NEON_KERNELS
#elif (defined(__SSE2__) && !defined(__EMSCRIPTEN__)) || defined(_M_X64)
#define EAR_X86_KERNELS
#elif defined(__SSE2__)
#define EAR_WASM_KERNELS /* the SSE2 kernel, which Emscripten's headers turn into WebAssembly SIMD \
                          */
#endif

/* The widest that the processor has and that is no wider than `most`. Never EAR_SIMD_BEST. */
ear_simd ear_usable_simd(ear_simd most);

#endif
