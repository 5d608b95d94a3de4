/* Renders the demo's input, a mountain valley with no air in it, as linear colour and view z:
 *
 *     landscape COLOR.pfm DEPTH.pfm
 *
 * It stands in for your renderer and uses nothing of Brume. landscape.yaml repeats its camera. */
#include "terrain.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 1920, HEIGHT = 1080, EYE_HEIGHT = 330, FARTHEST = 20000 };
static const float focal =
    HEIGHT / (2 * 0.305731f); /* pixels, for a vertical field of 34 degrees */

/* Rows run upward, as in a PFM file. */
static vec3 color[HEIGHT][WIDTH];
static float depth[HEIGHT][WIDTH];

static float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static vec3 scale(vec3 a, float s) { return (vec3){a.x * s, a.y * s, a.z * s}; }
static vec3 normalize(vec3 a) { return scale(a, 1 / sqrtf(dot(a, a))); }
static vec3 mix(vec3 a, vec3 b, float t) {
    return (vec3){lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)};
}

/* The camera is level, so each column of pixels sees one upright slice of the land. */
static vec3 ray_through(int column, int row) {
    return (vec3){((float)column + 0.5f - 0.5f * WIDTH) / focal,
                  ((float)row + 0.5f - 0.5f * HEIGHT) / focal, 1};
}
static float column_of(vec3 p) { return 0.5f * WIDTH + focal * p.x / p.z; }
static float row_of(vec3 p) { return 0.5f * HEIGHT + focal * (p.y - EYE_HEIGHT) / p.z; }

static vec3 sky(vec3 ray) {
    float rise = fmaxf(ray.y, 0), sunward = smoothstep(0.15f, 1, dot(normalize(ray), sun));
    vec3 low = mix((vec3){0.86f, 0.66f, 0.58f}, (vec3){1.1f, 0.8f, 0.46f}, sunward);
    vec3 high = mix((vec3){0.09f, 0.22f, 0.52f}, (vec3){0.3f, 0.46f, 0.7f}, sunward);
    vec3 clear = mix(low, high, smoothstep(-0.04f, 0.33f, rise));

    float reach = 1 / (rise + 0.06f), x = ray.x * reach;
    float wisps = fractal(0.8f * x + 0.3f * reach + 5, 1.3f * reach - 0.35f * x, 6);
    vec3 cloud = mix((vec3){0.9f, 0.68f, 0.62f}, (vec3){1.1f, 0.88f, 0.64f}, sunward);
    return mix(clear, cloud, 0.8f * smoothstep(0, 0.7f, wisps) * smoothstep(0.06f, 0.16f, rise));
}

static vec3 lit(vec3 albedo, vec3 p, vec3 normal) {
    float direct = fmaxf(dot(normal, sun), 0) * terrain_sunlight(p);
    float ambient = 0.6f + 0.4f * normal.y;
    return (vec3){albedo.x * (4.4f * direct + 0.24f * ambient),
                  albedo.y * (2.7f * direct + 0.36f * ambient),
                  albedo.z * (1.3f * direct + 0.56f * ambient)};
}

static vec3 ground(vec3 p) {
    enum { OCTAVES = 9 };
    float step = 1 + p.z / focal, here = terrain_height(p.x, p.z, OCTAVES);
    vec3 normal = normalize((vec3){here - terrain_height(p.x + step, p.z, OCTAVES), step,
                                   here - terrain_height(p.x, p.z + step, OCTAVES)});
    float mottle = fractal(p.x / 60, p.z / 60, 4);
    vec3 albedo = mix((vec3){0.09f, 0.17f, 0.03f}, (vec3){0.2f, 0.21f, 0.04f}, 0.5f + mottle);
    albedo = mix(albedo, (vec3){0.02f, 0.045f, 0.02f}, terrain_forest(p));
    float bare = smoothstep(0.8f, 0.62f, normal.y - p.y / 4500);
    albedo = mix(albedo, (vec3){0.15f, 0.13f, 0.12f}, bare * smoothstep(350, 700, p.y));
    float snow = smoothstep(1480, 1560, p.y + 900 * normal.y + 120 * mottle);
    return lit(mix(albedo, (vec3){0.62f, 0.66f, 0.72f}, snow), p, normal);
}

static vec3 river(vec3 ray) { return scale(sky((vec3){ray.x, -ray.y, 1}), 0.7f); }

