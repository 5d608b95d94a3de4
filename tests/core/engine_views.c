#include "engine_views.h"

#include "exam.h"
#include "scenes.h"

#include <brume/multiple.h>
#include <brume/volumes.h>
#include <stdlib.h>

static void apply_on_cpu(brume_context *air, const brume_image *color, const brume_depth *depth) {
    assert_ok(air, brume_apply(air, color, depth));
}

void (*apply_in_place)(brume_context *, const brume_image *, const brume_depth *) = apply_on_cpu;

static void use_resolution(const stage *set, brume_tier tier, double resolution) {
    brume_quality quality = brume_quality_of(tier);
    quality.resolution = resolution;
    assert_ok(set->context, brume_set_quality(set->context, &quality));
}

/* The caller frees its pixels. */
static brume_image flat_image(uint32_t width, uint32_t height, float grey) {
    float *rgb = truth_allocate((size_t)width * height, 3 * sizeof *rgb);
    fill_floats(rgb, 3 * (size_t)width * height, grey);
    return brume_image_of(rgb, width, height, BRUME_FLOAT32, BRUME_RGB);
}

/* `y` counts from the top of the picture. */
static size_t place_in(brume_viewport v, uint32_t width, brume_row_order order, uint32_t x,
                       uint32_t y) {
    return (size_t)(v.y + (order == BRUME_BOTTOM_UP ? v.height - 1 - y : y)) * width + v.x + x;
}

/* ---- Viewports ---- */

#define GREY 0.02F

/* The colour and the depth lie at different places in images of different sizes. */
static void expect_viewport(stage *set, const float *alone, brume_row_order order) {
    const uint32_t w = set->width, h = set->height;
    brume_image color = flat_image(2 * w + 9, h + 8, GREY);
    float *z = truth_allocate((size_t)(w + 20) * 2 * h, sizeof *z), *rgb = color.planes[0];
    brume_depth depth = brume_depth_of(z, w + 20, 2 * h, BRUME_FLOAT32);
    color.viewport = (brume_viewport){w + 2, 3, w, h};
    depth.viewport = (brume_viewport){13, h - 1, w, h};
    color.row_order = depth.row_order = order;
    for (uint32_t i = 0; i < w * h; i++)
        z[place_in(depth.viewport, depth.width, order, i % w, i / w)] = set->z[i];
    apply_in_place(set->context, &color, &depth);

    double error = 0, light = 0;
    for (uint32_t i = 0; i < 3 * w * h; i++) {
        float *got = rgb + 3 * place_in(color.viewport, color.width, order, i / 3 % w, i / 3 / w);
        error += pow(got[i % 3] - alone[i], 2);
        light += pow(alone[i], 2);
        got[i % 3] = GREY;
    }
    expect_below(set, sqrt(error / light), 0.003, "a viewport in row order %d", order);
    for (size_t i = 0; i < 3 * (size_t)color.width * color.height; i++)
        assert_true(rgb[i] == GREY);
    free(rgb);
    free(z);
}

static void expect_viewports(stage *set, double resolution) {
    use_resolution(set, BRUME_TIER_PERFORMANCE, resolution);
    float *alone = stage_picture(set, GREY);
    expect_viewport(set, alone, BRUME_TOP_DOWN);
    expect_viewport(set, alone, BRUME_BOTTOM_UP);
    free(alone);
}

void a_viewport_is_a_picture_of_its_own(void **state) {
    stage *set = *state;
    colonnade(set, 0, 256);
    stage_shoot(set, 101, 57);
    stage_begin(set);
    expect_viewports(set, 1);
    expect_viewports(set, 0.4);

    brume_depth depth = stage_depth(set);
    depth.viewport = (brume_viewport){UINT32_MAX, 0, 2, 1};
    const brume_image color = flat_image(2, 1, 0);
    assert_int_equal(brume_apply(set->context, &color, &depth), BRUME_ERROR_INVALID);
    assert_contains(brume_message(set->context), "depth.viewport");
    free(color.planes[0]);
}

