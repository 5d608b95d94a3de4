/* Renderers smooth colour but not depth. This parts each pixel on a depth edge between the two
 * surfaces that share it, and gives each part the air of its own depth. */
#ifndef BRUME_STUDIO_EDGES_H
#define BRUME_STUDIO_EDGES_H

#include "scene/render/air.h"

/* Zeroed, it has no edges, and the calls below are those of render/air.h. */
typedef struct edges {
    float *other_depth; /* across the edge; elsewhere, the pixel's own */
    io_image shares;    /* how much of each channel, alpha too, is the other surface's */
} edges;

/* `depth` is a distance, with infinity for sky. Free the edges even after a failure. */
bool edges_find(edges *found, const io_image *image, const io_depth *depth, io_error *error);
void edges_free(edges *found);

bool edges_apply_air(const edges *found, const render_air *settings, render_backend *backend,
                     brume_context *air, io_image *color, const brume_depth *depth,
                     io_error *error);

/* Fills an RGB image with T or L, weighed so that colour * T + alpha * L is the picture. */
bool edges_draw_layer(const edges *found, bool is_inscatter, render_backend *backend,
                      brume_context *air, io_image *layer, const brume_depth *depth,
                      io_error *error);

#endif