/* Walks away from the eye, and fills the rows that each step rises above. */
static void draw_column(int column) {
    int row = 0;
    vec3 p = {0, 0, 120};
    float z_before = p.z, top_before = -HEIGHT;
    while (p.z < FARTHEST) {
        p.x = ray_through(column, 0).x * p.z;
        p.y = fmaxf(terrain_height(p.x, p.z, 8), 0);
        float top = row_of(p);
        for (; row < HEIGHT && (float)row + 0.5f < top; row++) {
            float z = lerp(z_before, p.z, ((float)row + 0.5f - top_before) / (top - top_before));
            vec3 ray = ray_through(column, row);
            depth[row][column] = z;
            color[row][column] =
                p.y > 0 ? ground((vec3){ray.x * z, EYE_HEIGHT + ray.y * z, z}) : river(ray);
        }
        z_before = p.z;
        top_before = top;
        /* Land that lies far below what is already drawn can be crossed in longer steps. */
        p.z *= 1.002f + fminf(((float)row - top) / focal, 0.02f);
    }
    for (; row < HEIGHT; row++) {
        depth[row][column] = INFINITY;
        color[row][column] = sky(ray_through(column, row));
    }
}

/* A conifer is a cone of drooping, ragged tiers that faces the eye. */
static void draw_tree(vec3 foot, float height, vec3 albedo) {
    float size = focal * height / foot.z, middle = column_of(foot), base = row_of(foot);
    int last_row = (int)fminf(base + size, HEIGHT - 1);
    int last_column = (int)fminf(middle + 0.25f * size, WIDTH - 1);
    for (int row = (int)fmaxf(base, 0); row <= last_row; row++) {
        for (int column = (int)fmaxf(middle - 0.25f * size, 0); column <= last_column; column++) {
            if (depth[row][column] < foot.z - 0.2f * height)
                continue;
            float u = ((float)column + 0.5f - middle) / size, v = ((float)row + 0.5f - base) / size;
            float twigs = fractal(30 * u + foot.x, 30 * v + foot.z, 2);
            float tiers = 11 * (v + 0.45f * fabsf(u)) + 0.6f * twigs;
            float droop = ceilf(tiers) - tiers;
            float radius = 0.2f * (1 - v) * (0.62f + 0.38f * droop + 0.25f * twigs);
            if (fabsf(u) >= radius)
                continue;
            float side = u / radius;
            vec3 normal = normalize((vec3){side + 0.6f * twigs, 0.6f, fabsf(side) - 0.6f});
            vec3 p = {foot.x, foot.y + v * height, foot.z};
            color[row][column] = lit(scale(albedo, (0.3f + v) * (0.6f + 0.6f * droop)), p, normal);
            depth[row][column] = foot.z - 0.2f * height;
        }
    }
}

static void draw_forest(void) {
    enum { SPACING = 11, ROWS = 620 };
    for (int j = 14; j < ROWS; j++) {
        for (int i = -j * 6 / 10 - 2; i <= j * 6 / 10 + 2; i++) {
            vec3 foot = {((float)i + chance(i, j, 1)) * SPACING, 0,
                         ((float)j + chance(i, j, 2)) * SPACING};
            foot.y = terrain_height(foot.x, foot.z, 6) - 1;
            if (foot.y < 2 || chance(i, j, 3) > 0.006f + 0.8f * terrain_forest(foot))
                continue;
            /* Golden larches stand in groves among the spruces. */
            float larch = fractal(foot.x / 300, foot.z / 300 + 9, 2) + chance(i, j, 4);
            vec3 albedo = mix((vec3){0.035f, 0.085f, 0.035f}, (vec3){0.26f, 0.19f, 0.03f},
                              smoothstep(0.75f, 1.25f, larch));
            draw_tree(foot, 16 + 16 * chance(i, j, 5), albedo);
        }
    }
}

static int write_pfm(const char *path, const char *kind, const void *pixels, size_t bytes) {
    FILE *file = fopen(path, "wb");
    if (file) {
        fprintf(file, "%s\n%d %d\n-1.0\n", kind, WIDTH, HEIGHT);
        size_t written = fwrite(pixels, 1, bytes, file);
        if (fclose(file) == 0 && written == bytes)
            return 0;
    }
    perror(path);
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: landscape COLOR.pfm DEPTH.pfm\n", stderr);
        return 2;
    }
    terrain_cast_shadows();
    for (int column = 0; column < WIDTH; column++)
        draw_column(column);
    draw_forest();
    return write_pfm(argv[1], "PF", color, sizeof color) ||
           write_pfm(argv[2], "Pf", depth, sizeof depth);
}
