#include "cpu/kernels.h"

const brm_kernels *brm_kernels_for(brume_isa isa) {
#if defined(BRM_BUILDS_X86)
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (isa == BRUME_ISA_AVX512 && has_avx2 && has_avx512)
        return &brm_kernels_avx512;
    if (isa == BRUME_ISA_AVX2 && has_avx2)
        return &brm_kernels_avx2;
    if (isa == BRUME_ISA_SSE2)
        return &brm_kernels_sse2;
#elif defined(BRM_BUILDS_NEON)
    if (isa == BRUME_ISA_NEON)
        return &brm_kernels_neon;
#endif
    return isa == BRUME_ISA_SCALAR ? &brm_kernels_scalar : NULL;
}
