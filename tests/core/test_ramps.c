/* Ramps: their curves, distances and colours, and the edge of a streamed world. */
#include "canvas.h"
#include "scenario.h"

enum { WIDTH = 19, HEIGHT = 6, PIXELS = WIDTH * HEIGHT };

static const vec3 origin = {0, 0, 0}, ahead = {0, 0, -1}, zenith = {0, 1, 0};

static void begin_ramp(brume_context *air, brume_ramp ramp) {
    const brume_camera camera = camera_looking(origin, ahead);
    assert_ok(air, brume_begin(air, &camera));
    assert_ok(air, brume_set_ramp(air, &ramp));
}

static brume_ramp white_ramp(brume_curve curve, double start, double end) {
    brume_ramp ramp = brume_ramp_default();
    ramp.curve = curve;
    ramp.start = start;
    ramp.end = end;
    ramp.color[0] = ramp.color[1] = ramp.color[2] = 1;
    return ramp;
}

/* Everything past the first unit is backdrop. */
static brume_ramp sky_ramp(void) {
    brume_ramp ramp = brume_ramp_default();
    ramp.distance = BRUME_DISTANCE_RANGE;
    ramp.color_source = BRUME_RAMP_COLOR_SKY;
    return ramp;
}

static void the_default_is_linear_over_one_unit_of_depth(void **state) {
    begin_ramp(*state, brume_ramp_default());
    const brume_sample sample = air_between(*state, origin, vec3_of(3, 4, -0.25));
    assert_grey(sample.transmittance, 0.75);
    for (int c = 0; c < 3; c++)
        assert_near(sample.inscatter[c], 0.25 * srgb_channel(0xB4BDC9, c), TOLERANCE);
}

static void each_curve_has_its_values(void **state) {
    const struct {
        brume_curve curve;
        float distance;
        double start, end, max_opacity, survives;
    } rows[] = {
        {BRUME_CURVE_LINEAR, 0.5F, 1, 5, 1, 1},      {BRUME_CURVE_LINEAR, 2, 1, 5, 1, 0.75},
        {BRUME_CURVE_LINEAR, 9, 1, 5, 1, 0},         {BRUME_CURVE_LINEAR, 4, 1, 5, 0.6, 0.4},
        {BRUME_CURVE_LINEAR, 2, 1, 5, 0.6, 0.75},    {BRUME_CURVE_LINEAR, 2, 5, 1, 1, 0.25},
        {BRUME_CURVE_LINEAR, 2.999F, 3, 3, 1, 1},    {BRUME_CURVE_LINEAR, 3.001F, 3, 3, 1, 0},
        {BRUME_CURVE_LINEAR, 1, -1, 3, 1, 0.5},      {BRUME_CURVE_LINEAR, 9, 1, 5, 0, 1},
        {BRUME_CURVE_EXP, 2, 1, 5, 1, 0.135335},     {BRUME_CURVE_EXP, 2, 1, 5, 0.5, 0.5},
        {BRUME_CURVE_EXP2, 1.5F, 1, 5, 1, 0.105399}, {BRUME_CURVE_EXP2, 1e25F, 1, 5, 1, 0},
        {BRUME_CURVE_QUADRATIC, 0.5F, 1, 5, 1, 1},   {BRUME_CURVE_QUADRATIC, 3, 1, 5, 0.6, 0.85},
        {BRUME_CURVE_QUADRATIC, 9, 1, 5, 0.6, 0.4},  {BRUME_CURVE_QUADRATIC, 2.999F, 3, 3, 1, 1},
        {BRUME_CURVE_QUADRATIC, 3.001F, 3, 3, 1, 0}, {BRUME_CURVE_QUADRATIC, 2, 5, 1, 1, 0.4375},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        brume_ramp ramp = white_ramp(rows[i].curve, rows[i].start, rows[i].end);
        ramp.max_opacity = rows[i].max_opacity;
        begin_ramp(*state, ramp);
        assert_white_fog(air_on_axis(*state, rows[i].distance, BRUME_DEPTH_VIEW_Z),
                         rows[i].survives);
        assert_vacuum(air_on_axis(*state, INFINITY, BRUME_DEPTH_VIEW_Z));
    }
}

static void a_step_has_a_value_on_its_edge(void **state) {
    begin_ramp(*state, white_ramp(BRUME_CURVE_LINEAR, 3, 3));
    const float survives = air_on_axis(*state, 3, BRUME_DEPTH_VIEW_Z).transmittance[0];
    assert_true(survives == 0 || survives == 1);
}

