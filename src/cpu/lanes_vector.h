/* What all the vector units share, in GCC's and Clang's vector extensions. LANES comes first. */
typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t whole __attribute__((vector_size(4 * LANES)));
typedef uint32_t lane_bits __attribute__((vector_size(4 * LANES)));

FUNCTION real spread(float x) { return x - (real){0}; }
FUNCTION whole whole_part(real x) { return __builtin_convertvector(x, whole); }
FUNCTION real to_real(whole n) { return __builtin_convertvector(n, real); }

#ifndef BRM_LANES_AVX512
typedef whole mask;
FUNCTION mask less(real a, real b) { return a < b; }
FUNCTION mask both(mask a, mask b) { return a & b; }
FUNCTION mask either(mask a, mask b) { return a | b; }
FUNCTION mask opposite(mask a) { return ~a; }
#endif
