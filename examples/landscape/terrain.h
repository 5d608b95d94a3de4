/* The demo's valley, in metres: x is to the right, y is up and z is into the picture. */
#ifndef BRUME_EXAMPLES_TERRAIN_H
#define BRUME_EXAMPLES_TERRAIN_H

#include <stdint.h>

typedef struct vec3 {
    float x, y, z;
} vec3;

static inline float lerp(float a, float b, float t) { return a + (b - a) * t; }
static inline float saturate(float t) { return t < 0 ? 0 : t > 1 ? 1 : t; }
static inline float smoothstep(float from, float to, float at) {
    float t = saturate((at - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/* The unit vector toward the sun, which is low, ahead and to the left. */
extern const vec3 sun;

/* From 0 to 1, and always the same for a cell. */
float chance(int32_t i, int32_t j, int32_t salt);

/* Smooth noise from about -1 to 1, with each octave twice as fine as the last. */
float fractal(float x, float y, int octaves);

/* Musgrave's ridged multifractal: sharp crests, with the detail gathered on high ground. */
float ridges(float x, float y, int octaves);

/* The river's surface is at 0. */
float terrain_height(float x, float z, int octaves);

/* From 0 to 1: how densely trees stand at a point on the ground. */
float terrain_forest(vec3 p);

/* Call once, before terrain_sunlight. */
void terrain_cast_shadows(void);

/* From 0 in a mountain's shadow to 1 in full sun. */
float terrain_sunlight(vec3 p);

#endif
