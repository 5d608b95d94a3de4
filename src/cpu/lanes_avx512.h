/* Sixteen lanes: AVX-512 F, DQ, BW and VL. */
#include <immintrin.h>

enum { LANES = 16 };
#include "cpu/lanes_vector.h"
typedef __mmask16 mask;

FUNCTION real madd(real a, real b, real c) { return _mm512_fmadd_ps(a, b, c); }
FUNCTION real least(real a, real b) { return _mm512_min_ps(a, b); }
FUNCTION real most(real a, real b) { return _mm512_max_ps(a, b); }
FUNCTION real root(real x) { return _mm512_sqrt_ps(x); }
FUNCTION real nearest(real x) { return _mm512_roundscale_ps(x, _MM_FROUND_NO_EXC); }
FUNCTION mask less(real a, real b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
FUNCTION mask both(mask a, mask b) { return _kand_mask16(a, b); }
FUNCTION mask either(mask a, mask b) { return _kor_mask16(a, b); }
FUNCTION mask opposite(mask a) { return _knot_mask16(a); }
FUNCTION real pick(mask m, real a, real b) { return _mm512_mask_blend_ps(m, b, a); }
FUNCTION bool any(mask m) { return m != 0; }

FUNCTION real gather(const float *table, whole index) {
    return _mm512_i32gather_ps((__m512i)index, table, 4);
}
