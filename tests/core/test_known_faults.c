/* Faults that fog systems are known for, each reduced to numbers and then tried in its variants. */
#include "canvas.h"
#include "scenario.h"

enum { SIDE = 64, PIXELS = SIDE * SIDE };

static const vec3 eye = {0, 2, 0}, ahead = {0, 0, -1}, zenith = {0, 1, 0};

/* Asks a segment, a layer and an image for the same ray through white fog. */
static void expect_ray(brume_context *air, brume_fog fog, vec3 from, vec3 direction, float length,
                       double survives) {
    brume_camera camera = camera_looking(from, vec3_along(from, direction, 1));
    vec3_store(vec3_of(1, 0, 0), camera.up);
    begin_fog(air, &camera, fog);
    assert_white_fog(air_along(air, from, direction, length), survives);
    assert_white_fog(air_on_axis(air, length, BRUME_DEPTH_RANGE), survives);
    float rgb[3] = {0, 0, 0};
    const brume_image color = brume_image_of(rgb, 1, 1, BRUME_FLOAT32, BRUME_RGB);
    const brume_depth depth = brume_depth_of(&length, 1, 1, BRUME_FLOAT32);
    assert_ok(air, brume_apply(air, &color, &depth));
    assert_grey(rgb, 1 - survives);
}

static void level_rays_divide_by_nothing(void **state) {
    const double slight[] = {0, 1e-7, -1e-7, 1e-12, -1e-20, 1e-38, -1e-44, 1e-300};
    for (size_t i = 0; i < COUNT(slight); i++) {
        const vec3 direction = {0, slight[i], -1};
        expect_ray(*state, white_fog(0.02, 0.1), eye, direction, 100, 0.19447);
        expect_ray(*state, white_fog(0.02, 0), eye, direction, 100, 0.13534);
        expect_ray(*state, white_fog(0.02, slight[i]), eye, vec3_of(0, 1, -1), 100, 0.13534);
    }
}

static void the_sky_is_not_skipped(void **state) {
    const vec3 nadir = {0, -1, 0};
    expect_ray(*state, white_fog(0.02, 0.1), eye, zenith, INFINITY, 0.84896);
    expect_ray(*state, white_fog(0.02, 0.1), eye, ahead, INFINITY, 0);
    expect_ray(*state, white_fog(0.02, 0.1), eye, nadir, INFINITY, 0);
    expect_ray(*state, white_fog(0.02, -0.1), vec3_of(0, -2, 0), nadir, INFINITY, 0.84896);
    expect_ray(*state, white_fog(0.02, 0), eye, zenith, INFINITY, 0);
    expect_ray(*state, white_fog(0, 0.1), eye, ahead, INFINITY, 1);
    expect_ray(*state, white_fog(0, 0.1), eye, nadir, INFINITY, 1);
}

static void nothing_overflows(void **state) {
    const brume_fog fog = white_fog(0.02, 0.55);
    const vec3 down = {0, -1, 0};
    expect_ray(*state, fog, vec3_of(0, 200, 0), down, 200, 0.96429);
    expect_ray(*state, fog, vec3_of(0, 0, 0), zenith, 200, 0.96429);
    expect_ray(*state, fog, vec3_of(0, 0, 0), down, 400, 0);
    expect_ray(*state, fog, vec3_of(0, -400, 0), zenith, 400, 0);
    expect_ray(*state, fog, vec3_of(0, -1e6, 0), zenith, INFINITY, 0);
    expect_ray(*state, fog, vec3_of(0, 1e6, 0), zenith, INFINITY, 1);
    expect_ray(*state, fog, vec3_of(0, 1e6, 0), down, INFINITY, 0);
    expect_ray(*state, fog, eye, down, 3e38F, 0);
}

static void fog_stays_as_the_camera_turns(void **state) {
    const brume_pixel pixels[] = {{1, 1, 100}, {2, 1, 100}, {1, 0, 100}, {0, 2, 100}};
    brume_batch batch = brume_pixel_batch(COUNT(pixels), 2, 2);
    batch.depth_kind = BRUME_DEPTH_RANGE;
    truth_random random = {1};
    for (int turn = 0; turn < 8; turn++) {
        brume_camera camera = camera_looking(eye, vec3_along(eye, truth_direction(&random), 1));
        camera.fov = 90;
        begin_fog(*state, &camera, white_fog(0.01, 0));
        brume_sample samples[COUNT(pixels)];
        assert_ok(*state, brume_prepare(*state));
        assert_ok(*state, brume_query_pixels(*state, &batch, pixels, samples));
        for (size_t i = 0; i < COUNT(pixels); i++)
            assert_white_fog(samples[i], 0.36788);
    }
}

