/* Diffuse light on surfaces, with exact shadows. */
#ifndef BRUME_SCENE_RENDER_LIGHTING_H
#define BRUME_SCENE_RENDER_LIGHTING_H

#include "scene/render/surface.h"

enum { RENDER_BATCH = 16 * RENDER_PACKET };

/* The ray from a point to a light: of length 1 to a lamp, and endless to a sun. */
render_ray render_ray_to_light(const brume_light *light, vec3 point);

/* What each surface shows. They come in whole packets of neighbours, RENDER_BATCH at most. `air` is
 * a prepared frame that holds the description's lights. */
void render_light_surfaces(const render_description *description, const render_geometry *geometry,
                           const brume_context *air, const render_surface *surfaces, size_t count,
                           float (*colors)[3]);

#endif
