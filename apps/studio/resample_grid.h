/* Depth at its own size, with what resample.c needs to know of each sample. */
#ifndef BRUME_STUDIO_RESAMPLE_GRID_H
#define BRUME_STUDIO_RESAMPLE_GRID_H

#include <stddef.h>

typedef struct depth_sample {
    float nearness; /* 1 / z, and 0 for sky */
    float color[3];
    float slope[2]; /* of nearness, on its own surface */
    float trust;    /* low on the ramp that blurring makes of a step */
    float unrest;   /* from 0 on a plane to 1 near a step */
    float scratch;
} depth_sample;

typedef struct depth_grid {
    depth_sample *samples;
    int width, height;
} depth_grid;

static inline int depth_grid_clamp(int value, int size) {
    return value < 0 ? 0 : value < size ? value : size - 1;
}

/* Beyond the grid, its border goes on. */
static inline depth_sample *depth_grid_at(const depth_grid *grid, int x, int y) {
    return grid->samples + (size_t)depth_grid_clamp(y, grid->height) * grid->width +
           depth_grid_clamp(x, grid->width);
}

static inline float depth_grid_ease(float from, float to, float value) {
    float t = (value - from) / (to - from);
    return t > 0 ? t < 1 ? t * t * (3 - 2 * t) : 1 : 0;
}

/* 1 for equal colours. Its tail is long, so that some colour is always the nearest. */
static inline float depth_grid_likeness(const float a[3], const float b[3], float tolerance) {
    const float noise = tolerance * tolerance;
    float unlike = noise;
    for (int c = 0; c < 3; c++)
        unlike += (a[c] - b[c]) * (a[c] - b[c]);
    return noise * noise / (unlike * unlike);
}

/* From nearness and colour: sharpens the steps that are blurred, and fills in the rest. */
void depth_grid_study(const depth_grid *grid);

#endif
