/* Where an edge lies within a pixel, from the stair steps that it leaves in the depth. */
#ifndef BRUME_STUDIO_SILHOUETTE_H
#define BRUME_STUDIO_SILHOUETTE_H

#include "io/image.h"

/* A pixel, and the distance that parts its own surface from the one across the edge. */
typedef struct silhouette {
    const io_depth *depth;
    int x, y;
    float parting;
    bool other_is_nearer;
} silhouette;

/* The index of a pixel. Beyond the picture, its border goes on. */
static inline size_t silhouette_index(const io_depth *depth, int x, int y) {
    int right = (int)depth->width - 1, bottom = (int)depth->height - 1;
    x = x < right ? x : right;
    y = y < bottom ? y : bottom;
    return (size_t)(y > 0 ? y : 0) * depth->width + (size_t)(x > 0 ? x : 0);
}

static inline bool silhouette_is_other(const silhouette *s, int dx, int dy) {
    float distance = s->depth->values[silhouette_index(s->depth, s->x + dx, s->y + dy)];
    return (distance < s->parting) == s->other_is_nearer;
}

/* The share of the pixel's square that the other surface covers. */
typedef struct silhouette_guess {
    float cover, variance;
} silhouette_guess;

silhouette_guess silhouette_cover(const silhouette *s);

#endif