void lit_smoke_keeps_to_its_viewport(void **state) {
    stage *set = *state;
    colonnade(set, 0, 256);
    stage_shoot(set, 65, 37);
    stage_begin(set);
    brume_volume smoke = brume_volume_of(BRUME_SHAPE_SPHERE);
    vec3_store(vec3_along(set->view.eye, set->view.forward, 4), smoke.position);
    assert_ok(set->context, brume_add_volume(set->context, &smoke));
    const brume_multiple multiple = brume_multiple_default();
    assert_ok(set->context, brume_set_multiple(set->context, &multiple));
    expect_viewports(set, 1);
    expect_viewports(set, 0.5);
}

/* ---- Projections ---- */

/* Every third pixel of a rectangle of the stage's picture, whose corner is the first of them. */
enum { STEP = 3 };

/* With clip z from -1 to 1, at 0.25 and at the stage's far plane. */
static brume_camera camera_on(const stage *set, brume_viewport part) {
    const truth_view *v = &set->view;
    brume_camera camera = brume_camera_default();
    camera.kind = BRUME_CAMERA_MATRICES;
    camera.clip_range = BRUME_CLIP_MINUS_ONE_TO_ONE;
    camera.far_plane = v->far_plane;
    camera.view[15] = 1;
    const vec3 axes[3] = {v->right, v->up, vec3_scale(v->forward, -1)};
    for (int i = 0; i < 3; i++) {
        camera.view[i] = axes[i].x, camera.view[4 + i] = axes[i].y, camera.view[8 + i] = axes[i].z;
        camera.view[12 + i] = -vec3_dot(axes[i], v->eye);
    }
    const double zoom_x = (double)set->width / (STEP * part.width),
                 zoom_y = (double)set->height / (STEP * part.height), n = 0.25, f = v->far_plane;
    const double middle_x = part.x + 0.5 + STEP * (part.width - 1) / 2.0,
                 middle_y = part.y + 0.5 + STEP * (part.height - 1) / 2.0;
    const double projection[16] = {zoom_x / v->half_size[0],
                                   [5] = zoom_y / v->half_size[1],
                                   [8] = zoom_x * (2 * middle_x / set->width - 1),
                                   zoom_y * (1 - 2 * middle_y / set->height),
                                   (f + n) / (n - f),
                                   -1,
                                   [14] = 2 * f * n / (n - f)};
    memcpy(camera.projection, projection, sizeof projection);
    return camera;
}

/* What a depth buffer would hold. */
static float device_depth(const stage *set, const double p[16], uint32_t pixel) {
    const truth_ray ray = stage_ray(set, pixel);
    const double z = set->z[pixel], reach = z / vec3_dot(ray.direction, set->view.forward);
    const double clip = reach * (p[2] * vec3_dot(ray.direction, set->view.right) +
                                 p[6] * vec3_dot(ray.direction, set->view.up)) -
                        p[10] * z + p[14];
    return z < set->view.far_plane ? (float)(0.5 + 0.5 * clip / z) : 1;
}

