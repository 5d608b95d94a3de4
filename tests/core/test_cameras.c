/* Closed forms against the integrator, through every camera, depth kind and depth format. */
#include "canvas.h"
#include "scenario.h"

enum { WIDTH = 7, HEIGHT = 4, PIXELS = WIDTH * HEIGHT, FRAMES = 180, DEPTH_KINDS = 6 };
enum { WORDS_PER_PIXEL = 3, WORDS_PER_ROW = WIDTH * WORDS_PER_PIXEL + 1 };

typedef struct shot {
    scenario frame;
    brume_depth_kind kind;
    brume_format format;
    double scale;
} shot;

static bool is_reversed(const shot *take) {
    if (take->frame.camera.kind == BRUME_CAMERA_MATRICES)
        return take->frame.convention.reversed;
    return take->kind == BRUME_DEPTH_DEVICE_REVERSED;
}

/* `secant` is the ray's length per unit of view z. */
static double encode_depth(const shot *take, double z, double secant) {
    const truth_view *view = &take->frame.view;
    if (take->kind == BRUME_DEPTH_VIEW_Z || take->kind == BRUME_DEPTH_RANGE)
        return take->kind == BRUME_DEPTH_RANGE ? z * secant : z;
    if (take->kind == BRUME_DEPTH_LOGARITHMIC)
        return fmin(1, log1p(z) / log1p(view->far_plane));
    const double device = truth_device_depth(view, z);
    const double stored = is_reversed(take) ? 1 - device : device;
    return take->kind == BRUME_DEPTH_DEVICE_SIGNED ? 2 * stored - 1 : stored;
}

static double decode_depth(const shot *take, double value, double secant) {
    const truth_view *view = &take->frame.view;
    if (take->kind == BRUME_DEPTH_VIEW_Z || take->kind == BRUME_DEPTH_RANGE)
        return take->kind == BRUME_DEPTH_RANGE ? value / secant : value;
    if (take->kind == BRUME_DEPTH_LOGARITHMIC)
        return value < 1 ? expm1(value * log1p(view->far_plane)) : INFINITY;
    const double stored = take->kind == BRUME_DEPTH_DEVICE_SIGNED ? (value + 1) / 2 : value;
    return truth_device_z(view, is_reversed(take) ? 1 - stored : stored);
}

/* Stores a random depth for (u, v), and returns the air to the depth as the format rounded it. */
static truth_sample random_pixel(const shot *take, truth_random *random, double u, double v,
                                 void *stored) {
    const truth_view *view = &take->frame.view;
    const double secant = 1 / vec3_dot(truth_view_ray(view, u, v, 0).direction, view->forward);
    double z = truth_log_uniform(random, 0.1, 5) * take->frame.size;
    if (truth_chance(random, 0.2))
        z = INFINITY;
    store_number(stored, take->format, encode_depth(take, z, secant) / take->scale);
    z = decode_depth(take, load_number(stored, take->format) * take->scale, secant);
    return truth_integrate(&take->frame.air, view, truth_view_ray(view, u, v, z));
}

static void random_shot(shot *take, truth_random *random, brume_camera_kind camera, int number) {
    take->kind = (brume_depth_kind)(number % DEPTH_KINDS);
    do
        random_world(&take->frame, random, camera, (double)WIDTH / HEIGHT);
    while (take->kind == BRUME_DEPTH_LOGARITHMIC && isinf(take->frame.view.far_plane));
    random_air(&take->frame, random);
    take->format = BRUME_FLOAT32;
    take->scale = 1;
}

static void compare(const shot *take, const brume_sample *got, const truth_sample *want) {
    const scenario *frame = &take->frame;
    for (int i = 0; i < PIXELS; i++)
        if (!sample_matches(got[i], want[i]))
            fail_msg("pixel %d: depth kind %d, format %d, orthographic %d, far %g, size %g, "
                     "medium %d, ramp opacity %g",
                     i, take->kind, take->format, frame->view.orthographic, frame->view.far_plane,
                     frame->size, frame->air.medium, frame->air.ramp.max_opacity);
}

static void compare_image(brume_context *air, const shot *take, truth_random *random) {
    uint32_t words[HEIGHT * WORDS_PER_ROW] = {0};
    brume_depth depth = brume_depth_of(words, WIDTH, HEIGHT, take->format);
    depth.kind = take->kind;
    depth.scale = take->scale;
    depth.row_order = (brume_row_order)truth_below(random, 2);
    if (truth_chance(random, 0.5)) {
        depth.pixel_stride = WORDS_PER_PIXEL * sizeof words[0];
        depth.row_stride = WORDS_PER_ROW * sizeof words[0];
    }
    truth_sample want[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        const int row = depth.row_order == BRUME_BOTTOM_UP ? HEIGHT - 1 - y : y;
        for (int x = 0; x < WIDTH; x++)
            want[y][x] =
                random_pixel(take, random, (x + 0.5) / WIDTH, (y + 0.5) / HEIGHT,
                             (uint8_t *)words + row * depth.row_stride + x * depth.pixel_stride);
    }
    brume_sample got[PIXELS];
    begin_scenario(air, &take->frame);
    air_of_pixels(air, &depth, got);
    compare(take, got, (const truth_sample *)want);
}

