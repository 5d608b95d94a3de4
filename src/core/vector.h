/* Vectors in double precision, for preparing a frame. */
#ifndef BRUME_CORE_VECTOR_H
#define BRUME_CORE_VECTOR_H

#include "cpu/constants.h"

#include <math.h>

typedef struct vec {
    double x, y, z;
} vec;

/* The rows of a matrix. */
typedef struct basis {
    vec x, y, z;
} basis;

static inline vec vec_of(const double v[3]) { return (vec){v[0], v[1], v[2]}; }
static inline vec vec_add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec vec_sub(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec vec_scale(vec a, double s) { return (vec){a.x * s, a.y * s, a.z * s}; }
static inline double vec_dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec_length(vec a) { return sqrt(vec_dot(a, a)); }
static inline double vec_largest(vec a) { return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z))); }
static inline triple vec_floats(vec a) { return (triple){(float)a.x, (float)a.y, (float)a.z}; }

static inline vec vec_cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* For any length that is finite and not 0. */
static inline vec vec_unit(vec a) {
    double largest = vec_largest(a);
    vec b = {a.x / largest, a.y / largest, a.z / largest};
    return vec_scale(b, 1 / vec_length(b));
}

static inline vec basis_times(basis m, vec v) {
    return (vec){vec_dot(m.x, v), vec_dot(m.y, v), vec_dot(m.z, v)};
}

static inline basis basis_transposed(basis m) {
    return (basis){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/* The volume that the rows span, over the most that rows of their lengths could. */
static inline double basis_soundness(basis m) {
    return fabs(vec_dot(vec_unit(m.x), vec_cross(vec_unit(m.y), vec_unit(m.z))));
}

static inline basis basis_inverse(basis m) {
    double scale = 1 / vec_dot(m.x, vec_cross(m.y, m.z));
    return basis_transposed((basis){vec_scale(vec_cross(m.y, m.z), scale),
                                    vec_scale(vec_cross(m.z, m.x), scale),
                                    vec_scale(vec_cross(m.x, m.y), scale)});
}

#endif