/* A white frame shows T, which is exact, and so tells a third of a pixel. Black shows the beams. */
static void expect_part(stage *set, const brume_camera *camera, brume_viewport part, float grey) {
    set->camera = NULL;
    stage_begin(set);
    use_tier(set, BRUME_TIER_DETAIL);
    if (grey > 0)
        assert_ok(set->context, brume_set_beams(set->context, NULL));
    float *want = stage_picture(set, grey);
    const uint32_t count = part.width * part.height, first = part.y * set->width + part.x;
    float *values = truth_allocate(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = device_depth(set, camera->projection,
                                 first + STEP * (i / part.width * set->width + i % part.width));
    brume_depth depth = brume_depth_of(values, part.width, part.height, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_DEVICE;
    const brume_image color = flat_image(part.width, part.height, grey);
    set->camera = camera;
    stage_begin(set);
    if (grey > 0)
        assert_ok(set->context, brume_set_beams(set->context, NULL));
    apply_in_place(set->context, &color, &depth);

    double error = 0, light = 0;
    for (uint32_t i = 0; i < count; i++) {
        const size_t pixel = first + STEP * (i / part.width * set->width + i % part.width);
        error += pow(((float *)color.planes[0])[3 * (size_t)i] - want[3 * pixel], 2);
        light += pow(want[3 * pixel], 2);
    }
    expect_below(set, sqrt(error / light), grey > 0 ? TOLERANCE : tier_bounds[BRUME_TIER_DETAIL],
                 "grey %g from %u, %u", grey, part.x, part.y);
    free(color.planes[0]);
    free(values);
    free(want);
}

static void shoot_finely(stage *set) {
    colonnade(set, 0, 256);
    set->view.far_plane = 90;
    stage_shoot(set, 64 * STEP, 36 * STEP);
}

void jittered_and_off_axis_views_see_the_same_air(void **state) {
    stage *set = *state;
    shoot_finely(set);
    /* Two jitters of a third of a pixel, and the lopsided views of two eyes. */
    const brume_viewport parts[] = {
        {0, 2, 64, 36}, {2, 0, 64, 36}, {1, 1, 40, 33}, {73, 7, 40, 33}};
    for (size_t i = 0; i < 2 * COUNT(parts); i++) {
        const brume_camera camera = camera_on(set, parts[i / 2]);
        expect_part(set, &camera, parts[i / 2], (float)(i % 2));
    }
}

/* Lengyel 2005: the near plane becomes `plane`, and the far one passes through a corner. */
void an_oblique_near_plane_is_read(void **state) {
    stage *set = *state;
    shoot_finely(set);
    const brume_viewport whole = {1, 1, 64, 36};
    brume_camera camera = camera_on(set, whole);
    double *p = camera.projection;
    const double plane[4] = {0.2, -0.5, -0.8, -0.3},
                 corner[4] = {1 / p[0], -1 / p[5], -1, (1 + p[10]) / p[14]};
    double reach = 0;
    for (int i = 0; i < 4; i++)
        reach += plane[i] * corner[i];
    for (int i = 0; i < 4; i++)
        p[4 * i + 2] = 2 * plane[i] / reach - p[4 * i + 3];
    expect_part(set, &camera, whole, 0);
    expect_part(set, &camera, whole, 1);
}

/* ---- Resolution ---- */

/* Over the pixels that have a much nearer or farther neighbour, and over all of them. */
static void measure(const stage *set, const float *got, const float *want, double errors[2]) {
    double sums[2][2] = {{0}};
    for (size_t i = 1; i + 1 < (size_t)set->width * set->height; i++) {
        const float *z = set->z + i;
        const bool is_edge = fmaxf(z[-1], z[1]) > 2 * fminf(z[-1], z[1]);
        for (int k = !is_edge; k < 2; k++) {
            sums[k][0] += pow(got[3 * i] - want[3 * i], 2);
            sums[k][1] += pow(want[3 * i], 2);
        }
    }
    for (int k = 0; k < 2; k++)
        errors[k] = sqrt(sums[k][0] / sums[k][1]);
}

/* The frame at a lower size, enlarged bilinearly with no regard to depth. */
static float *blind_picture(stage *set, double resolution) {
    const uint32_t width = set->width, height = set->height;
    const uint32_t w = (uint32_t)(width * resolution), h = (uint32_t)(height * resolution);
    stage_shoot(set, w, h);
    float *small = stage_picture(set, 0), *rgb = truth_allocate((size_t)width * height, 12);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        const size_t row = i / width;
        const double x = fmin(fmax(((double)(i % width) + 0.5 - width / 2.0) * h / height +
                                       w / 2.0 - 0.5,
                                   0),
                              w - 1.001),
                     y = fmin(fmax(((double)row + 0.5) * h / height - 0.5, 0), h - 1.001);
        for (size_t k = 0; k < 4; k++)
            rgb[3 * i] += small[3 * (((size_t)y + k / 2) * w + (size_t)x + k % 2)] *
                          (float)((k % 2 ? x - floor(x) : 1 - x + floor(x)) *
                                  (k / 2 ? y - floor(y) : 1 - y + floor(y)));
    }
    free(small);
    stage_shoot(set, width, height);
    return rgb;
}

void a_lower_resolution_keeps_silhouettes(void **state) {
    stage *set = *state;
    colonnade(set, 0, 512);
    stage_shoot(set, 487, 274);
    stage_begin(set);
    use_tier(set, BRUME_TIER_DETAIL);
    float *want = stage_picture(set, 0);
    const double resolutions[] = {0.75, 0.5, 0.25};
    for (size_t i = 0; i < COUNT(resolutions); i++) {
        use_tier(set, BRUME_TIER_DETAIL);
        float *blind = blind_picture(set, resolutions[i]);
        use_resolution(set, BRUME_TIER_DEFAULT, resolutions[i]);
        const brume_image color = flat_image(set->width, set->height, 0);
        const brume_depth depth = stage_depth(set);
        apply_in_place(set->context, &color, &depth);
        double ours[2], theirs[2];
        measure(set, color.planes[0], want, ours);
        measure(set, blind, want, theirs);
        print_message(
            "At %g: %.1f %% at silhouettes and %.1f %% in all; blindly %.1f and %.1f %%\n",
            resolutions[i], 100 * ours[0], 100 * ours[1], 100 * theirs[0], 100 * theirs[1]);
        expect_below(set, ours[0], theirs[0] / (resolutions[i] < 0.5 ? 8 : 20), "silhouettes at %g",
                     resolutions[i]);
        expect_below(set, ours[1], tier_bounds[BRUME_TIER_PERFORMANCE], "all at %g",
                     resolutions[i]);
        free(color.planes[0]);
        free(blind);
    }
    free(want);
}

/* The largest error at a quarter of the resolution, as a share of the farthest light. In even fog
 * with no shadows, a pixel's light follows from its depth alone. */
static double worst_speck(stage *set, float (*depth_at)(uint32_t x, uint32_t y)) {
    set_even_glow(set, "specks");
    stage_light(set, truth_sun(vec3_of(0, -1, 0), 1));
    stage_flatten(set, 0.01);
    stage_shoot_wall(set, 84, 56, 30);
    stage_begin(set);
    float *wall = stage_picture(set, 0);
    const uint32_t count = set->width * set->height;
    for (uint32_t i = 0; i < count; i++)
        set->z[i] = depth_at(i % set->width, i / set->width);
    use_resolution(set, BRUME_TIER_DEFAULT, 0.25);
    const brume_image color = flat_image(set->width, set->height, 0);
    const brume_depth depth = stage_depth(set);
    apply_in_place(set->context, &color, &depth);
    const float *got = color.planes[0];
    double worst = 0;
    for (size_t i = 0; i < count; i++)
        worst =
            fmax(worst, fabs(got[3 * i] / wall[0] - expm1(-0.05 * set->z[i]) / expm1(-0.05 * 30)));
    free(color.planes[0]);
    free(wall);
    return worst;
}

static float pinholes(uint32_t x, uint32_t y) { return x % 7 == 3 && y % 4 == 1 ? 30 : 2; }

/* No block's nearest or farthest depth is the middle one. */
static float three_layers(uint32_t x, uint32_t y) { return (float[]){2, 9, 30}[(x + y) % 3]; }

void a_lower_resolution_leaves_no_specks(void **state) {
    stage *set = *state;
    expect_below(set, worst_speck(set, pinholes), 0.01, "through %s", "pinholes");
    expect_below(set, worst_speck(set, three_layers), 0.15, "between %s", "layers");
}
