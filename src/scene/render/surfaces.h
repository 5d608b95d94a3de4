/* Pictures of the surfaces alone, with no air. */
#ifndef BRUME_SCENE_RENDER_SURFACES_H
#define BRUME_SCENE_RENDER_SURFACES_H

#include "io/image.h"
#include "scene/render/geometry.h"

/* Float view z of this size, all 0. It is the caller's to free even after a failure. */
bool render_depth_create(io_depth *depth, uint32_t width, uint32_t height, io_error *error);

/* Creates the view z of each pixel's farthest sample, which bounds the air that can be seen. */
bool render_survey_depth(const render_geometry *geometry, const render_view *view, io_depth *depth,
                         io_error *error);

/* Fills in the colour and the view z at the centres of the description's pixels. `air` is a
 * prepared frame that holds its lights. */
void render_draw_surfaces(const render_description *description, const render_geometry *geometry,
                          const brume_context *air, io_image *color, io_depth *depth);

#endif
