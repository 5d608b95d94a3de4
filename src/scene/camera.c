/* From the many ways to give a camera to the core's one. */
#include "scene/check.h"

#include <math.h>
#include <string.h>

static const double degree = 3.14159265358979323846 / 180;

static bool is_given(const scene *world, const char *key) {
    return scene_is_given(world, "camera", key);
}

static double length_of(const double v[3]) { return hypot(hypot(v[0], v[1]), v[2]); }

static void normalize(const double v[3], double unit[3]) {
    double length = length_of(v);
    for (int i = 0; i < 3; i++)
        unit[i] = v[i] / length;
}

static bool are_parallel(const double a[3], const double b[3]) {
    double u[3], v[3], cross[3];
    normalize(a, u);
    normalize(b, v);
    for (int i = 0; i < 3; i++)
        cross[i] = u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3];
    return length_of(cross) < 1e-6;
}

/* Where -z goes under the shortest rotation that takes +y to the unit vector `up`. */
static void level_forward(const double up[3], double forward[3]) {
    double lean = up[1] > -1 + 1e-9 ? up[2] / (1 + up[1]) : 0;
    forward[0] = up[0] * lean;
    forward[1] = up[2];
    forward[2] = up[2] * lean - 1;
}

/* Turns a vector about the world's x, then its y, then its z. */
static void rotate(const double angles[3], double v[3]) {
    for (int axis = 0; axis < 3; axis++) {
        double c = cos(angles[axis] * degree), s = sin(angles[axis] * degree);
        double a = v[(axis + 1) % 3], b = v[(axis + 2) % 3];
        v[(axis + 1) % 3] = c * a - s * b;
        v[(axis + 2) % 3] = s * a + c * b;
    }
}

static void line_of_sight(const brume_camera *camera, double sight[3]) {
    for (int i = 0; i < 3; i++)
        sight[i] = camera->target[i] - camera->position[i];
}

/* What is not given is that of a level camera at eye height, whichever axis is up. */
static void aim(const scene *world, brume_camera *camera) {
    double zenith[3], forward[3], sight[3];
    normalize(camera->world_up, zenith);
    level_forward(zenith, forward);
    if (is_given(world, "rotation")) {
        memcpy(forward, (double[3]){0, 0, -1}, sizeof forward);
        rotate(world->rig.rotation, forward);
        rotate(world->rig.rotation, camera->up);
    }
    for (int i = 0; i < 3; i++) {
        if (!is_given(world, "position"))
            camera->position[i] = world->camera.position[1] * zenith[i];
        if (!is_given(world, "target"))
            camera->target[i] = camera->position[i] + forward[i];
    }
    line_of_sight(camera, sight);
    if (!is_given(world, "up") && !is_given(world, "rotation"))
        memcpy(camera->up, are_parallel(sight, zenith) ? forward : zenith, sizeof camera->up);
}

static double fov_of(double half_height) { return 2 * atan(half_height) / degree; }

static void fit_lens(const scene *world, double width, double height, brume_camera *camera) {
    const scene_rig *rig = &world->rig;
    double tallness = height / (width * camera->pixel_aspect);
    if (is_given(world, "hfov"))
        camera->fov = fov_of(tan(rig->hfov * degree / 2) * tallness);
    if (is_given(world, "lens"))
        camera->fov = fov_of(rig->sensor_width / (2 * rig->lens) * tallness);
    if (is_given(world, "intrinsics")) {
        double fx = rig->intrinsics[0], fy = rig->intrinsics[1];
        double cx = rig->intrinsics[2], cy = rig->intrinsics[3];
        camera->fov = fov_of(height / (2 * fy));
        camera->pixel_aspect = fy / fx;
        camera->shift[0] = ((width - 1) / 2 - cx) * camera->pixel_aspect / height;
        camera->shift[1] = (cy - (height - 1) / 2) / height;
    }
}

bool scene_knows_reach(const scene *world) {
    return is_given(world, "target") || is_given(world, "target_distance");
}

brume_camera scene_camera(const scene *world, uint32_t width, uint32_t height) {
    brume_camera camera = world->camera;
    aim(world, &camera);
    fit_lens(world, width, height, &camera);
    if (!scene_knows_reach(world)) {
        camera.reach = BRUME_REACH_GIVEN;
        camera.target_distance = 1;
    }
    return camera;
}

bool scene_check_camera(const scene *world, io_error *error) {
    brume_camera camera = world->camera;
    const double *focal = world->rig.intrinsics;
    double sight[3];
    aim(world, &camera);
    line_of_sight(&camera, sight);
    if (length_of(sight) == 0)
        return scene_blame(world, "camera", "target", "must differ from the position", error);
    if (are_parallel(sight, camera.up))
        return scene_blame(world, "camera", "up", "must not lie along the line of sight", error);
    if (camera.far_plane <= camera.near_plane)
        return scene_blame(world, "camera", "far", "must be above camera.near", error);
    if (is_given(world, "sensor_width") && !is_given(world, "lens"))
        return scene_blame(world, "camera", "sensor_width", "needs camera.lens beside it", error);
    if (is_given(world, "intrinsics") && (focal[0] <= 0 || focal[1] <= 0))
        return scene_blame(world, "camera", "intrinsics", "must have fx and fy above 0", error);
    return true;
}
