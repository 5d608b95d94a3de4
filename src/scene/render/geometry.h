/* The objects, ready for rays from any thread. */
#ifndef BRUME_SCENE_RENDER_GEOMETRY_H
#define BRUME_SCENE_RENDER_GEOMETRY_H

#include "scene/render/embree.h"

typedef struct render_plane {
    vec3 point, normal;
    uint32_t object;
    bool casts_shadows;
} render_plane;

/* Infinity for a miss. */
float render_plane_distance(const render_plane *plane, const render_ray *ray);

typedef struct render_geometry {
    const render_object *objects;
    vec3 origin; /* from which floats count */
    render_embree *embree;
    render_plane *planes; /* the endless ones */
    size_t plane_count;
    bounds casters; /* of all the others that cast shadows */
} render_geometry;

/* Borrows the objects. It starts zeroed, and must be freed even after a failure. */
bool render_geometry_create(render_geometry *geometry, const render_description *description,
                            io_error *error);
void render_geometry_free(render_geometry *geometry);

/* Grows a box to hold an object, unless that is endless or has no triangles. */
void render_bound_object(bounds *box, const render_object *object);

/* The nearest hit of each ray, from either side. */
void render_trace(const render_geometry *geometry, render_set set,
                  const render_ray rays[RENDER_PACKET], render_hit hits[RENDER_PACKET]);

/* Whether a caster lies on each ray. */
void render_occlude(const render_geometry *geometry, render_set set,
                    const render_ray rays[RENDER_PACKET], bool is_blocked[RENDER_PACKET]);

#endif
