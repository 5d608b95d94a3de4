/* The colours of a mesh at a hit. */
#ifndef BRUME_SCENE_RENDER_MATERIAL_H
#define BRUME_SCENE_RENDER_MATERIAL_H

#include "scene/render/hit.h"

/* A surface shows `albedo` times the light on it, plus `emission`. */
typedef struct render_paint {
    float albedo[3], emission[3];
} render_paint;

static inline bool render_is_black(const float color[3]) {
    return color[0] + color[1] + color[2] <= 0;
}

render_paint render_paint_of_mesh(const io_mesh *mesh, const render_look *look,
                                  const render_hit *hit);

/* The same for a surface with no material of its own. */
render_paint render_paint_at(const render_look *look, float u, float v);

/* Whether the material's alpha takes the surface away here. One that blends is there or not,
 * whichever is nearer. */
bool render_is_hole(const io_mesh *mesh, const render_hit *hit);

/* Mixes an attribute of `size` floats a vertex over the hit's triangle. */
void render_interpolate(const io_mesh *mesh, const render_hit *hit, const float *attribute,
                        size_t size, float *mixed);

#endif
