#include "dsp/processor.h"

#ifdef EAR_X86_KERNELS

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

/* Of cpuid's leaf 1, of its leaf 7, and of the registers that the system saves. */
enum {
    ECX_OSXSAVE = 1 << 27,
    EBX_AVX2 = 1 << 5,
    EBX_AVX512_F_DQ_BW = 1 << 16 | 1 << 17 | 1 << 30,
    ECX_AVX512_VBMI2_VNNI = 1 << 6 | 1 << 11,
    SAVES_AVX = 0x06,
    SAVES_AVX512 = 0xE6,
};

typedef struct leaf {
    uint32_t eax;
    uint32_t ebx;
    uint32_t ecx;
    uint32_t edx;
} leaf;

#ifdef _MSC_VER
static leaf read_leaf(int number) {
    int words[4];
    __cpuidex(words, number, 0);
    return (leaf){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
}

static uint64_t saved_registers(void) {
    return _xgetbv(0);
}
#else
static leaf read_leaf(int number) {
    leaf words;
    __cpuid_count(number, 0, words.eax, words.ebx, words.ecx, words.edx);
    return words;
}

static uint64_t saved_registers(void) {
    uint32_t low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

static bool has_all(uint64_t bits, uint64_t wanted) {
    return (bits & wanted) == wanted;
}

static ear_simd widest(void) {
    if (read_leaf(0).eax < 7 || !has_all(read_leaf(1).ecx, ECX_OSXSAVE)) {
        return EAR_SIMD_SSE2;
    }
    uint64_t saved = saved_registers();
    leaf features = read_leaf(7);
    if (!has_all(saved, SAVES_AVX) || !has_all(features.ebx, EBX_AVX2)) {
        return EAR_SIMD_SSE2;
    }
    /* Processors from before VBMI2 slow their clocks for AVX-512, and the whole game would pay. */
    bool has_avx512 = has_all(saved, SAVES_AVX512) && has_all(features.ebx, EBX_AVX512_F_DQ_BW) &&
                      has_all(features.ecx, ECX_AVX512_VBMI2_VNNI);
    return has_avx512 ? EAR_SIMD_AVX512 : EAR_SIMD_AVX2;
}

ear_simd ear_usable_simd(ear_simd most) {
    if (most == EAR_SIMD_NEON) {
        return EAR_SIMD_SSE2;
    }
    ear_simd best = widest();
    return most == EAR_SIMD_BEST || most > best ? best : most;
}

#elif defined(EAR_NEON_KERNELS)

/* Every ARM64 processor has it. */
ear_simd ear_usable_simd(ear_simd most) {
    return most == EAR_SIMD_NONE ? EAR_SIMD_NONE : EAR_SIMD_NEON;
}

#elif defined(EAR_WASM_KERNELS)

/* An engine without it refuses the whole module. */
ear_simd ear_usable_simd(ear_simd most) {
    return most == EAR_SIMD_NONE ? EAR_SIMD_NONE : EAR_SIMD_SSE2;
}

#else

ear_simd ear_usable_simd(ear_simd most) {
    (void)most;
    return EAR_SIMD_NONE;
}

#endif
