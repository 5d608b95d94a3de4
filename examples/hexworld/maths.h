/* Vectors, and matrices as OpenGL keeps them: by columns, with the translation in 12 to 14. */
#ifndef HEXWORLD_MATHS_H
#define HEXWORLD_MATHS_H

#include <math.h>

#define DEGREE 0.017453292f

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef struct mat4 {
    float m[16];
} mat4;

static inline vec3 plus(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 times(vec3 a, float k) { return (vec3){a.x * k, a.y * k, a.z * k}; }
static inline vec3 minus(vec3 a, vec3 b) { return plus(a, times(b, -1)); }
static inline vec3 mix(vec3 a, vec3 b, float t) { return plus(times(a, 1 - t), times(b, t)); }
static inline vec3 raised(vec3 a, float by) { return (vec3){a.x, a.y + by, a.z}; }
static inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline vec3 unit(vec3 a) { return times(a, 1 / sqrtf(dot(a, a))); }
static inline vec3 cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A level unit vector, clockwise from north, which is -z. */
static inline vec3 compass(float degrees) {
    return (vec3){sinf(degrees * DEGREE), 0, -cosf(degrees * DEGREE)};
}

static inline float smoothstep(float from, float to, float x) {
    float t = fminf(fmaxf((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static inline mat4 product(mat4 a, mat4 b) {
    mat4 p = {{0}};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            p.m[i] += a.m[4 * k + i % 4] * b.m[i - i % 4 + k];
    return p;
}

/* World to view, for an eye that looks along the unit vector `ahead`. */
static inline mat4 view_matrix(vec3 eye, vec3 ahead) {
    vec3 x = unit(cross(ahead, (vec3){0, 1, 0})), y = cross(x, ahead), z = times(ahead, -1);
    return (mat4){{x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, -dot(x, eye), -dot(y, eye),
                   -dot(z, eye), 1}};
}

/* It has no far plane, as the air would end there. */
static inline mat4 perspective_matrix(float fov, float aspect, float near_plane) {
    float zoom = 1 / tanf(fov * DEGREE / 2);
    return (mat4){{[0] = zoom / aspect, [5] = zoom, [10] = -1, [11] = -1, [14] = -2 * near_plane}};
}

#endif
