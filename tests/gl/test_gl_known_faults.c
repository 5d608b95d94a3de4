/* Faults that fog systems are known for, reduced to numbers, on GL. Those of beams have their own
 * tests, and a chunk at the edge is in test_gl_pictures.c. */
#include "core/scenario.h"
#include "gl_rig.h"

enum { SIDE = 64, PIXELS = SIDE * SIDE };

static const vec3 eye = {0, 2, 0}, ahead = {0, 0, -1}, zenith = {0, 1, 0}, nadir = {0, -1, 0};

static float values[PIXELS];
static brume_sample samples[PIXELS];

static void draw_layers(brume_context *air, uint32_t width, uint32_t height,
                        brume_depth_kind kind) {
    brume_depth depth = brume_depth_of(values, width, height, BRUME_FLOAT32);
    depth.kind = kind;
    gl_air_of_pixels(air, &depth, samples);
}

static void expect_even(brume_context *air, uint32_t width, uint32_t height, brume_depth_kind kind,
                        float value, double survives) {
    fill_floats(values, PIXELS, value);
    draw_layers(air, width, height, kind);
    for (uint32_t i = 0; i < width * height; i++)
        assert_white_fog(samples[i], survives);
}

static void single_rays_give_their_known_values(void **state) {
    const struct {
        double falloff, height;
        vec3 direction;
        float length;
        double survives;
    } rows[] = {{0.1, 2, ahead, 100, 0.19447},
                {0.1, 2, {0, 1e-7, -1}, 100, 0.19447},
                {0.1, 2, {0, -1e-7, -1}, 100, 0.19447},
                {0.1, 2, {0, 1e-38, -1}, 100, 0.19447},
                {0, 2, ahead, 100, 0.13534},
                {1e-12, 2, {0, 1, -1}, 100, 0.13534},
                {0.1, 2, zenith, INFINITY, 0.84896},
                {0.1, 2, ahead, INFINITY, 0},
                {0.1, 2, nadir, INFINITY, 0},
                {0, 2, zenith, INFINITY, 0},
                {0.55, 200, nadir, 200, 0.96429},
                {0.55, 0, nadir, 400, 0},
                {0.55, -1e6, zenith, INFINITY, 0},
                {0.55, 1e6, zenith, INFINITY, 1},
                {0.55, 1e6, nadir, INFINITY, 0},
                {0.55, 2, nadir, 3e38F, 0}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        const vec3 from = {0, rows[i].height, 0};
        brume_camera camera = camera_looking(from, vec3_along(from, rows[i].direction, 1));
        vec3_store(vec3_of(1, 0, 0), camera.up);
        begin_fog(*state, &camera, white_fog(0.02, rows[i].falloff));
        expect_even(*state, 1, 1, BRUME_DEPTH_RANGE, rows[i].length, rows[i].survives);
    }
}

static void every_camera_and_encoding_sees_the_same_fog(void **state) {
    const struct {
        brume_camera_kind camera;
        brume_depth_kind kind;
        float value;
        uint32_t side;
        double far_plane;
    } rows[] = {{BRUME_CAMERA_PERSPECTIVE, BRUME_DEPTH_RANGE, 100, 33, INFINITY},
                {BRUME_CAMERA_ORTHOGRAPHIC, BRUME_DEPTH_VIEW_Z, 100, 33, INFINITY},
                {BRUME_CAMERA_PERSPECTIVE, BRUME_DEPTH_DEVICE, 0.9990999F, 1, 1000},
                {BRUME_CAMERA_PERSPECTIVE, BRUME_DEPTH_DEVICE_SIGNED, 0.9981998F, 1, 1000},
                {BRUME_CAMERA_PERSPECTIVE, BRUME_DEPTH_DEVICE_REVERSED, 0.00090009F, 1, 1000},
                {BRUME_CAMERA_PERSPECTIVE, BRUME_DEPTH_DEVICE_REVERSED, 0.001F, 1, INFINITY},
                {BRUME_CAMERA_PERSPECTIVE, BRUME_DEPTH_LOGARITHMIC, 0.668010F, 1, 1000}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        brume_camera camera = camera_looking(eye, vec3_of((double)i, 0, -3));
        camera.kind = rows[i].camera;
        camera.far_plane = rows[i].far_plane;
        camera.fov = 100;
        camera.ortho_height = 80;
        begin_fog(*state, &camera, white_fog(0.01, 0));
        expect_even(*state, rows[i].side, rows[i].side, rows[i].kind, rows[i].value, 0.36788);
    }
}

static void nothing_flickers_far_from_the_origin(void **state) {
    brume_sample home[64];
    fill_randomly(values, COUNT(home), &(truth_random){1}, 1, 100);
    for (int is_far = 0; is_far < 2; is_far++) {
        const vec3 from = {1e7 * is_far + 0.3, 2, 0.7 - 1e7 * is_far};
        const brume_camera camera = camera_looking(from, vec3_along(from, vec3_of(3, -1, 2), 1));
        begin_fog(*state, &camera, white_fog(0.02, 0.1));
        memcpy(home, samples, sizeof home);
        draw_layers(*state, 8, 8, BRUME_DEPTH_VIEW_Z);
    }
    for (size_t i = 0; i < COUNT(home); i++)
        assert_nearly_same(samples[i], home[i]);
}