static void each_distance_has_its_value(void **state) {
    const double distances[] = {4, 13, 5};
    brume_ramp ramp = white_ramp(BRUME_CURVE_LINEAR, 0, 20);
    for (int i = 0; i < 6; i++) {
        ramp.distance = (brume_distance)(i % 3);
        begin_ramp(*state, ramp);
        const vec3 point = vec3_scale(vec3_of(3, 12, -4), i < 3 ? 1 : -1); /* or behind the eye */
        assert_white_fog(air_between(*state, origin, point), 1 - distances[i % 3] / 20);
    }
}

static void the_ramp_comes_after_the_medium(void **state) {
    brume_ramp black = white_ramp(BRUME_CURVE_LINEAR, 0, 4);
    black.intensity = 0;
    begin_ramp(*state, black);
    const brume_fog fog = white_fog(log(2), 0);
    assert_ok(*state, brume_set_fog(*state, &fog));
    const brume_sample sample = air_on_axis(*state, 1, BRUME_DEPTH_VIEW_Z);
    assert_grey(sample.transmittance, 0.375);
    assert_grey(sample.inscatter, 0.375);
}

static void expect_world_edge(brume_context *air, double day, double intensity) {
    const brume_sample sample = air_between(air, origin, vec3_of(39, -500, 52)); /* half way */
    assert_grey(sample.transmittance, 5.0 / 6);
    for (int c = 0; c < 3; c++)
        assert_near(sample.inscatter[c], intensity * ((c == 2 ? 0.1 : 0.05) + day) / 6, TOLERANCE);
    assert_grey(air_between(air, origin, vec3_of(900, 0, 0)).transmittance, 1.0 / 3);
}

static void the_world_edge_follows_the_sun(void **state) {
    brume_ramp ramp = brume_ramp_preset(BRUME_RAMP_WORLD_EDGE);
    begin_ramp(*state, ramp);
    expect_world_edge(*state, 10 * sin(35 * TRUTH_DEGREE), 1);
    add_sun(*state, vec3_of(4, -3, 0), 1);
    expect_world_edge(*state, 0, 1);

    ramp.intensity = 0.08;
    begin_ramp(*state, ramp);
    add_sun(*state, vec3_of(4, 3, 0), 50);
    expect_world_edge(*state, 6, 0.08);
    brume_aerial aerial = brume_aerial_default();
    aerial.density_source = aerial.sun_source = BRUME_GIVEN;
    aerial.density = 0;
    vec3_store(vec3_of(0, 4, 3), aerial.sun);
    assert_ok(*state, brume_set_aerial(*state, &aerial));
    expect_world_edge(*state, 8, 0.08);
}

/* Each texel's colour is its direction, moved into 0 to 1. */
static canvas paint_globe(void) {
    enum { ROWS = 128, COLUMNS = 2 * ROWS };
    const canvas_style style = {BRUME_FLOAT32, BRUME_BGRA, BRUME_LINEAR, BRUME_BOTTOM_UP, 3};
    canvas globe = canvas_make(COLUMNS, ROWS, style, &(truth_random){0});
    for (uint32_t y = 0; y < ROWS; y++)
        for (uint32_t x = 0; x < COLUMNS; x++) {
            const double down = TRUTH_PI * (y + 0.5) / ROWS;
            const double round = TRUTH_PI * (x + 0.5) / ROWS;
            const double way[3] = {-sin(down) * sin(round), cos(down), sin(down) * cos(round)};
            for (uint32_t c = 0; c < 3; c++)
                store_number(canvas_at(&globe, y * COLUMNS + x, c), style.format, (1 + way[c]) / 2);
        }
    return globe;
}

static void the_sky_colour_reads_an_equirectangular_image(void **state) {
    canvas globe = paint_globe();
    truth_random random = {1};
    for (int n = 0; n < 200; n++) {
        const vec3 up = n % 2 ? truth_direction(&random) : zenith;
        brume_camera camera = brume_camera_default();
        vec3_store(up, camera.world_up);
        brume_backdrop backdrop = brume_backdrop_default();
        backdrop.kind = BRUME_BACKDROP_EQUIRECTANGULAR;
        backdrop.image = &globe.image;
        backdrop.rotation = n % 3 ? truth_uniform(&random, -360, 360) : 0;
        const brume_ramp ramp = sky_ramp();
        assert_ok(*state, brume_begin(*state, &camera));
        assert_ok(*state, brume_set_ramp(*state, &ramp));
        assert_ok(*state, brume_set_backdrop(*state, &backdrop));

        const vec3 way = n < 6 ? vec3_of(0, 0, 1) : truth_direction(&random); /* the seam first */
        const double angle = backdrop.rotation * TRUTH_DEGREE;
        const vec3 turned = {way.x * cos(angle) + way.z * sin(angle), way.y,
                             way.z * cos(angle) - way.x * sin(angle)};
        const double want[3] = {(1 + way.x) / 2, (1 + way.y) / 2, (1 + way.z) / 2};
        assert_rgb(air_along(*state, origin, vec3_turn(turned, zenith, up), 2).inscatter, want);
    }
    canvas_free(&globe);
}

