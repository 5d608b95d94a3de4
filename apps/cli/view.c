#include "view.h"

#include <math.h>

static const double turn = 6.283185307179586;

void vec3_store(vec3 v, double out[3]) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

double vec3_length(vec3 v) { return hypot(hypot(v.x, v.y), v.z); }

vec3 vec3_unit(vec3 v) {
    double length = vec3_length(v);
    return (vec3){v.x / length, v.y / length, v.z / length};
}

static vec3 cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

vec3 vec3_across(vec3 v) {
    return vec3_unit(cross(v, fabs(v.x) < 0.5 ? (vec3){1, 0, 0} : (vec3){0, 1, 0}));
}

static vec3 line_of_sight(const brume_camera *camera) {
    return vec3_step(vec3_of(camera->target), -1, vec3_of(camera->position));
}

double view_reach(const brume_camera *camera) {
    return camera->reach == BRUME_REACH_GIVEN ? camera->target_distance
                                              : vec3_length(line_of_sight(camera));
}

/* The picture's height at a distance of 1. */
static double opening(const brume_camera *camera) { return 2 * tan(camera->fov * turn / 720); }

brume_camera view_of_image(const scene *world, const io_image *image) {
    const io_windows *windows = &image->windows;
    scene stretched = *world;
    if (!scene_is_given(world, "camera", "pixel_aspect"))
        stretched.camera.pixel_aspect = windows->pixel_aspect;
    brume_camera camera = scene_camera(&stretched, windows->display_width, windows->display_height);

    double height = image->height, share = height / windows->display_height;
    double right = (double)windows->data_x - windows->display_x +
                   ((double)image->width - windows->display_width) / 2;
    double down =
        (double)windows->data_y - windows->display_y + (height - windows->display_height) / 2;
    camera.shift[0] = camera.shift[0] / share + right * camera.pixel_aspect / height;
    camera.shift[1] = camera.shift[1] / share - down / height;
    camera.ortho_height *= share;
    if (image->height != windows->display_height)
        camera.fov = atan(opening(&camera) * share / 2) * 720 / turn;
    return camera;
}

/* Undoes the shortest rotation that takes +y to `up`; for -y, half a turn about x. */
static vec3 into_y_up(vec3 v, vec3 up) {
    if (up.y < -1 + 1e-12)
        return (vec3){v.x, -v.y, -v.z};
    vec3 axis = cross(up, (vec3){0, 1, 0}), once = cross(axis, v);
    return vec3_step(vec3_step(v, 1, once), 1 / (1 + up.y), cross(axis, once));
}

double view_azimuth(const brume_camera *camera, const io_image *image, double x, double y) {
    vec3 ray = vec3_unit(line_of_sight(camera));
    if (camera->kind == BRUME_CAMERA_PERSPECTIVE) {
        vec3 right = vec3_unit(cross(ray, vec3_of(camera->up))), up = cross(right, ray);
        double across = (x - image->width / 2.0) * camera->pixel_aspect / image->height;
        double above = 0.5 - y / image->height;
        ray = vec3_step(ray, opening(camera) * (across + camera->shift[0]), right);
        ray = vec3_step(ray, opening(camera) * (above + camera->shift[1]), up);
    }
    ray = into_y_up(ray, vec3_unit(vec3_of(camera->world_up)));
    return 0.5 + atan2(ray.x, -ray.z) / turn;
}

bool view_has_air(const scene *world) {
    return scene_is_on(world, "fog") || scene_is_on(world, "aerial") || scene_is_on(world, "ramp");
}

bool view_needs_reach(const scene *world) {
    if (scene_is_on(world, "aerial"))
        return world->aerial.density_source == BRUME_DERIVED;
    const brume_fog *fog = &world->fog;
    return scene_is_on(world, "fog") &&
           (fog->thickness == BRUME_THICKNESS_VEIL ||
            (fog->layering == BRUME_LAYERING_POOLING && fog->pooling != 0));
}

void view_remark_on_reach(const scene *world, remark *assumed) {
    if (view_needs_reach(world) && !scene_knows_reach(world))
        remark_add(assumed, "R = 1 (see --camera.target_distance)");
}

void view_warn_of_idle_keys(const scene *world, remark *warning) {
    if (!scene_is_on(world, "ramp"))
        return;
    bool has_rate = world->ramp.curve == BRUME_CURVE_EXP || world->ramp.curve == BRUME_CURVE_EXP2;
    if (!has_rate && scene_is_given(world, "ramp", "density"))
        remark_add(warning, "ramp.density has no effect unless ramp.curve is exp or exp2");
    if (has_rate &&
        (scene_is_given(world, "ramp", "start") || scene_is_given(world, "ramp", "end")))
        remark_add(warning, "ramp.start and ramp.end have no effect on an exp or exp2 curve");
}
