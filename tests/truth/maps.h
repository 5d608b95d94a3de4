/* Depth images and shadow maps of solids, as a host's rasteriser would draw them. */
#ifndef BRUME_TRUTH_MAPS_H
#define BRUME_TRUTH_MAPS_H

#include "truth/beams.h"

/* View z of the front faces at each pixel's centre, from the top row down; infinity for none. */
void truth_draw_depth(truth_solids solids, const truth_view *view, uint32_t width, uint32_t height,
                      float *z);

/* An orthographic view along a sun's light that just holds a box of air. Its near plane is at its
 * eye, ahead of every bounded shape. */
truth_view truth_sun_view(truth_solids solids, vec3 direction, vec3 low, vec3 high);

/* Square views from a lamp, with planes at 0.05 and infinity. The faces count from 0 to 5. */
truth_view truth_spot_view(const truth_light *spot);
truth_view truth_cube_view(vec3 position, int face);

/* World to clip, with the translation in elements 12 to 14. */
void truth_clip_matrix(const truth_view *view, truth_convention convention, double matrix[16]);

typedef struct truth_map {
    truth_view view;
    uint32_t side;
    float *depth;      /* device depth, 0 near the light and 1 for nothing; the top row first */
    double matrix[16]; /* with clip z from 0 to 1 */
} truth_map;

/* Front faces, with no bias. */
truth_map truth_map_make(truth_solids solids, truth_view view, uint32_t side);
void truth_map_free(truth_map *map);

/* calloc, which ends the program when it fails. */
void *truth_allocate(size_t count, size_t size);

#endif