static void set_screen(brume_context *air, const brume_image *image, bool is_skybox) {
    brume_backdrop backdrop = brume_backdrop_default();
    backdrop.kind = BRUME_BACKDROP_SCREEN;
    backdrop.image = image;
    backdrop.is_skybox = is_skybox;
    assert_ok(air, brume_set_backdrop(air, &backdrop));
}

static void a_small_screen_image_is_stretched_over_the_picture(void **state) {
    float corners[4][3] = {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    const brume_image screen = brume_image_of(corners, 2, 2, BRUME_FLOAT32, BRUME_RGB);
    begin_ramp(*state, sky_ramp());
    set_screen(*state, &screen, false);
    float values[PIXELS];
    fill_floats(values, PIXELS, 2);
    const brume_depth depth = brume_depth_of(values, WIDTH, HEIGHT, BRUME_FLOAT32);
    brume_sample samples[HEIGHT][WIDTH];
    air_of_pixels(*state, &depth, (brume_sample *)samples);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const double want[3] = {fmax(0, fmin(1, 2 * (x + 0.5) / WIDTH - 0.5)),
                                    fmax(0, fmin(1, 2 * (y + 0.5) / HEIGHT - 0.5)), 1};
            assert_rgb(samples[y][x].inscatter, want);
        }
}

static void apply_at_range(brume_context *air, const canvas *from, float range, const canvas *to) {
    float values[PIXELS];
    fill_floats(values, PIXELS, range);
    brume_depth depth = brume_depth_of(values, WIDTH, HEIGHT, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    assert_ok(air, brume_apply_to(air, &from->image, &depth, &to->image));
}

static void paint_evenly(const canvas *picture, double color[3]) {
    for (uint32_t c = 0; c < 3; c++) {
        color[c] = canvas_get(picture, 0, c);
        for (uint32_t i = 0; i < PIXELS; i++)
            store_number(canvas_at(picture, i, c), picture->image.format, color[c]);
    }
}

/* Under any medium, over a plain colour and over a screen image of any format. */
static void chunks_do_not_pop_in(void **state) {
    truth_random random = {2};
    for (int n = 0; n < 90; n++) {
        scenario frame;
        random_frame(&frame, &random, (double)WIDTH / HEIGHT);
        frame.air.ramp = (truth_ramp){.curve = n % 4 < 2 ? TRUTH_QUADRATIC : TRUTH_LINEAR,
                                      .distance = TRUTH_RANGE,
                                      .tint = TRUTH_SKY,
                                      .end = 1.30 * frame.size,
                                      .max_opacity = 1,
                                      .intensity = 1};
        const bool plain = n % 2;
        canvas_style style = random_style(&random, n % 3, BRUME_RGB);
        style.encoding = plain ? BRUME_LINEAR : (brume_encoding)truth_below(&random, 2);
        canvas sky = canvas_make(WIDTH, HEIGHT, style, &random);
        canvas chunk = canvas_make(WIDTH, HEIGHT, style, &random);
        canvas empty = canvas_make(WIDTH, HEIGHT, style, &random);
        if (plain)
            paint_evenly(&sky, frame.air.backdrop);
        begin_scenario(*state, &frame);
        if (!plain)
            set_screen(*state, &sky.image, frame.air.is_skybox);
        apply_at_range(*state, &sky, INFINITY, &empty);
        apply_at_range(*state, &chunk, (float)(1.31 * frame.size), &chunk);
        for (uint32_t i = 0; i < 3 * PIXELS; i++)
            if (canvas_get(&chunk, i / 3, i % 3) != canvas_get(&empty, i / 3, i % 3))
                fail_msg("medium %d, plain %d, format %d, encoding %d: %.9g became %.9g",
                         frame.air.medium, plain, style.format, style.encoding,
                         canvas_get(&empty, i / 3, i % 3), canvas_get(&chunk, i / 3, i % 3));
        canvas_free(&sky);
        canvas_free(&chunk);
        canvas_free(&empty);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(the_default_is_linear_over_one_unit_of_depth),
        AIR_TEST(each_curve_has_its_values),
        AIR_TEST(a_step_has_a_value_on_its_edge),
        AIR_TEST(each_distance_has_its_value),
        AIR_TEST(the_ramp_comes_after_the_medium),
        AIR_TEST(the_world_edge_follows_the_sun),
        AIR_TEST(the_sky_colour_reads_an_equirectangular_image),
        AIR_TEST(a_small_screen_image_is_stretched_over_the_picture),
        AIR_TEST(chunks_do_not_pop_in),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
