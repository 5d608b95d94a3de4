/* The kernel language's primitives in C: see kernel/README.md. The build defines one BRM_LANES_
 * macro for each vector unit; with none a lane is one float, in standard C. CPU code also gets:
 *
 *     LANES                     how many lanes there are
 *     load, store               LANES floats, at any alignment
 *     gather                    table[index]
 *     gather_of_4               the same, and quicker, from a table of 4
 *     mask_bits                 a bit for each lane
 *     load_block, store_block   rows of up to four floats, a stride apart
 *
 *
 * A unit that cannot fuse rounds madd twice. With BRM_MIMIC_FUSION it goes through doubles instead,
 * which is slower but differs from a fused result only about once in 2^29. */
#ifndef BRUME_CPU_LANES_H
#define BRUME_CPU_LANES_H

#include "cpu/constants.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Windows has macros called min and max, and POSIX a function called select. */
#undef min
#undef max
#define select select_lanes

/* Inlining it all makes the kernels quick, and takes twenty times as long to compile. A build that
 * is only for checks may define BRM_QUICK_BUILD. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(BRM_QUICK_BUILD)
#define FUNCTION static inline __attribute__((always_inline))
#else
#define FUNCTION static inline
#endif
#define F(literal) ((float)(literal))
#define K(literal) splat(F(literal))

/* Enough for every Gauss rule of the default tier to be one batch, up to an anisotropy of 0.92. */
#define LOOP_BATCH 32
#define EACH_ITEM(count) for (int item = 0; item < (count); item++)

/* Adding this leaves a float no fraction, and puts its whole part in the low bits. */
#define ROUNDING_SHIFT 12582912.0f

#if defined(BRM_LANES_AVX512)
#include "cpu/lanes_avx512.h"
#elif defined(BRM_LANES_AVX2)
#include "cpu/lanes_avx2.h"
#elif defined(BRM_LANES_SSE2) || defined(BRM_LANES_NEON) || defined(BRM_LANES_WASM)
#include "cpu/lanes_128.h"
#else
#include "cpu/lanes_scalar.h"
#endif

FUNCTION real load(const float *values) {
    real x;
    memcpy(&x, values, sizeof x);
    return x;
}

FUNCTION void store(float *values, real x) { memcpy(values, &x, sizeof x); }

#if !defined(BRM_LANES_AVX512) && !defined(BRM_LANES_AVX2)
FUNCTION real gather_of_32(const float *table, integer index) { return gather(table, index); }

FUNCTION real load_block(const float *values, ptrdiff_t stride) {
    (void)stride;
    return load(values);
}

FUNCTION void store_block(float *values, ptrdiff_t stride, real x) {
    (void)stride;
    store(values, x);
}
#endif

FUNCTION lane_bits bits_of(real x) {
    lane_bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

FUNCTION real with_bits(lane_bits bits) {
    real x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* A large struct is passed by its address. */
#define BORROWED(type, name) const type *name
#define LIST(type, entry, name, count)                                                             \
    STRUCT(type) { entry name[count]; }
#define AT(list, name, i) (list).name[i]
#define CHANGED(type, name) type *restrict name /* NOLINT(bugprone-macro-parentheses) */
#define FILLED(type, name) CHANGED(type, name)
#define BORROW(name) (&(name))
#define OF(name) (*(name))

FUNCTION int to_int(float x) { return (int)x; }
FUNCTION float to_float(int n) { return (float)n; }
FUNCTION integer splat_integer(int n) { return (integer){0} + n; }
FUNCTION lane_bits as_bits(integer n) { return (lane_bits)n; }
FUNCTION integer as_integer(lane_bits bits) { return (integer)bits; }
FUNCTION mask splat_mask(bool b) { return integer_less(splat_integer(0), splat_integer(b)); }

FUNCTION integer select_integer(mask m, integer a, integer b) {
    return as_integer(bits_of(select(m, with_bits(as_bits(a)), with_bits(as_bits(b)))));
}

FUNCTION real clamp(real x, real low, real high) { return min(max(x, low), high); }

FUNCTION real absolute(real x) { return with_bits(bits_of(x) & 0x7fffffffU); }

FUNCTION real power_of_two(real n) { return with_bits(bits_of(n + (ROUNDING_SHIFT + 127)) << 23); }

FUNCTION real exponent_of(real x) { return to_real((integer)(bits_of(x) >> 23) - 127); }

FUNCTION float lane_of(const real *x, int lane) { return ((const float *)x)[lane]; }
FUNCTION float first_lane(real x) { return lane_of(&x, 0); }

FUNCTION int smaller(int a, int b) { return a < b ? a : b; }
FUNCTION float larger(float a, float b) { return a > b ? a : b; }

/* 0, 1, 2 and so on. */
FUNCTION real lane_numbers(void) {
    static const float numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

#endif
