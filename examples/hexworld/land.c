#include "land.h"

float next_random(uint32_t *seed) {
    uint32_t bits = *seed += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return (float)(bits >> 8) / (1 << 24);
}

static uint32_t seed_of(int i, int j) {
    return (uint32_t)i * 0x2C1B3C6Du ^ (uint32_t)j * 0x297A2D39u;
}

static float lattice(int i, int j) {
    uint32_t seed = seed_of(i, j);
    return 2 * next_random(&seed) - 1;
}

/* Smooth, from -1 to 1, with bumps about `size` apart that lie askew to the hexagons. */
static float noise(vec3 p, float size) {
    float x = (0.8f * p.x + 0.6f * p.z) / size + size, z = (0.8f * p.z - 0.6f * p.x) / size;
    int i = (int)floorf(x), j = (int)floorf(z);
    float u = smoothstep(0, 1, x - (float)i), v = smoothstep(0, 1, z - (float)j);
    return (lattice(i, j) * (1 - u) + lattice(i + 1, j) * u) * (1 - v) +
           (lattice(i, j + 1) * (1 - u) + lattice(i + 1, j + 1) * u) * v;
}

static float height_at(vec3 p, float roughness) {
    float relief = 0.7f * noise(p, 64) + 0.3f * noise(p, 27);
    float crags = smoothstep(0.15f, 0.85f, relief);
    float ridges = 1 - fabsf(noise(p, 17));
    return 2 + 9 * relief + noise(p, 9) + crags * (7 + 13 * ridges + 3 * roughness);
}

cell cell_of(int column, int row) {
    cell c = {.seed = seed_of(column, row)};
    c.top.x = COLUMN_SPACING * ((float)column + (row % 2 ? 0.5f : 0));
    c.top.z = ROW_SPACING * (float)row;
    float height = height_at(c.top, next_random(&c.seed));
    float ragged = height + 3 * next_random(&c.seed);
    c.top.y = fmaxf(0, ceilf(2 * height) / 2);
    c.water_depth = fmaxf(0, -height);
    c.woods = smoothstep(-0.1f, 0.6f, noise(c.top, 23));
    if (height <= 1)
        c.ground = height <= 0 ? WATER : SAND;
    else if (ragged < 13)
        c.ground = GRASS;
    else
        c.ground = ragged < 22 ? ROCK : SNOW;
    return c;
}

/* Exact near a hexagon's middle, and near enough elsewhere for walking. */
cell cell_under(vec3 point) {
    int row = (int)lroundf(point.z / ROW_SPACING);
    return cell_of((int)lroundf(point.x / COLUMN_SPACING - (row % 2 ? 0.5f : 0)), row);
}
