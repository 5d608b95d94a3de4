/* One lane, in standard C. It does not fuse, and gives the same bits as SSE2. */
#include <math.h>

enum { LANES = 1 };
typedef float real;
typedef bool mask;
typedef int32_t whole;
typedef uint32_t lane_bits;

FUNCTION real spread(float x) { return x; }
#ifdef BRM_MIMIC_FUSION
FUNCTION real madd(real a, real b, real c) { return (float)((double)a * b + c); }
#else
FUNCTION real madd(real a, real b, real c) { return a * b + c; }
#endif
FUNCTION real least(real a, real b) { return a < b ? a : b; }
FUNCTION real most(real a, real b) { return a > b ? a : b; }
FUNCTION real root(real x) { return sqrtf(x); }
FUNCTION real nearest(real x) { return (x + ROUNDING_SHIFT) - ROUNDING_SHIFT; }
FUNCTION mask less(real a, real b) { return a < b; }
FUNCTION mask both(mask a, mask b) { return a && b; }
FUNCTION mask either(mask a, mask b) { return a || b; }
FUNCTION mask opposite(mask a) { return !a; }
FUNCTION real pick(mask m, real a, real b) { return m ? a : b; }
FUNCTION bool any(mask m) { return m; }
FUNCTION whole whole_part(real x) { return (whole)x; }
FUNCTION real to_real(whole n) { return (real)n; }
FUNCTION real gather(const float *table, whole index) { return table[index]; }
