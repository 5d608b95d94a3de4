/* Eight lanes: AVX2 with FMA. */
#include <immintrin.h>

enum { LANES = 8 };
#include "cpu/lanes_vector.h"

FUNCTION real madd(real a, real b, real c) { return _mm256_fmadd_ps(a, b, c); }
FUNCTION real least(real a, real b) { return _mm256_min_ps(a, b); }
FUNCTION real most(real a, real b) { return _mm256_max_ps(a, b); }
FUNCTION real root(real x) { return _mm256_sqrt_ps(x); }
FUNCTION real nearest(real x) { return _mm256_round_ps(x, _MM_FROUND_NO_EXC); }
FUNCTION real pick(mask m, real a, real b) { return _mm256_blendv_ps(b, a, (real)m); }
FUNCTION bool any(mask m) { return _mm256_movemask_ps((real)m) != 0; }

FUNCTION real gather(const float *table, whole index) {
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
}
