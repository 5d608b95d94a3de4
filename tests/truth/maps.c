#include "truth/maps.h"

#include <stdio.h>
#include <stdlib.h>

void *truth_allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        perror("truth");
        abort();
    }
    return block;
}

static vec3 corner_of(const truth_shape *shape, int corner) {
    vec3 point = shape->centre;
    for (int axis = 0; axis < 3; axis++)
        point = vec3_along(point, shape->axes[axis],
                           corner >> axis & 1 ? shape->half[axis] : -shape->half[axis]);
    return point;
}

/* A bounded shape's extent along `axis`, from the eye. */
static truth_span extent(const truth_shape *shape, vec3 eye, vec3 axis) {
    double half = 0;
    for (int i = 0; i < 3; i++)
        half += shape->half[i] * fabs(vec3_dot(shape->axes[i], axis));
    const double middle = vec3_dot(vec3_between(eye, shape->centre), axis);
    return (truth_span){middle - half, middle + half};
}

/* The columns (side 0) or rows (side 1) that a shape may cover, as fractions of the picture. */
static truth_span footprint(const truth_shape *shape, const truth_view *view, int side) {
    if (shape->kind == TRUTH_PLANE)
        return (truth_span){0, 1};
    const truth_span depth = extent(shape, view->eye, view->forward);
    if (depth.from <= 0 && !view->orthographic)
        return (truth_span){0, depth.to > 0};
    truth_span covered = {1, 0};
    for (int corner = 0; corner < 8; corner++) {
        const vec3 offset = vec3_between(view->eye, corner_of(shape, corner));
        const double z = view->orthographic ? 1 : vec3_dot(offset, view->forward);
        const double aside = vec3_dot(offset, side ? view->up : view->right) / z;
        const double at =
            0.5 + (side ? -0.5 : 0.5) * (aside - view->centre[side]) / view->half_size[side];
        covered = (truth_span){fmin(covered.from, fmax(0, at)), fmax(covered.to, fmin(1, at))};
    }
    return covered;
}

static void draw_shape(const truth_shape *shape, const truth_view *view, uint32_t width,
                       uint32_t height, float *z) {
    const truth_span columns = footprint(shape, view, 0), rows = footprint(shape, view, 1);
    const uint32_t left = (uint32_t)lround(columns.from * width);
    const uint32_t right = (uint32_t)lround(columns.to * width);
    const uint32_t bottom = (uint32_t)lround(rows.to * height);
    const vec3 step = vec3_scale(view->right, 2 * view->half_size[0] / width);
    const bool flat = view->orthographic;
    for (uint32_t y = (uint32_t)lround(rows.from * height); y < bottom; y++) {
        /* With a direction that is one unit deep, the distance along it is view z. */
        const truth_ray first = truth_view_ray(view, 0.5 / width, (y + 0.5) / height, 1);
        const vec3 through =
            vec3_scale(first.direction, 1 / vec3_dot(first.direction, view->forward));
        float *row = z + (size_t)y * width;
        for (uint32_t x = left; x < right; x++) {
            const truth_span inside =
                truth_pierce(shape, vec3_along(first.origin, step, flat ? x : 0),
                             vec3_along(through, step, flat ? 0 : x));
            if (inside.from <= inside.to && inside.to > 0 && inside.from < row[x])
                row[x] = inside.from > 0 ? (float)inside.from : 0;
        }
    }
}

void truth_draw_depth(truth_solids solids, const truth_view *view, uint32_t width, uint32_t height,
                      float *z) {
    for (size_t i = 0; i < (size_t)width * height; i++)
        z[i] = INFINITY;
    for (size_t i = 0; i < solids.count; i++)
        draw_shape(&solids.shapes[i], view, width, height, z);
}

static truth_view view_along(vec3 eye, vec3 direction, double fov) {
    const vec3 forward = vec3_unit(direction);
    const vec3 up = fabs(forward.y) < 0.999 ? vec3_of(0, 1, 0) : vec3_of(0, 0, forward.y);
    truth_view view = truth_look_at(vec3_of(0, 0, 0), forward, up, fov, 1);
    view.eye = eye;
    view.near_plane = 0.05;
    return view;
}

truth_view truth_sun_view(truth_solids solids, vec3 direction, vec3 low, vec3 high) {
    const truth_shape air = truth_box(low, high);
    truth_view view = view_along(air.centre, direction, 90);
    truth_span depth = extent(&air, view.eye, view.forward);
    for (size_t i = 0; i < solids.count; i++)
        if (solids.shapes[i].kind != TRUTH_PLANE)
            depth.from = fmin(depth.from, extent(&solids.shapes[i], view.eye, view.forward).from);
    view.orthographic = true;
    view.half_size[0] = extent(&air, view.eye, view.right).to;
    view.half_size[1] = extent(&air, view.eye, view.up).to;
    view.eye = vec3_along(view.eye, view.forward, depth.from);
    view.near_plane = 0;
    view.far_plane = depth.to - depth.from;
    return view;
}

truth_view truth_spot_view(const truth_light *spot) {
    return view_along(spot->position, spot->direction, spot->cone);
}

truth_view truth_cube_view(vec3 position, int face) {
    const vec3 axis = vec3_of(face / 2 == 0, face / 2 == 1, face / 2 == 2);
    return view_along(position, vec3_scale(axis, face % 2 ? -1 : 1), 90);
}

void truth_clip_matrix(const truth_view *view, truth_convention convention, double matrix[16]) {
    double to_view[16], to_clip[16];
    truth_view_matrix(view, convention, to_view);
    truth_projection(view, convention, to_clip);
    for (int i = 0; i < 16; i++) {
        matrix[i] = 0;
        for (int k = 0; k < 4; k++)
            matrix[i] += to_clip[4 * k + i % 4] * to_view[i / 4 * 4 + k];
    }
}

truth_map truth_map_make(truth_solids solids, truth_view view, uint32_t side) {
    const size_t count = (size_t)side * side;
    truth_map map = {.view = view, .side = side, .depth = truth_allocate(count, sizeof(float))};
    truth_draw_depth(solids, &view, side, side, map.depth);
    for (size_t i = 0; i < count; i++) {
        const double z = map.depth[i];
        map.depth[i] = z > view.near_plane ? (float)truth_device_depth(&view, z) : 0;
    }
    truth_clip_matrix(&view, (truth_convention){0}, map.matrix);
    return map;
}

void truth_map_free(truth_map *map) {
    free(map->depth);
    map->depth = NULL;
}