static void expect_even_picture(brume_context *air, uint32_t width, uint32_t height,
                                brume_depth_kind kind, float value, double survives) {
    static float values[PIXELS];
    static brume_sample samples[PIXELS];
    fill_floats(values, PIXELS, value);
    brume_depth depth = brume_depth_of(values, width, height, BRUME_FLOAT32);
    depth.kind = kind;
    air_of_pixels(air, &depth, samples);
    for (uint32_t i = 0; i < width * height; i++)
        assert_white_fog(samples[i], survives);
}

static void orthographic_rays_are_parallel(void **state) {
    brume_camera camera = brume_camera_default();
    camera.kind = BRUME_CAMERA_ORTHOGRAPHIC;
    camera.ortho_height = 80;
    begin_fog(*state, &camera, white_fog(0.02, 0));
    expect_even_picture(*state, 33, 9, BRUME_DEPTH_VIEW_Z, 50, 0.36788);
    expect_even_picture(*state, 33, 9, BRUME_DEPTH_RANGE, 50, 0.36788);
}

static void depth_encodings_agree(void **state) {
    const struct {
        brume_depth_kind kind;
        float value;
        double far_plane;
    } rows[] = {
        {BRUME_DEPTH_DEVICE, 0.9990999F, 1000},
        {BRUME_DEPTH_DEVICE_SIGNED, 0.9981998F, 1000},
        {BRUME_DEPTH_DEVICE_REVERSED, 0.00090009F, 1000},
        {BRUME_DEPTH_DEVICE_REVERSED, 0.001F, INFINITY},
        {BRUME_DEPTH_LOGARITHMIC, 0.668010F, 1000},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        brume_camera camera = brume_camera_default();
        camera.far_plane = rows[i].far_plane;
        begin_fog(*state, &camera, white_fog(0.01, 0));
        assert_white_fog(air_on_axis(*state, rows[i].value, rows[i].kind), 0.36788);
    }
}

static void move_world(scenario *frame, vec3 offset) {
    frame->view.eye = vec3_along(frame->view.eye, offset, 1);
    frame->air.base_height += vec3_dot(offset, frame->air.up);
    vec3_store(frame->view.eye, frame->camera.position);
    vec3_store(vec3_along(frame->view.eye, frame->view.forward, frame->size), frame->camera.target);
    truth_view_matrix(&frame->view, frame->convention, frame->camera.view);
}

/* Sideways, and in any other direction when the fog's base moves too. */
static void nothing_flickers_far_from_the_origin(void **state) {
    truth_random random = {2};
    for (int n = 0; n < 90; n++) {
        scenario frame;
        random_frame(&frame, &random, 1);
        float values[25];
        random_depths(&frame, &random, values, COUNT(values));
        const brume_depth depth = brume_depth_of(values, 5, 5, BRUME_FLOAT32);
        const vec3 way = truth_direction(&random);
        brume_sample samples[2][COUNT(values) + 1];
        for (int moved = 0; moved < 2; moved++) {
            begin_scenario(*state, &frame);
            air_of_pixels(*state, &depth, samples[moved]);
            samples[moved][COUNT(values)] = air_along(*state, frame.view.eye, way, frame.size);
            move_world(&frame,
                       vec3_scale(n % 2 ? way : vec3_unit(vec3_across(way, frame.air.up)), 1e7));
        }
        for (size_t i = 0; i <= COUNT(values); i++)
            assert_nearly_same(samples[1][i], samples[0][i]);
    }
}

