/* Environments, fields, points, scatter and the overlay, from a file to a picture. */
#include "pictures.h"
#include "program.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL "output: {size: [64, 40], samples: 1}\n"
/* One unit a pixel, with the origin at (32, 20) and the eye 50 away. */
#define FACING "camera: {position: [0, 0, 50], target: [0, 0, 0], ortho_height: 40}\n" SMALL
#define COARSE_SKY " --environment.sky.resolution 128"

static const outcome *last;

static const io_image *draw(const char *yaml, const char *flags) {
    char line[512];
    write_text("world.yaml", yaml);
    snprintf(line, sizeof line, "render world.yaml -o world.exr --output.depth world.exr %s",
             flags);
    last = run_brume(0, line);
    return load_image("world.exr");
}

static double red_at(const io_image *image, size_t x, size_t y) { return pixel_at(image, 0, x, y); }

static void solids_are_carved_and_grouped(void **state) {
    (void)state;
    draw(FACING "ambient: [1, 1, 1]\nobjects:\n- type: sdf\n  position: [0.5, -0.5, 0]\n  solids:\n"
                "  - {type: box, size: [50, 30, 20]}\n"
                "  - {type: group, operation: subtraction, position: [0, 0, 10], solids:\n"
                "      [{type: sphere, radius: 6},\n"
                "       {type: torus, radius: 12, tube: 2, rotation: [90, 0, 0]}]}",
         "");
    const float *row = loaded_depth()->values + (size_t)20 * WIDTH;
    assert_near(row[32], 46, 0.02);
    assert_near(row[44], 42, 0.02);
    assert_near(row[52], 40, 0.02);
    assert_true(isinf(row[62]));
}

static void looks_reach_the_renderer(void **state) {
    (void)state;
    const io_image *image =
        draw(FACING
             "background: [0.5, 0.5, 0.5]\nobjects:\n"
             "- &pane {type: plane, rotation: [90, 0, 0], scale: 10, material: unlit,\n"
             "         color: [1, 1, 1], position: [-20, 0, 0], opacity: 0.25}\n"
             "- {<<: *pane, position: [0, 0, 0], blend: additive}\n"
             "- {type: box, scale: 10, position: [20, 0, 0], material: mirror, color: [0.5, 1, 1]}",
             "");
    assert_near(red_at(image, 12, 20), 0.625, 1e-5);
    assert_near(red_at(image, 32, 20), 0.75, 1e-5);
    assert_near(red_at(image, 52, 20), 0.25, 1e-5);
    assert_string_equal(last->err, "");
}

static void only_fogged_particles_are_dimmed(void **state) {
    (void)state;
    const io_image *image =
        draw(FACING "fog: {density: 0.02, color: [0, 0, 0]}\nobjects:\n"
                    "- &dot {type: points, particles: 1, scale: 0, size: 9, position: [-9, 0, 0]}\n"
                    "- {<<: *dot, position: [9, 0, 0], fogged: true}",
             "");
    assert_near(red_at(image, 23, 20), 1, 1e-5);
    assert_near(red_at(image, 41, 20), exp(-1), 1e-4);
}

static void a_bare_point_cloud_is_framed_closed_and_shaded(void **state) {
    (void)state;
    static char ply[32768] = "ply\nformat ascii 1.0\nelement vertex 1600\nproperty float x\n"
                             "property float y\nproperty float z\nend_header\n";
    for (int i = 0, used = (int)strlen(ply); i < 1600; i++)
        used += snprintf(ply + used, sizeof ply - (size_t)used, "%d %d 0\n", 9000 + i % 40, i / 40);
    write_text("wall.ply", ply);
    const char *said = run_brume(0, "render wall.ply -o wall.exr --output.size 64,40")->err;
    assert_contains(said, "--camera.target 9019.5,19.5,0");
    assert_null(strstr(said, "warning"));
    const io_image *image = load_image("wall.exr");
    assert_true(pixel_at(image, 2, 32, 26) > 0.2);
    assert_true(red_at(image, 32, 10) > 2 * red_at(image, 32, 28));
    assert_near(red_at(image, 0, 0), 0, 0);
}

static void the_overlay_keeps_its_colour_in_render_and_apply(void **state) {
    (void)state;
    const char *yaml = FACING "fog: thick\noverlay:\n"
                              "- {type: rectangle, size: [0.5, 0.5], color: [0.25, 0, 0]}";
    assert_near(red_at(draw(yaml, "--output.exposure 2 --output.tonemap aces"), 9, 9), 0.25, 1e-6);
    save_picture("in.exr", flat_picture(0, 10), NULL);
    run_brume(0, "apply in.exr --scene world.yaml -o out.exr");
    assert_near(red_at(load_image("out.exr"), 9, 9), 0.25, 1e-6);
}

static void an_image_is_backdrop_and_light(void **state) {
    (void)state;
    save_picture("grey.exr", flat_picture(0.25f, 1), NULL);
    const io_image *image = draw(FACING "objects: [{type: sphere, scale: 20, color: [0.5, 0, 0]}]",
                                 "--environment grey.exr --environment.intensity 2");
    assert_near(red_at(image, 1, 1), 0.5, 1e-4);
    assert_near_relative(red_at(image, 32, 20), 0.25, 0.01);
    assert_string_equal(last->err, "");
    assert_contains(run_brume(1, "render world.yaml --environment grey.exr -o grey.exr")->err,
                    "would replace an input");
    assert_contains(run_brume(1, "render world.yaml --environment sky -o out.exr")->err,
                    "--environment.sky on");
}

