#include "truth/view.h"

#include <string.h>

truth_view truth_look_at(vec3 eye, vec3 target, vec3 up, double fov_degrees, double aspect) {
    truth_view view = {.eye = eye, .near_plane = 0.1, .far_plane = INFINITY};
    view.forward = vec3_unit(vec3_along(target, eye, -1));
    view.right = vec3_unit(vec3_cross(view.forward, up));
    view.up = vec3_cross(view.right, view.forward);
    view.half_size[1] = tan(fov_degrees * TRUTH_DEGREE / 2);
    view.half_size[0] = view.half_size[1] * aspect;
    return view;
}

static double forward_sign(truth_convention convention) { return convention.left_handed ? 1 : -1; }

void truth_view_matrix(const truth_view *view, truth_convention convention, double matrix[16]) {
    const vec3 axes[3] = {view->right, view->up,
                          vec3_scale(view->forward, forward_sign(convention))};
    memset(matrix, 0, 16 * sizeof *matrix);
    for (int row = 0; row < 3; row++) {
        matrix[row] = axes[row].x;
        matrix[4 + row] = axes[row].y;
        matrix[8 + row] = axes[row].z;
        matrix[12 + row] = -vec3_dot(axes[row], view->eye);
    }
    matrix[15] = 1;
}

void truth_projection(const truth_view *view, truth_convention convention, double matrix[16]) {
    const double sign = forward_sign(convention);
    const double lowest = convention.signed_clip ? -1 : 0;
    const double at_near = convention.reversed ? 1 : lowest;
    const double at_far = convention.reversed ? lowest : 1;
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = 1 / view->half_size[0];
    matrix[5] = 1 / view->half_size[1];
    if (view->orthographic) {
        const double slope = (at_far - at_near) / (view->far_plane - view->near_plane);
        matrix[10] = sign * slope;
        matrix[12] = -view->centre[0] / view->half_size[0];
        matrix[13] = -view->centre[1] / view->half_size[1];
        matrix[14] = at_near - slope * view->near_plane;
        matrix[15] = 1;
        return;
    }
    matrix[8] = -sign * view->centre[0] / view->half_size[0];
    matrix[9] = -sign * view->centre[1] / view->half_size[1];
    matrix[14] = (at_near - at_far) / (1 / view->near_plane - 1 / view->far_plane);
    matrix[10] = sign * (at_far - matrix[14] / view->far_plane);
    matrix[11] = sign;
}

/* Device depth is linear in this function of z, which is its own inverse. */
static double warp(const truth_view *view, double z) { return view->orthographic ? z : 1 / z; }

double truth_device_depth(const truth_view *view, double z) {
    const double at_near = warp(view, view->near_plane);
    return fmin(1, (warp(view, z) - at_near) / (warp(view, view->far_plane) - at_near));
}

double truth_device_z(const truth_view *view, double depth) {
    if (depth >= 1)
        return INFINITY;
    return warp(view,
                (1 - depth) * warp(view, view->near_plane) + depth * warp(view, view->far_plane));
}

truth_ray truth_view_ray(const truth_view *view, double u, double v, double z) {
    const double x = view->centre[0] + (2 * u - 1) * view->half_size[0];
    const double y = view->centre[1] + (1 - 2 * v) * view->half_size[1];
    const vec3 aside = vec3_along(vec3_scale(view->right, x), view->up, y);
    truth_ray ray = {view->eye, view->forward, fmin(z, view->far_plane), !(z < view->far_plane)};
    if (view->orthographic) {
        ray.origin = vec3_along(view->eye, aside, 1);
        return ray;
    }
    const vec3 through = vec3_along(view->forward, aside, 1);
    ray.direction = vec3_unit(through);
    ray.length *= vec3_length(through);
    return ray;
}
