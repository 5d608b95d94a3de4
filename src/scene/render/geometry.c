#include "scene/render/geometry.h"

#include <stdlib.h>

void render_bound_object(bounds *box, const render_object *object) {
    if (!object->model || object->model->triangle_count == 0)
        return;
    bounds own = {vec3_of(object->model->low), vec3_of(object->model->high)};
    for (int i = 0; i < 8; i++)
        bounds_grow(box, placement_point(&object->place, bounds_corner(&own, i)));
}

bool render_geometry_create(render_geometry *geometry, const render_description *description,
                            io_error *error) {
    size_t count = description->object_count;
    *geometry = (render_geometry){.objects = description->objects,
                                  .origin = vec3_of(description->view.camera.position),
                                  .planes = calloc(count + 1, sizeof(render_plane)),
                                  .casters = bounds_empty()};
    if (!geometry->planes)
        return io_fail(error, "out of memory");
    for (uint32_t i = 0; i < count; i++) {
        const render_object *object = &geometry->objects[i];
        const placement *place = &object->place;
        if (!object->model)
            geometry->planes[geometry->plane_count++] = (render_plane){
                place->origin, vec3_unit(vec3_cross(place->z, place->x)), i, object->casts_shadows};
        if (object->casts_shadows)
            render_bound_object(&geometry->casters, object);
    }
    geometry->embree = render_embree_create(geometry->objects, count, geometry->origin, error);
    return geometry->embree != NULL;
}

void render_geometry_free(render_geometry *geometry) {
    render_embree_destroy(geometry->embree);
    free(geometry->planes);
    *geometry = (render_geometry){0};
}

static bool is_in_set(const render_plane *plane, render_set set) {
    return set == RENDER_ALL || (set == RENDER_CASTERS && plane->casts_shadows);
}

float render_plane_distance(const render_plane *plane, const render_ray *ray) {
    const double horizon = 1e15; /* as far as the air takes a position */
    double height = vec3_dot(plane->normal, vec3_between(ray->origin, plane->point));
    double rise = vec3_dot(plane->normal, ray->direction);
    if (height * rise <= 0)
        return INFINITY;
    double distance = height / rise;
    return distance < ray->reach && distance < horizon ? (float)distance : INFINITY;
}

void render_trace(const render_geometry *geometry, render_set set,
                  const render_ray rays[RENDER_PACKET], render_hit hits[RENDER_PACKET]) {
    render_embree_trace(geometry->embree, set, rays, hits);
    for (size_t p = 0; p < geometry->plane_count; p++) {
        const render_plane *plane = &geometry->planes[p];
        for (int i = 0; is_in_set(plane, set) && i < RENDER_PACKET; i++) {
            /* What lies in the plane, such as a rug, wins. */
            float distance = render_plane_distance(plane, &rays[i]);
            if (distance < hits[i].distance * (1 - 1e-5f))
                hits[i] = (render_hit){.distance = distance, .object = plane->object};
        }
    }
}

void render_occlude(const render_geometry *geometry, render_set set,
                    const render_ray rays[RENDER_PACKET], bool is_blocked[RENDER_PACKET]) {
    render_embree_occlude(geometry->embree, rays, is_blocked);
    for (size_t p = 0; p < geometry->plane_count; p++)
        for (int i = 0; is_in_set(&geometry->planes[p], set) && i < RENDER_PACKET; i++)
            is_blocked[i] =
                is_blocked[i] || isfinite(render_plane_distance(&geometry->planes[p], &rays[i]));
}