static void the_seed_is_behind_all_that_is_random(void **state) {
    (void)state;
    static const char *const scenes[] = {
        SMALL "environment: {sky: {clouds: broken, resolution: 128}}",
        FACING "objects: [{type: points, particles: 50, scale: 30, size: 2}]",
        FACING "objects: [{type: box, material: unlit, scatter: {count: 9, area: 50}, scale: 2}]"};
    static float first[3 * PIXELS];
    for (size_t i = 0; i < COUNT(scenes); i++) {
        memcpy(first, draw(scenes[i], "--seed 5 --threads 1")->pixels, sizeof first);
        assert_memory_equal(first, draw(scenes[i], "--seed 5 --threads 3")->pixels, sizeof first);
        assert_memory_not_equal(first, draw(scenes[i], "--seed 6")->pixels, sizeof first);
    }
}

static double probed_red(const char *flags) {
    char line[256];
    snprintf(line, sizeof line, "probe --from 0,0,0 --to 0,0,-100 %s" COARSE_SKY, flags);
    return strtod(strrchr(run_brume(0, line)->out, '[') + 1, NULL);
}

static void the_sky_lights_the_air_of_every_command(void **state) {
    (void)state;
    /* A pixel that is 1 degree above the horizon, toward -z. */
    double sky = red_at(draw("camera: {position: [0, 0, 0], target: [0, 1, -57], fov: 0.1}\n" SMALL,
                             "--environment.rotation 120" COARSE_SKY),
                        32, 20);
    double far = probed_red("--aerial 1 --environment.rotation 120");
    assert_near_relative(far, sky, 0.1);
    assert_near_relative(
        probed_red("--aerial 1 --environment.rotation 120 --environment.intensity 3"), 3 * far,
        1e-5);
    assert_true(probed_red("--aerial 1") > 1.5 * far);
    assert_true(probed_red("--beams 1") > 0);
    assert_near(probed_red("--beams 1 --environment.sun off"), 0, 0);

    save_picture("in.exr", flat_picture(0, 100), NULL);
    run_brume(0, "apply in.exr -o out.exr --aerial 1 --environment.rotation 120" COARSE_SKY);
    assert_near_relative(red_at(load_image("out.exr"), 32, 20), far, 0.01);
    run_brume(0, "plot -o air.svg --aerial on" COARSE_SKY);
    assert_contains(run_brume(1, "plot -o air.svg --environment none.hdr")->err, "none.hdr");
}

static void a_ramp_can_be_found_per_vertex(void **state) {
    (void)state;
    /* The pane's corners are all 51.96 from the eye, and its middle is 30. */
    const char *yaml =
        "camera: {position: [0, 0, 30], target: [0, 0, 0], fov: 1}\n" SMALL
        "ramp: {distance: range, end: 100, color: [0, 0, 0]}\nobjects:\n"
        "- {type: plane, rotation: [90, 0, 0], scale: 60, material: unlit, color: [1, 1, 1]}";
    assert_near(red_at(draw(yaml, ""), 32, 20), 0.7, 1e-4);
    assert_near(red_at(draw(yaml, "--ramp.per_vertex true"), 32, 20), 1 - 0.3 * sqrt(3), 1e-4);
    assert_contains(run_brume(0, "probe --to 0,0,-1 --ramp.per_vertex true")->err, "no effect");
}

static void a_rect_lights_what_faces_it(void **state) {
    (void)state;
    /* Under a light that fills its sky, a white surface shows that light's radiance. */
    const io_image *image = draw(
        FACING "lights: [{type: rect, position: [0, 0, 1], direction: [0, 0, -1], size: [900, 900],"
               " intensity: 2}]\nobjects: [{type: plane, rotation: [90, 0, 0], color: [1, 1, 1]}]",
        "");
    assert_near_relative(red_at(image, 32, 20), 2, 1e-3);
}

static void writing_in_place_loses_no_channel(void **state) {
    (void)state;
    save_picture("in.exr", flat_picture(0.5f, 7), NULL);
    run_brume(0, "apply in.exr -o ./in.exr --fog.visibility 0.1 --fog.color 1,1,1");
    assert_near(red_at(load_image("in.exr"), 0, 0), 1, 1e-6);
    assert_near(loaded_depth()->values[0], 7, 0);
    save_integer_depth("z.npy", flat_picture(0, 3));
    assert_contains(run_brume(1, "apply in.exr --depth z.npy -o in.exr --output.depth in.exr")->err,
                    "would lose its own Z");
    save_picture("in.png", flat_picture(0.5f, 7), NULL);
    run_brume(0, "apply in.png --depth z.npy -o in.png --fog mist");
}

static void small_refusals_are_right(void **state) {
    (void)state;
    assert_contains(run_brume(1, "plot -o air.pdf")->err, ".svg, .png");
    const char *out = run_brume(0, "probe --fog.density 2 --camera.far 0.05 --to 0,1.7,-9")->out;
    assert_near(strtod(strchr(out, '[') + 1, NULL), exp(-0.1), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_carved_and_grouped),
        cmocka_unit_test(looks_reach_the_renderer),
        cmocka_unit_test(only_fogged_particles_are_dimmed),
        cmocka_unit_test(a_bare_point_cloud_is_framed_closed_and_shaded),
        cmocka_unit_test(the_overlay_keeps_its_colour_in_render_and_apply),
        cmocka_unit_test(an_image_is_backdrop_and_light),
        cmocka_unit_test(the_seed_is_behind_all_that_is_random),
        cmocka_unit_test(the_sky_lights_the_air_of_every_command),
        cmocka_unit_test(a_ramp_can_be_found_per_vertex),
        cmocka_unit_test(a_rect_lights_what_faces_it),
        cmocka_unit_test(writing_in_place_loses_no_channel),
        cmocka_unit_test(small_refusals_are_right),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