/* Fogs a black picture of 8 bits so that it is worth `code`, which need not be whole. */
static void expect_flat_field(brume_context *air, canvas_style style, double light, double code) {
    static float values[PIXELS];
    fill_floats(values, PIXELS, 1);
    brume_depth depth = brume_depth_of(values, SIDE, SIDE, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    canvas picture = canvas_make(SIDE, SIDE, style, &(truth_random){0});
    memset(picture.bytes, 0, picture.size);
    begin_fog(air, NULL, white_fog(-log1p(-light), 0));
    assert_ok(air, brume_apply(air, &picture.image, &depth));
    for (uint32_t c = 0; c < 3; c++) {
        double mean = 0;
        for (uint32_t i = 0; i < PIXELS; i++) {
            const double got = *(const uint8_t *)canvas_at(&picture, i, c);
            assert_near(got, code, code == floor(code) ? 0 : 1.5);
            mean += got / PIXELS;
        }
        assert_near(mean, code, 0.05);
    }
    canvas_free(&picture);
}

static void light_is_not_mixed_in_srgb(void **state) {
    for (int layout = 0; layout < LAYOUTS; layout++)
        expect_flat_field(*state, (canvas_style){BRUME_UNORM8, layout, BRUME_SRGB, 0, 0}, 0.5,
                          187.5);
}

static void flat_fields_do_not_band(void **state) {
    const double codes[] = {100.25, 0.25, 1, 7.5, 31.9, 100, 180.1, 254, 254.75};
    for (size_t i = 0; i < COUNT(codes); i++) {
        canvas_style style = {BRUME_UNORM8, i % LAYOUTS, BRUME_SRGB, 0, 0};
        expect_flat_field(*state, style, truth_srgb_decode(codes[i] / 255), codes[i]);
        style.encoding = i % 2 ? BRUME_LINEAR : BRUME_STORED;
        expect_flat_field(*state, style, codes[i] / 255, codes[i]);
    }
}

static void visibility_holds_in_pictures_of_any_size(void **state) {
    const uint32_t sizes[][2] = {{1, 1}, {10, 25}, {25, 10}, {1, 300}, {300, 1}};
    brume_fog fog = white_fog(0, 0);
    fog.thickness = BRUME_THICKNESS_VISIBILITY;
    fog.visibility = 300;
    begin_fog(*state, NULL, fog);
    for (size_t i = 0; i < COUNT(sizes); i++)
        expect_even_picture(*state, sizes[i][0], sizes[i][1], BRUME_DEPTH_RANGE, 300, 0.05);
}

/* Half a degree each way, which also crosses any switch between a series and the exact form. */
static void the_horizon_has_no_seam(void **state) {
    enum { ROWS = 1001 };
    static float values[ROWS];
    static brume_sample samples[ROWS];
    fill_floats(values, ROWS, 1000);
    brume_camera camera = camera_looking(eye, vec3_along(eye, ahead, 1));
    camera.fov = 0.001 * ROWS;
    begin_fog(*state, &camera, white_fog(0.001, 0.1));
    const brume_depth depth = brume_depth_of(values, 1, ROWS, BRUME_FLOAT32);
    air_of_pixels(*state, &depth, samples);
    for (int row = 1; row < ROWS; row++) {
        assert_true(samples[row].inscatter[0] > samples[row - 1].inscatter[0]);
        assert_near_relative(samples[row].inscatter[0], samples[row - 1].inscatter[0], 1e-3);
    }
}

static void foliage_has_no_halo(void **state) {
    static float values[PIXELS];
    static brume_sample samples[PIXELS];
    brume_depth depth = brume_depth_of(values, SIDE, SIDE, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    begin_fog(*state, NULL, white_fog(0.02, 0));
    for (int pattern = 1; pattern <= 3; pattern++) { /* upright stripes, level ones, then checks */
        for (int i = 0; i < PIXELS; i++)
            values[i] = ((pattern & 1) * i + (pattern >> 1) * (i / SIDE)) % 2 ? 2 : 50;
        air_of_pixels(*state, &depth, samples);
        for (int i = 0; i < PIXELS; i++)
            assert_grey(samples[i].inscatter, values[i] == 2 ? 0.03921 : 0.63212);
    }
}

static void sprites_hide_their_quads(void **state) {
    (void)state;
    const brume_sample sample = {{0.5F, 0.5F, 0.5F}, {0.4F, 0.4F, 0.4F}};
    const float rows[][3] = {{0, 0, 0}, {1, 0, 0.5F}, {0.2F, 0.5F, 0.3F}, {0, 1, 0.4F}};
    for (size_t i = 0; i < COUNT(rows); i++) { /* colour, alpha and result */
        float rgb[3];
        fill_floats(rgb, 3, rows[i][0]);
        brume_composite(&sample, rgb, rows[i][1]);
        assert_grey(rgb, rows[i][2]);
    }
}

static void samples_within_a_pixel_keep_their_own_depths(void **state) {
    const brume_pixel halves[] = {{0.25F, 0.5F, 1}, {0.75F, 0.5F, 200}};
    brume_batch batch = brume_pixel_batch(2, 1, 1);
    batch.depth_kind = BRUME_DEPTH_RANGE;
    brume_sample samples[2];
    begin_fog(*state, NULL, white_fog(0.02, 0));
    assert_ok(*state, brume_prepare(*state));
    assert_ok(*state, brume_query_pixels(*state, &batch, halves, samples));
    assert_near((samples[0].inscatter[0] + samples[1].inscatter[0]) / 2, 0.50074, TOLERANCE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(level_rays_divide_by_nothing),
        AIR_TEST(the_sky_is_not_skipped),
        AIR_TEST(nothing_overflows),
        AIR_TEST(fog_stays_as_the_camera_turns),
        AIR_TEST(orthographic_rays_are_parallel),
        AIR_TEST(depth_encodings_agree),
        AIR_TEST(nothing_flickers_far_from_the_origin),
        AIR_TEST(light_is_not_mixed_in_srgb),
        AIR_TEST(flat_fields_do_not_band),
        AIR_TEST(visibility_holds_in_pictures_of_any_size),
        AIR_TEST(the_horizon_has_no_seam),
        AIR_TEST(foliage_has_no_halo),
        AIR_TEST(sprites_hide_their_quads),
        AIR_TEST(samples_within_a_pixel_keep_their_own_depths),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