/* Fogs a black picture of 8 bits so that it is worth `code`, which need not be whole. */
static void expect_code(brume_context *air, double light, double code) {
    uint8_t codes[PIXELS][3] = {{0}};
    fill_floats(values, PIXELS, 1);
    brume_depth depth = brume_depth_of(values, SIDE, SIDE, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    const brume_image color = brume_image_of(codes, SIDE, SIDE, BRUME_UNORM8, BRUME_RGB);
    begin_fog(air, NULL, white_fog(-log1p(-light), 0));
    gl_apply_to(air, &color, &depth, &color);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_near(codes[i][1], code, code == floor(code) ? 0 : 1.5);
        sum += codes[i][1];
    }
    assert_near(sum / PIXELS, code, 0.05);
}

static void eight_bits_are_mixed_in_linear_light_and_do_not_band(void **state) {
    const double codes[] = {100.25, 0.25, 1, 31.9, 100, 254, 254.75};
    expect_code(*state, 0.5, 187.5);
    for (size_t i = 0; i < COUNT(codes); i++)
        expect_code(*state, truth_srgb_decode(codes[i] / 255), codes[i]);
}

static void visibility_holds_in_the_smallest_pictures(void **state) {
    brume_fog fog = white_fog(0, 0);
    fog.thickness = BRUME_THICKNESS_VISIBILITY;
    fog.visibility = 300;
    begin_fog(*state, NULL, fog);
    expect_even(*state, 1, 1, BRUME_DEPTH_RANGE, 300, 0.05);
    expect_even(*state, 10, 25, BRUME_DEPTH_RANGE, 300, 0.05);
}

static void rays_across_the_horizon_have_no_seam(void **state) {
    enum { ROWS = 1001 };
    brume_camera camera = camera_looking(eye, vec3_along(eye, ahead, 1));
    camera.fov = 0.001 * ROWS;
    begin_fog(*state, &camera, white_fog(0.001, 0.1));
    fill_floats(values, ROWS, 1000);
    draw_layers(*state, 1, ROWS, BRUME_DEPTH_VIEW_Z);
    for (int row = 1; row < ROWS; row++)
        assert_near_relative(samples[row].inscatter[0], samples[row - 1].inscatter[0], 1e-3);
}

static void far_ridges_take_the_colour_of_the_sky(void **state) {
    enum { RING = 8 };
    float ring[RING][3];
    fill_randomly(&ring[0][0], sizeof ring / sizeof(float), &(truth_random){2}, 0.2, 2);
    brume_aerial aerial = brume_aerial_default();
    aerial.density_source = BRUME_GIVEN;
    aerial.density = 0.02;
    brume_backdrop sky = brume_backdrop_default();
    sky.is_skybox = 1;
    sky.ring = &ring[0][0];
    sky.ring_count = RING;
    for (int i = 0; i < RING; i++) {
        const double angle = (i + 0.5) / RING * 360 * TRUTH_DEGREE;
        const brume_camera camera = camera_looking(eye, vec3_of(-sin(angle), 2, cos(angle)));
        assert_ok(*state, brume_begin(*state, &camera));
        assert_ok(*state, brume_set_aerial(*state, &aerial));
        assert_ok(*state, brume_set_backdrop(*state, &sky));
        values[0] = 1000;
        draw_layers(*state, 1, 1, BRUME_DEPTH_RANGE);
        for (int c = 0; c < 3; c++)
            assert_near_relative(samples[0].inscatter[c], ring[i][c], 0.02);
    }
}

/* The second pair are two samples of one pixel, whose mean is 0.50074. */
static void neighbours_keep_their_own_depths(void **state) {
    const double rows[][4] = {{2, 50, 0.03921, 0.63212}, {1, 200, 0.01980, 0.98168}};
    begin_fog(*state, NULL, white_fog(0.02, 0));
    for (size_t k = 0; k < COUNT(rows); k++) {
        for (int i = 0; i < PIXELS; i++)
            values[i] = (float)rows[k][i % 2];
        draw_layers(*state, SIDE, SIDE, BRUME_DEPTH_RANGE);
        for (int i = 0; i < PIXELS; i++)
            assert_grey(samples[i].inscatter, rows[k][2 + i % 2]);
    }
}

static void sprites_hide_their_quads(void **state) {
    float sprites[3][4] = {{0, 0, 0, 0}, {1, 1, 1, 0}, {0.2F, 0.2F, 0.2F, 0.5F}};
    brume_image color = brume_image_of(sprites, 3, 1, BRUME_FLOAT32, BRUME_RGBA);
    color.alpha = BRUME_ALPHA_PREMULTIPLIED;
    brume_depth depth = brume_depth_of((const float[]){1, 1, 1}, 3, 1, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    brume_fog fog = brume_fog_of_density(log(2));
    fog.color[0] = fog.color[1] = fog.color[2] = 0.8;
    begin_fog(*state, NULL, fog);
    gl_apply_to(*state, &color, &depth, &color);
    assert_grey(sprites[0], 0);
    assert_grey(sprites[1], 0.5);
    assert_grey(sprites[2], 0.3);
    assert_near(sprites[2][3], 0.5, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(single_rays_give_their_known_values),
        AIR_TEST(every_camera_and_encoding_sees_the_same_fog),
        AIR_TEST(nothing_flickers_far_from_the_origin),
        AIR_TEST(eight_bits_are_mixed_in_linear_light_and_do_not_band),
        AIR_TEST(visibility_holds_in_the_smallest_pictures),
        AIR_TEST(rays_across_the_horizon_have_no_seam),
        AIR_TEST(far_ridges_take_the_colour_of_the_sky),
        AIR_TEST(neighbours_keep_their_own_depths),
        AIR_TEST(sprites_hide_their_quads),
    };
    return run_on_gl(argc, argv, tests, COUNT(tests));
}
