// The model's primitives in HLSL, from shader model 4.
#define real float
#define mask bool
#define FUNCTION
#define GLOBAL static
#define STRUCT(name) struct name
#define K(literal) float(literal)
#define F(literal) float(literal)

real spread(float x) { return x; }
real madd(real a, real b, real c) { return mad(a, b, c); }
real least(real a, real b) { return min(a, b); }
real most(real a, real b) { return max(a, b); }
real magnitude(real x) { return abs(x); }
real root(real x) { return sqrt(x); }
real nearest(real x) { return round(x); }
real power_of_two(real n) { return asfloat((int(n) + 127) << 23); }
real exponent_of(real x) { return float((asint(x) >> 23) - 127); }
mask less(real a, real b) { return a < b; }
mask both(mask a, mask b) { return a && b; }
mask either(mask a, mask b) { return a || b; }
mask opposite(mask a) { return !a; }
real pick(mask m, real a, real b) { return m ? a : b; }
