#include "terrain.h"

#include <math.h>

const vec3 sun = {-0.8682f, 0.2924f, 0.4009f};

static uint32_t hash(int32_t i, int32_t j) {
    uint32_t h = (uint32_t)i * 0x9E3779B1u + (uint32_t)j * 0x85EBCA77u;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    return h ^ (h >> 13);
}

float chance(int32_t i, int32_t j, int32_t salt) {
    return (float)(hash((int32_t)hash(i, j), salt) >> 8) / 16777216.0f;
}

static float slope_at(int32_t i, int32_t j, float dx, float dy) {
    uint32_t h = hash(i, j);
    return ((float)(h & 0xFFFF) - 32768) * dx + ((float)(h >> 16) - 32768) * dy;
}

/* Perlin's gradient noise. */
static float noise(float x, float y) {
    int32_t i = (int32_t)x - (x < 0), j = (int32_t)y - (y < 0);
    float dx = x - (float)i, dy = y - (float)j;
    float u = dx * dx * (3 - 2 * dx), v = dy * dy * (3 - 2 * dy);
    float low = lerp(slope_at(i, j, dx, dy), slope_at(i + 1, j, dx - 1, dy), u);
    float high = lerp(slope_at(i, j + 1, dx, dy - 1), slope_at(i + 1, j + 1, dx - 1, dy - 1), u);
    return lerp(low, high, v) / 20000;
}

/* Each octave is also turned, so that the lattices do not line up. */
static void next_octave(float *x, float *y) {
    float turned = 1.6f * *x - 1.2f * *y + 7.3f;
    *y = 1.2f * *x + 1.6f * *y + 3.1f;
    *x = turned;
}

float fractal(float x, float y, int octaves) {
    float sum = 0, amplitude = 0.7f;
    for (int octave = 0; octave < octaves; octave++) {
        sum += amplitude * noise(x, y);
        amplitude *= 0.55f;
        next_octave(&x, &y);
    }
    return sum;
}

float ridges(float x, float y, int octaves) {
    float sum = 0, amplitude = 0.55f, weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        float crest = 1 - fabsf(noise(x, y));
        crest *= crest * weight;
        sum += amplitude * crest;
        weight = saturate(0.25f + 1.3f * crest);
        amplitude *= 0.45f;
        next_octave(&x, &y);
    }
    return sum;
}

float terrain_height(float x, float z, int octaves) {
    float river = 120 + 330 * sinf(z / 520 + 3.6f) * smoothstep(0, 2500, z) + 60 * sinf(z / 170);
    float bank = fabsf(x - river);
    float valley = smoothstep(-60, 700 + 0.08f * z, bank);
    float head = smoothstep(6500, 11000, z);
    float massif = expf(-((x - 1500) * (x - 1500) + (z - 13000) * (z - 13000)) / 9e6f);
    float relief = 330 + 0.085f * z + 300 * smoothstep(9000, 15000, z) + 900 * massif;
    float hills = relief * ridges(x / 3100 + 11.3f, z / 2500 + 4.6f, octaves);
    float lookout = 250 * expf(-((x + 260) * (x + 260) + (z - 330) * (z - 330)) / 130000);
    float bed = 9 * smoothstep(10, 60, bank) - 7;
    return hills * lerp(valley, 1, head) + 500 * massif + lookout + bed;
}

float terrain_forest(vec3 p) {
    float patches = fractal(p.x / 420 + 3, p.z / 420, 4);
    return smoothstep(-0.22f, 0.05f, patches) * smoothstep(3, 14, p.y) *
           smoothstep(760, 560, p.y - 250 * patches);
}

/* The height below which the sun is hidden, on a grid over the land in view. */
enum { CELLS = 720, CELL_SIZE = 30, GRID_LEFT = -CELLS * CELL_SIZE / 2 };
static float shadow_top[CELLS][CELLS + 1];

/* A shadow's top sinks steadily away from the sun, so one sweep from the left finds them all. */
void terrain_cast_shadows(void) {
    float drift = sun.z / -sun.x, drop = CELL_SIZE * sun.y / -sun.x;
    for (int i = 1; i < CELLS; i++) {
        for (int j = 0; j < CELLS; j++) {
            float x = (float)(GRID_LEFT + i * CELL_SIZE), z = (float)(j * CELL_SIZE);
            float cast = lerp(shadow_top[i - 1][j], shadow_top[i - 1][j + 1], drift) - drop;
            shadow_top[i][j] = fmaxf(terrain_height(x, z, 6), cast);
        }
    }
}

float terrain_sunlight(vec3 p) {
    float u = fminf(fmaxf((p.x - GRID_LEFT) / CELL_SIZE, 0), CELLS - 2);
    float v = fminf(p.z / CELL_SIZE, CELLS - 2);
    int i = (int)u, j = (int)v;
    float left = lerp(shadow_top[i][j], shadow_top[i][j + 1], v - (float)j);
    float right = lerp(shadow_top[i + 1][j], shadow_top[i + 1][j + 1], v - (float)j);
    float softness = 12 + 0.003f * p.z;
    return smoothstep(-softness, 0.3f * softness, p.y - lerp(left, right, u - (float)i));
}
