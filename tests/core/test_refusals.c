/* Bad calls return a status, name the cause, and change neither the frame nor the images. */
#include "refusal.h"
#include "scenario.h"

enum { WIDTH = 4, HEIGHT = 3, PIXELS = WIDTH * HEIGHT };

static void calls_out_of_order(void **state) {
    brume_context *air = *state;
    const brume_fog fog = brume_fog_default();
    const brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
    brume_sample sample;
    assert_int_equal(brume_set_fog(air, &fog), BRUME_ERROR_ORDER);
    assert_contains(brume_message(air), "brume_begin");
    assert_int_equal(brume_add_light(air, &sun), BRUME_ERROR_ORDER);
    assert_int_equal(brume_prepare(air), BRUME_ERROR_ORDER);
    assert_int_equal(brume_query(air, origin, east, &sample), BRUME_ERROR_ORDER);
    for (int change = 0; change < 5; change++) {
        begin_known_frame(air);
        const brume_camera camera = brume_camera_default();
        assert_ok(air, change == 0   ? brume_begin(air, &camera)
                       : change == 1 ? brume_set_fog(air, &fog)
                       : change == 2 ? brume_set_ramp(air, NULL)
                       : change == 3 ? brume_set_backdrop(air, NULL)
                                     : brume_add_light(air, &sun));
        assert_int_equal(brume_query(air, origin, east, &sample), BRUME_ERROR_ORDER);
    }
}

static void null_pointers(void **state) {
    brume_context *air = *state;
    const brume_camera camera = brume_camera_default();
    brume_sample sample;
    begin_known_frame(air);
    assert_refused(air, brume_begin(air, NULL), BRUME_ERROR_INVALID, "camera");
    assert_refused(air, brume_add_light(air, NULL), BRUME_ERROR_INVALID, "light");
    const brume_status statuses[] = {
        brume_begin(NULL, &camera),
        brume_set_fog(NULL, NULL),
        brume_set_aerial(NULL, NULL),
        brume_set_ramp(NULL, NULL),
        brume_set_backdrop(NULL, NULL),
        brume_add_light(NULL, NULL),
        brume_prepare(NULL),
        brume_apply(NULL, NULL, NULL),
        brume_apply(air, NULL, NULL),
        brume_apply_to(air, NULL, NULL, NULL),
        brume_layers(air, NULL, NULL, NULL),
        brume_query(NULL, origin, east, &sample),
        brume_query(air, NULL, east, &sample),
        brume_query(air, origin, NULL, &sample),
        brume_query(air, origin, east, NULL),
        brume_query_segments(air, NULL, NULL, &sample),
        brume_query_pixels(air, NULL, NULL, &sample),
    };
    for (size_t i = 0; i < COUNT(statuses); i++)
        if (statuses[i] != BRUME_ERROR_INVALID)
            fail_msg("call %zu returned %d", i, statuses[i]);
}

static void messages_name_the_field_and_its_range(void **state) {
    brume_context *air = *state;
    begin_known_frame(air);
    const brume_fog mist = brume_fog_preset(BRUME_FOG_MIST);
    assert_field_refused(air, brume_fog, mist, veil = 1.5, brume_set_fog(air, &bad), "fog.veil");
    assert_contains(brume_message(air), "from 0 to 0.99");
    assert_field_refused(air, brume_fog, mist, thickness = 7, brume_set_fog(air, &bad),
                         "thickness");
    assert_field_refused(air, brume_fog, mist, layering = 7, brume_set_fog(air, &bad), "layering");
    assert_field_refused(air, brume_fog, mist, struct_size = 0, brume_set_fog(air, &bad),
                         "struct_size");
    assert_field_refused(air, brume_aerial, brume_aerial_default(), haziness = -0.1,
                         brume_set_aerial(air, &bad), "aerial.haziness");
    assert_contains(brume_message(air), "from 0 to 1");
    assert_field_refused(air, brume_ramp, brume_ramp_default(), curve = 4,
                         brume_set_ramp(air, &bad), "quadratic");
    assert_field_refused(air, brume_light, brume_light_of(BRUME_LIGHT_SUN), direction[1] = 0,
                         brume_add_light(air, &bad), "direction");
}

static void cameras_that_see_nothing(void **state) {
    brume_context *air = *state;
    begin_known_frame(air);
    const truth_view view =
        truth_look_at(vec3_of(0, 0, 0), vec3_of(0, 0, -1), vec3_of(0, 1, 0), 60, 1);
    const brume_camera look = brume_camera_default();
    const brume_camera matrices = matrix_camera(&view, (truth_convention){0});
#define REFUSED(good, change, cause)                                                               \
    assert_field_refused(air, brume_camera, good, change, brume_begin(air, &bad), cause)
    REFUSED(look, target[2] = 0, "target");
    REFUSED(look, up[1] = 0, "up");
    REFUSED(look, world_up[1] = 0, "world_up");
    REFUSED(look, fov = 180, "fov");
    REFUSED(look, far_plane = 0, "far");
    REFUSED(matrices, view[0] = 0, "view");
    REFUSED(matrices, view[13] = NAN, "view");
    REFUSED(matrices, projection[5] = 0, "projection");
    REFUSED(matrices, projection[10] = INFINITY, "projection");
#undef REFUSED
}

