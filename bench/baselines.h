/* What a programmer would write without Brume. */
#ifndef BRUME_BENCH_BASELINES_H
#define BRUME_BENCH_BASELINES_H

#include <brume/brume.h>

typedef struct plain_frame {
    int width, height;
    float *rgb[3];
    const float *depth;
    /* A pixel's ray is corner + x * right + y * down, for each unit of view z. */
    float corner[3], right[3], down[3];
    float density_at_eye, height_falloff, color[3];
} plain_frame;

/* Height fog in a plain loop on libm, built at -O2. */
void plain_fog(void *frame);

/* The baselines that get the product's lanes, one table for each instruction set. */
typedef struct baselines {
    /* The least that any fog must do: read the depth, and rewrite the colour. */
    void (*rewrite)(void *frame);
} baselines;

extern const baselines baselines_scalar, baselines_sse2, baselines_avx2, baselines_avx512,
    baselines_neon;

static inline const baselines *baselines_for(brume_isa isa) {
#if defined(BRM_BUILDS_X86)
    const baselines *tables[] = {[BRUME_ISA_SSE2] = &baselines_sse2,
                                 [BRUME_ISA_AVX2] = &baselines_avx2,
                                 [BRUME_ISA_AVX512] = &baselines_avx512};
    return isa == BRUME_ISA_SCALAR ? &baselines_scalar : tables[isa];
#elif defined(BRM_BUILDS_NEON)
    return isa == BRUME_ISA_SCALAR ? &baselines_scalar : &baselines_neon;
#else
    (void)isa;
    return &baselines_scalar;
#endif
}

#endif
