#include "cpu/dispatch.h"

#if defined(BRM_BUILDS_AVX2) || defined(BRM_BUILDS_AVX512)
#include <cpuid.h>

/* With FMA and F16C. Clang's __builtin_cpu_supports has no name for the last. */
static bool has_avx2(void) {
    unsigned a, b, c, d;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __get_cpuid(1, &a, &b, &c, &d) && (c & bit_F16C);
}
#endif

#if defined(BRM_BUILDS_AVX512)
static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif

brm_unit brm_unit_for(brume_isa isa) {
#if defined(BRM_BUILDS_AVX512)
    if (isa == BRUME_ISA_AVX512 && has_avx512())
        return (brm_unit){&brm_kernels_avx512, &brm_beams_avx512, &brm_volumes_avx512,
                          &brm_multiple_avx512};
#endif
#if defined(BRM_BUILDS_AVX2)
    if (isa == BRUME_ISA_AVX2 && has_avx2())
        return (brm_unit){&brm_kernels_avx2, &brm_beams_avx2, &brm_volumes_avx2,
                          &brm_multiple_avx2};
#endif
#if defined(BRM_BUILDS_SSE2)
    if (isa == BRUME_ISA_SSE2)
        return (brm_unit){&brm_kernels_sse2, &brm_beams_sse2, &brm_volumes_sse2,
                          &brm_multiple_sse2};
#endif
#if defined(BRM_BUILDS_NEON)
    if (isa == BRUME_ISA_NEON)
        return (brm_unit){&brm_kernels_neon, &brm_beams_neon, &brm_volumes_neon,
                          &brm_multiple_neon};
#endif
#if defined(BRM_BUILDS_WASM)
    if (isa == BRUME_ISA_WASM)
        return (brm_unit){&brm_kernels_wasm, &brm_beams_wasm, &brm_volumes_wasm,
                          &brm_multiple_wasm};
#endif
#if defined(BRM_BUILDS_SCALAR)
    if (isa == BRUME_ISA_SCALAR)
        return (brm_unit){&brm_kernels_scalar, &brm_beams_scalar, &brm_volumes_scalar,
                          &brm_multiple_scalar};
#endif
    return (brm_unit){NULL, NULL, NULL, NULL};
}