static void matrices_in_the_wrong_form(void **state) {
    brume_context *air = *state;
    begin_known_frame(air);
    const double transposed[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.001, -0.2, 0, 0, -1, 0};
    const double orthographic_times_view[16] = {0.8,  0, -0.06, 0, 0, 1, 0, 0,
                                                -0.6, 0, -0.08, 0, 0, 0, 0, 1};
    brume_camera camera = brume_camera_default();
    camera.kind = BRUME_CAMERA_MATRICES;
    for (int i = 0; i < 16; i++)
        camera.view[i] = i % 5 == 0;
    memcpy(camera.projection, transposed, sizeof transposed);
    assert_refused(air, brume_begin(air, &camera), BRUME_ERROR_INVALID, "transposed");
    memcpy(camera.projection, orthographic_times_view, sizeof camera.projection);
    assert_refused(air, brume_begin(air, &camera), BRUME_ERROR_INVALID, "give the view apart");
}

/* The near plane serves device depth alone, so only device depth finds fault with it. */
static void planes_that_cannot_decode_device_depth(void **state) {
    const double planes[][2] = {{5, 5}, {5, 2}, {0, 5}};
    float rgb[3] = {0}, value = 0.5F;
    const brume_image color = brume_image_of(rgb, 1, 1, BRUME_FLOAT32, BRUME_RGB);
    brume_depth depth = brume_depth_of(&value, 1, 1, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_DEVICE;
    for (size_t i = 0; i < COUNT(planes); i++) {
        brume_camera camera = brume_camera_default();
        camera.near_plane = planes[i][0];
        camera.far_plane = planes[i][1];
        begin_fog(*state, &camera, white_fog(1, 0));
        assert_white_fog(air_on_axis(*state, 1, BRUME_DEPTH_VIEW_Z), exp(-1));
        assert_refused(*state, brume_apply(*state, &color, &depth), BRUME_ERROR_INVALID, "near");
    }
}

static void air_that_scales_by_a_reach_that_matrices_lack(void **state) {
    const truth_view view =
        truth_look_at(vec3_of(0, 0, 0), vec3_of(1, 0, 0), vec3_of(0, 1, 0), 60, 1);
    const brume_camera camera = matrix_camera(&view, (truth_convention){0});
    const brume_fog mist = brume_fog_preset(BRUME_FOG_MIST);
    const brume_aerial aerial = brume_aerial_default();
    brume_context *air = *state;
    begin_fog(air, &camera, white_fog(1, 0));
    assert_ok(air, brume_prepare(air));
    assert_refused(air, brume_set_fog(air, &mist), BRUME_ERROR_INVALID, "target_distance");
    assert_refused(air, brume_set_aerial(air, &aerial), BRUME_ERROR_INVALID, "target_distance");
}

static void bad_images(void **state) {
    brume_context *air = *state;
    begin_known_frame(air);
    float pixels[3 * PIXELS] = {0}, values[PIXELS];
    fill_floats(values, PIXELS, 1);
    const brume_image color =
        brume_image_of(pixels, WIDTH, HEIGHT, BRUME_FLOAT32, BRUME_RGB_PLANAR);
    const brume_depth depth = brume_depth_of(values, WIDTH, HEIGHT, BRUME_FLOAT32);
#define REFUSED(change, cause)                                                                     \
    assert_field_refused(air, brume_image, color, change, brume_apply(air, &bad, &depth), cause);  \
    assert_field_refused(air, brume_image, color, change,                                          \
                         brume_apply_to(air, &color, &depth, &bad), cause);                        \
    assert_field_refused(air, brume_image, color, change, brume_layers(air, &depth, &color, &bad), \
                         cause)
    REFUSED(planes[2] = NULL, "planes");
    REFUSED(height = HEIGHT - 1, "4x2");
    REFUSED(row_stride = 4 * WIDTH - 4, "row_stride");
    REFUSED(format = BRUME_UNORM16, "format");
    REFUSED(layout = 5, "layout");
    REFUSED(encoding = 3, "encoding");
    REFUSED(row_order = 2, "row_order");
    REFUSED(alpha = 2, "alpha");
    REFUSED(struct_size = 0, "struct_size");
#undef REFUSED
#define REFUSED(change, cause)                                                                     \
    assert_field_refused(air, brume_depth, depth, change, brume_apply(air, &color, &bad), cause)
    REFUSED(values = NULL, "values");
    REFUSED(width = 0, "width");
    REFUSED(row_stride = 4 * WIDTH - 4, "row_stride");
    REFUSED(pixel_stride = 2, "pixel_stride");
    REFUSED(format = BRUME_UNORM8, "format");
    REFUSED(kind = 6, "kind");
    REFUSED(kind = BRUME_DEPTH_LOGARITHMIC, "far");
    REFUSED(scale = NAN, "scale");
#undef REFUSED
    for (size_t i = 0; i < COUNT(pixels); i++)
        assert_near(pixels[i], 0, 0);
}

static void bad_backdrops(void **state) {
    brume_context *air = *state;
    begin_known_frame(air);
    const float ring[6] = {1, 1, 1, 1, NAN, 1};
    brume_backdrop sky = brume_backdrop_default();
    sky.ring = ring;
    sky.ring_count = 1;
#define REFUSED(change, cause)                                                                     \
    assert_field_refused(air, brume_backdrop, sky, change, brume_set_backdrop(air, &bad), cause)
    REFUSED(kind = BRUME_BACKDROP_SCREEN, "image");
    REFUSED(kind = 3, "kind");
    REFUSED(ring = NULL, "ring");
    REFUSED(ring_count = 2, "ring");
    REFUSED(color[1] = -1, "color");
    REFUSED(rotation = INFINITY, "rotation");
#undef REFUSED
}

static void limits(void **state) {
    brume_context *air = *state;
    begin_known_frame(air);
    const brume_light lamp = brume_light_of(BRUME_LIGHT_POINT);
    for (int i = 0; i < BRUME_MAX_LIGHTS; i++)
        assert_ok(air, brume_add_light(air, &lamp));
    assert_ok(air, brume_prepare(air));
    assert_refused(air, brume_add_light(air, &lamp), BRUME_ERROR_LIMIT, "256");

    float few[3] = {0};
    brume_backdrop sky = brume_backdrop_default();
    sky.ring = few;
    sky.ring_count = BRUME_MAX_RING + 1;
    assert_refused(air, brume_set_backdrop(air, &sky), BRUME_ERROR_LIMIT, "1024");
    const uint32_t width = BRUME_MAX_IMAGE_SIDE + 1;
    const brume_image color = brume_image_of(few, width, 1, BRUME_FLOAT32, BRUME_RGB);
    const brume_depth depth = brume_depth_of(few, width, 1, BRUME_FLOAT32);
    assert_refused(air, brume_apply(air, &color, &depth), BRUME_ERROR_LIMIT, "65536");
}

static void bad_queries_write_nothing(void **state) {
    begin_known_frame(*state);
    const brume_segment bad[] = {
        {{0, 0, 0}, {0, 0, 0}, 1},   {{0, 0, 0}, {1, 0, 0}, -1},  {{0, 0, 0}, {1, 0, 0}, NAN},
        {{0, NAN, 0}, {1, 0, 0}, 1}, {{0, 0, 0}, {NAN, 1, 0}, 1},
    };
    enum { SEGMENTS = 600 };
    static brume_segment segments[SEGMENTS];
    static brume_sample samples[SEGMENTS], untouched[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++)
        segments[i] = (brume_segment){{0, 0, 0}, {1, 0, 0}, 1};
    brume_batch batch = brume_segment_batch(SEGMENTS);
    for (size_t i = 0; i < COUNT(bad); i++) {
        segments[SEGMENTS - 1] = bad[i];
        assert_int_equal(brume_query_segments(*state, &batch, segments, samples),
                         BRUME_ERROR_INVALID);
    }
    batch = brume_segment_batch(2);
    batch.output_stride = 4;
    assert_int_equal(brume_query_segments(*state, &batch, segments, samples), BRUME_ERROR_INVALID);
    batch = brume_pixel_batch(1, 0, 0);
    assert_int_equal(brume_query_pixels(*state, &batch, &(brume_pixel){0}, samples),
                     BRUME_ERROR_INVALID);
    batch = brume_segment_batch(0);
    assert_int_equal(brume_query_segments(*state, &batch, segments, samples), BRUME_OK);
    assert_same_bits(samples, untouched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(calls_out_of_order),
        AIR_TEST(null_pointers),
        AIR_TEST(messages_name_the_field_and_its_range),
        AIR_TEST(cameras_that_see_nothing),
        AIR_TEST(matrices_in_the_wrong_form),
        AIR_TEST(planes_that_cannot_decode_device_depth),
        AIR_TEST(air_that_scales_by_a_reach_that_matrices_lack),
        AIR_TEST(bad_images),
        AIR_TEST(bad_backdrops),
        AIR_TEST(limits),
        AIR_TEST(bad_queries_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
