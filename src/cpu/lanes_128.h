/* Four lanes: SSE2 and WebAssembly, which do not fuse, and NEON, which does. */
enum { LANES = 4 };
#include "cpu/lanes_vector.h"

FUNCTION real select(mask m, real a, real b) {
    return (real)((m & (integer)a) | (~m & (integer)b));
}

FUNCTION real gather(const float *table, integer index) {
    return (real){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

FUNCTION mask differs(real a, real b) { return a != b; }
FUNCTION real only(mask m, real x) { return (real)(m & (integer)x); }
FUNCTION uint32_t mask_bits(mask m) {
    return (uint32_t)((m[0] & 1) | (m[1] & 2) | (m[2] & 4) | (m[3] & 8));
}

FUNCTION real gather_of_4(const float *table, integer index) { return gather(table, index); }

#ifdef BRM_LANES_NEON
#include <arm_neon.h>

FUNCTION real madd(real a, real b, real c) { return vfmaq_f32(c, a, b); }
/* NEON's own minimum and maximum treat NaN and signed zeros otherwise than x86's. */
FUNCTION real min(real a, real b) { return select(a < b, a, b); }
FUNCTION real max(real a, real b) { return select(a > b, a, b); }
FUNCTION real square_root(real x) { return vsqrtq_f32(x); }
FUNCTION real round_even(real x) { return vrndnq_f32(x); }
FUNCTION bool any(mask m) { return vmaxvq_u32((uint32x4_t)m) != 0; }
#elif defined(BRM_LANES_WASM)
#include <wasm_simd128.h>

FUNCTION real madd(real a, real b, real c) { return a * b + c; }
/* With their arguments swapped, these are x86's minimum and maximum. */
FUNCTION real min(real a, real b) { return (real)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
FUNCTION real max(real a, real b) { return (real)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
FUNCTION real square_root(real x) { return (real)wasm_f32x4_sqrt((v128_t)x); }
FUNCTION real round_even(real x) { return (real)wasm_f32x4_nearest((v128_t)x); }
FUNCTION bool any(mask m) { return wasm_v128_any_true(m); }
#else
#include <emmintrin.h>

#ifdef BRM_MIMIC_FUSION
FUNCTION __m128 madd_low_pair(real a, real b, real c) {
    return _mm_cvtpd_ps(_mm_cvtps_pd(a) * _mm_cvtps_pd(b) + _mm_cvtps_pd(c));
}

FUNCTION real madd(real a, real b, real c) {
    real high = madd_low_pair(_mm_movehl_ps(a, a), _mm_movehl_ps(b, b), _mm_movehl_ps(c, c));
    return _mm_movelh_ps(madd_low_pair(a, b, c), high);
}
#else
FUNCTION real madd(real a, real b, real c) { return a * b + c; }
#endif
FUNCTION real min(real a, real b) { return _mm_min_ps(a, b); }
FUNCTION real max(real a, real b) { return _mm_max_ps(a, b); }
FUNCTION real square_root(real x) { return _mm_sqrt_ps(x); }
FUNCTION real round_even(real x) { return (x + ROUNDING_SHIFT) - ROUNDING_SHIFT; }
FUNCTION bool any(mask m) { return _mm_movemask_ps((real)m) != 0; }
#endif

/* A float of 2^22 or more is left as it is, though it may end in a half. */
FUNCTION real round_down(real x) {
    real n = round_even(x);
    return select(both(x > -0x1p22f, x < 0x1p22f), n - only(x < n, splat(1)), x);
}
