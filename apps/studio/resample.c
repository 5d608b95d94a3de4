/* Smooth depth is interpolated in 1 / z, where planes are straight, and colour has no say in it.
 * Around a step, samples vote by their likeness in colour, as in joint bilateral upsampling (Kopf
 * et al. 2007); but they vote for the near or the far side, since a mean lies on no surface. */
#include "studio/resample.h"

#include "studio/resample_grid.h"

#include <math.h>
#include <stdlib.h>

enum { RADIUS = 3, SIDE = 2 * RADIUS };

typedef struct resampling {
    const io_image *image;
    depth_grid grid;
    float scale[2], shift[2]; /* from a place in the image to one in the depth */
} resampling;

/* On a scale where equal steps look about equal. */
static void read_color(const io_image *image, int x, int y, float color[3]) {
    size_t count = (size_t)image->width * image->height;
    size_t index = (size_t)depth_grid_clamp(y, (int)image->height) * image->width +
                   depth_grid_clamp(x, (int)image->width);
    for (size_t c = 0; c < 3; c++) {
        float value = image->pixels[c * count + index];
        color[c] = value > 0 ? sqrtf(1 - 1 / (1 + value)) : 0;
    }
}

/* The mean of four pixels near the sample's middle. */
static void take_color(const resampling *r, int x, int y) {
    for (int n = 0; n < 4; n++) {
        float u = ((float)x + (n & 1 ? 0.35f : 0.65f) - r->shift[0]) / r->scale[0];
        float v = ((float)y + (n & 2 ? 0.35f : 0.65f) - r->shift[1]) / r->scale[1];
        float color[3];
        read_color(r->image, (int)u, (int)v, color);
        for (int c = 0; c < 3; c++)
            depth_grid_at(&r->grid, x, y)->color[c] += color[c] / 4;
    }
}

/* A bell that reaches 0 at the window's border, so that nothing jumps as the window moves on. */
static void weigh_by_distance(float fraction, float weights[SIDE]) {
    for (int i = 0; i < SIDE; i++) {
        float away = ((float)(i - RADIUS + 1) - fraction) / RADIUS, bell = 1 - away * away;
        weights[i] = bell * bell / (1 + 50 * away * away);
    }
}

/* Each sample speaks for its own plane. Sky wins or loses outright. */
static float vote(const resampling *r, const int cell[2], const float fraction[2],
                  const float color[3]) {
    float across[SIDE], down[SIDE], votes[SIDE * SIDE], values[SIDE * SIDE];
    weigh_by_distance(fraction[0], across);
    weigh_by_distance(fraction[1], down);
    float parting = 0, total = 0, sky = 0;
    for (int y = 0, n = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++, n++) {
            const depth_sample *s =
                depth_grid_at(&r->grid, cell[0] + x - RADIUS + 1, cell[1] + y - RADIUS + 1);
            float weight = across[x] * down[y];
            float carried = s->slope[0] * (fraction[0] - (float)(x - RADIUS + 1)) +
                            s->slope[1] * (fraction[1] - (float)(y - RADIUS + 1));
            values[n] = fmaxf(s->nearness + carried, s->nearness / 4);
            votes[n] = weight * s->trust * depth_grid_likeness(s->color, color, 0.03f);
            if (s->nearness > 0) {
                parting += weight * values[n];
                total += weight;
            } else {
                sky += votes[n];
                votes[n] = 0;
            }
        }
    float sums[2] = {0, 0}, sides[2] = {1e-20f, 1e-20f};
    for (int n = 0; n < SIDE * SIDE; n++) {
        float near = values[n] * total > parting ? votes[n] : 0, far = votes[n] - near;
        sums[0] += far * values[n];
        sums[1] += near * values[n];
        sides[0] += far;
        sides[1] += near;
    }
    if (sky > sides[0] + sides[1])
        return 0;
    float near = depth_grid_ease(0.1f, 0.9f, sides[1] / (sides[0] + sides[1]));
    return (1 - near) * sums[0] / sides[0] + near * sums[1] / sides[1];
}

static float distance_at(const resampling *r, int x, int y) {
    int cell[2];
    float fraction[2], smooth = 0, unrest = 0;
    for (int axis = 0; axis < 2; axis++) {
        float place = ((float)(axis ? y : x) + 0.5f) * r->scale[axis] + r->shift[axis] - 0.5f;
        cell[axis] = (int)floorf(place);
        fraction[axis] = place - (float)cell[axis];
    }
    for (int n = 0; n < 4; n++) {
        const depth_sample *s = depth_grid_at(&r->grid, cell[0] + n % 2, cell[1] + n / 2);
        float weight =
            (n % 2 ? fraction[0] : 1 - fraction[0]) * (n / 2 ? fraction[1] : 1 - fraction[1]);
        smooth += weight * s->nearness;
        unrest += weight * s->unrest;
    }
    if (unrest > 0) {
        float color[3], say = depth_grid_ease(0, 0.9f, unrest);
        read_color(r->image, x, y, color);
        smooth = (1 - say) * smooth + say * vote(r, cell, fraction, color);
    }
    return smooth > 0 ? 1 / smooth : INFINITY;
}

static resampling lay_over(const io_depth *depth, const io_image *image) {
    const io_windows *w = &image->windows;
    resampling r = {.image = image, .grid = {NULL, (int)depth->width, (int)depth->height}};
    r.scale[0] = (float)depth->width / (float)w->display_width;
    r.scale[1] = (float)depth->height / (float)w->display_height;
    r.shift[0] = ((float)w->data_x - (float)w->display_x) * r.scale[0];
    r.shift[1] = ((float)w->data_y - (float)w->display_y) * r.scale[1];
    return r;
}

bool resample_depth(io_depth *depth, const io_image *image, io_error *error) {
    size_t count = (size_t)depth->width * depth->height;
    resampling r = lay_over(depth, image);
    r.grid.samples = calloc(count, sizeof *r.grid.samples);
    float *distances = malloc(sizeof(float) * image->width * image->height);
    if (!r.grid.samples || !distances) {
        free(r.grid.samples);
        free(distances);
        return io_fail(error, "not enough memory to resample the depth");
    }
#pragma omp parallel for
    for (int y = 0; y < r.grid.height; y++)
        for (int x = 0; x < r.grid.width; x++) {
            float distance = depth->values[(size_t)y * depth->width + x];
            depth_grid_at(&r.grid, x, y)->nearness = 1 / fmaxf(distance, 1e-12f);
            take_color(&r, x, y);
        }
    depth_grid_study(&r.grid);
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = 0; y < (int)image->height; y++)
        for (int x = 0; x < (int)image->width; x++)
            distances[(size_t)y * image->width + x] = distance_at(&r, x, y);
    free(r.grid.samples);
    free(depth->values);
    depth->values = distances;
    depth->width = image->width;
    depth->height = image->height;
    depth->windows = image->windows;
    return true;
}