static void compare_images(brume_context *air, brume_camera_kind camera) {
    const brume_format formats[] = {BRUME_FLOAT32, BRUME_FLOAT16, BRUME_UNORM16, BRUME_UNORM24_LOW,
                                    BRUME_UNORM24_HIGH};
    truth_random random = {camera};
    for (int n = 0; n < FRAMES; n++) {
        shot take;
        random_shot(&take, &random, camera, n);
        take.format = formats[n / DEPTH_KINDS % COUNT(formats)];
        if (take.kind == BRUME_DEPTH_VIEW_Z || take.kind == BRUME_DEPTH_RANGE)
            take.scale = 8 * take.frame.size;
        compare_image(air, &take, &random);
    }
}

static void perspective_images(void **state) { compare_images(*state, BRUME_CAMERA_PERSPECTIVE); }
static void orthographic_images(void **state) { compare_images(*state, BRUME_CAMERA_ORTHOGRAPHIC); }
static void matrix_images(void **state) { compare_images(*state, BRUME_CAMERA_MATRICES); }

/* Engines keep their matrices in floats, which are neither quite orthogonal nor quite inverse. */
static void matrices_rounded_to_floats(void **state) {
    truth_random random = {4};
    for (int n = 0; n < FRAMES / 3; n++) {
        shot take;
        random_shot(&take, &random, BRUME_CAMERA_MATRICES, n);
        brume_camera *camera = &take.frame.camera;
        for (int i = 0; i < 16; i++) {
            camera->view[i] = (float)camera->view[i];
            camera->projection[i] = (float)camera->projection[i];
        }
        compare_image(*state, &take, &random);
    }
}

static void queries_between_pixel_centres(void **state) {
    truth_random random = {3};
    for (int n = 0; n < FRAMES; n++) {
        shot take;
        random_shot(&take, &random, (brume_camera_kind)(n / DEPTH_KINDS % 3), n);
        brume_pixel pixels[PIXELS];
        truth_sample want[PIXELS];
        for (int i = 0; i < PIXELS; i++) {
            pixels[i].x = (float)truth_uniform(&random, 0, WIDTH);
            pixels[i].y = (float)truth_uniform(&random, 0, HEIGHT);
            want[i] = random_pixel(&take, &random, (double)pixels[i].x / WIDTH,
                                   (double)pixels[i].y / HEIGHT, &pixels[i].depth);
        }
        brume_batch batch = brume_pixel_batch(PIXELS, WIDTH, HEIGHT);
        batch.depth_kind = take.kind;
        brume_sample got[PIXELS];
        begin_scenario(*state, &take.frame);
        assert_ok(*state, brume_prepare(*state));
        assert_ok(*state, brume_query_pixels(*state, &batch, pixels, got));
        compare(&take, got, want);
    }
}

/* Standard device depth crowds against 1, where a careless decode loses most of its digits. */
static void device_depth_keeps_its_digits_far_away(void **state) {
    brume_camera camera = brume_camera_default();
    truth_view view = {.near_plane = camera.near_plane};
    const double far_planes[] = {2e4, INFINITY};
    for (size_t i = 0; i < COUNT(far_planes); i++) {
        camera.far_plane = view.far_plane = far_planes[i];
        for (int power = 1; power <= 4; power++) {
            const float depth = (float)truth_device_depth(&view, pow(10, power));
            begin_fog(*state, &camera, white_fog(1 / truth_device_z(&view, depth), 0));
            assert_grey(air_on_axis(*state, depth, BRUME_DEPTH_DEVICE).transmittance, exp(-1));
        }
    }
}

static void the_air_ends_at_the_far_plane(void **state) {
    const float background[] = {100, 101, 1e30F, INFINITY, -INFINITY, NAN};
    brume_camera camera = brume_camera_default();
    camera.far_plane = 100;
    const brume_ramp ramp = brume_ramp_default();
    begin_fog(*state, &camera, white_fog(0.01, 0));
    assert_ok(*state, brume_set_ramp(*state, &ramp));
    for (size_t i = 0; i < COUNT(background); i++)
        assert_grey(air_on_axis(*state, background[i], BRUME_DEPTH_VIEW_Z).transmittance, exp(-1));
}

static void height_follows_each_of_the_six_axes(void **state) {
    for (int i = 0; i < 6; i++) {
        const double sign = i < 3 ? 1 : -1;
        const vec3 up = vec3_scale(vec3_of(i % 3 == 0, i % 3 == 1, i % 3 == 2), sign);
        brume_camera camera = camera_looking(vec3_scale(up, 2), vec3_scale(up, 3));
        vec3_store(vec3_of(1, 1, 1), camera.up);
        vec3_store(up, camera.world_up);
        begin_fog(*state, &camera, white_fog(0.02, 0.1));
        assert_white_fog(air_on_axis(*state, INFINITY, BRUME_DEPTH_VIEW_Z), 0.84896);
    }
}

static void the_sign_of_view_z_is_ignored(void **state) {
    begin_fog(*state, NULL, white_fog(0.01, 0));
    assert_grey(air_on_axis(*state, -100, BRUME_DEPTH_VIEW_Z).transmittance, exp(-1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(perspective_images),
        AIR_TEST(orthographic_images),
        AIR_TEST(matrix_images),
        AIR_TEST(matrices_rounded_to_floats),
        AIR_TEST(queries_between_pixel_centres),
        AIR_TEST(device_depth_keeps_its_digits_far_away),
        AIR_TEST(the_air_ends_at_the_far_plane),
        AIR_TEST(height_follows_each_of_the_six_axes),
        AIR_TEST(the_sign_of_view_z_is_ignored),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
