/* Three doubles, passed by value. */
#ifndef BRUME_TRUTH_VECTOR_H
#define BRUME_TRUTH_VECTOR_H

#include <math.h>

#define TRUTH_PI 3.14159265358979323846
#define TRUTH_DEGREE (TRUTH_PI / 180)

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_of(double x, double y, double z) { return (vec3){x, y, z}; }
static inline vec3 vec3_scale(vec3 v, double s) { return vec3_of(v.x * s, v.y * s, v.z * s); }
static inline double vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(vec3 v) { return sqrt(vec3_dot(v, v)); }
static inline vec3 vec3_unit(vec3 v) { return vec3_scale(v, 1 / vec3_length(v)); }

/* from + direction * distance */
static inline vec3 vec3_along(vec3 from, vec3 direction, double distance) {
    const vec3 step = vec3_scale(direction, distance);
    return vec3_of(from.x + step.x, from.y + step.y, from.z + step.z);
}

static inline vec3 vec3_between(vec3 from, vec3 to) { return vec3_along(to, from, -1); }

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The part of `v` at right angles to a unit axis. */
static inline vec3 vec3_across(vec3 v, vec3 axis) {
    return vec3_along(v, axis, -vec3_dot(v, axis));
}

/* Turns `v` by the shortest rotation between two unit vectors that are not opposite (Rodrigues). */
static inline vec3 vec3_turn(vec3 v, vec3 from, vec3 to) {
    const vec3 axis = vec3_cross(from, to);
    const vec3 swing = vec3_cross(axis, v);
    return vec3_along(vec3_along(v, swing, 1), vec3_cross(axis, swing),
                      1 / (1 + vec3_dot(from, to)));
}

static inline void vec3_store(vec3 v, double out[3]) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

#endif
