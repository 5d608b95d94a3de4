/* Cones, cookies and profiles shape the light on surfaces and in the air alike. */
#include "canvas.h"
#include "exam.h"
#include "scenes.h"

#include <stdio.h>

typedef struct rgb {
    float values[3];
} rgb;

static rgb irradiance_at(const stage *set, uint32_t light, vec3 place) {
    double point[3];
    vec3_store(place, point);
    const brume_batch batch = brume_irradiance_batch(1);
    rgb got;
    assert_ok(set->context, brume_prepare(set->context));
    assert_ok(set->context, brume_query_irradiance(set->context, &batch, light, point, got.values));
    return got;
}

/* Within a share of what the bare lamp would give there. */
static void expect_irradiance(const stage *set, uint32_t index, vec3 point, double share) {
    truth_light bare = set->lights[index];
    double want[3], peak[3];
    truth_irradiance(&bare, set->air.up, point, want);
    bare.type = bare.type == TRUTH_SUN ? TRUTH_SUN : TRUTH_POINT;
    bare.cookie.rgb = NULL;
    bare.profile = NULL;
    truth_irradiance(&bare, set->air.up, point, peak);
    const rgb got = irradiance_at(set, index, point);
    for (int c = 0; c < 3; c++)
        assert_near(got.values[c], want[c], share * peak[c]);
}

static void irradiance_follows_each_lights_law(void **state) {
    stage *set = *state;
    truth_random random = {1};
    stage_clear(set, "irradiance", 0.5);
    for (int i = 0; i < 60; i++) {
        const vec3 place = truth_direction(&random), target = truth_direction(&random);
        truth_light *light = stage_light(set, truth_spot(place, target, 20 + 2.5 * i, 7));
        light->type = (truth_light_type)(i % 3);
        light->by_brightness = i % 2;
        light->penumbra = truth_uniform(&random, 0.1, 1);
        light->radius = truth_uniform(&random, 0.01, 1);
        light->range = i % 5 ? INFINITY : 2;
        light->glow = i % 4;
        light->color[i / 3 % 3] = 0.25;
    }
    stage_begin(set);
    for (uint32_t n = 0; n < 3000; n++) {
        const vec3 heading = truth_direction(&random);
        expect_irradiance(set, n % 60, vec3_scale(heading, truth_uniform(&random, 0, 3)),
                          TOLERANCE);
    }
}

/* ---- Cookies ---- */

/* A spot at the origin that gives 1 anywhere within 45 degrees of its axis. */
static truth_light *set_projector(stage *set, vec3 ahead) {
    stage_clear(set, "projector", 0.05);
    truth_light *spot = stage_light(set, truth_spot(vec3_of(0, 0, 0), ahead, 90, 1 / TRUTH_PI));
    spot->by_brightness = true;
    spot->penumbra = 0;
    return spot;
}

static void cookies_are_upright_unmirrored_and_roll_clockwise(void **state) {
    stage *set = *state;
    const float corners[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1};
    const double clockwise[4][3] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 1}, {0, 0, 1}};
    const double places[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    const struct {
        vec3 world_up, ahead, right, up;
    } lamps[] = {
        {{0, 1, 0}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
        {{0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
    };
    for (size_t i = 0; i < 4 * COUNT(lamps); i++) {
        const size_t lamp = i / 4, quarters = i % 4;
        truth_light *spot = set_projector(set, lamps[lamp].ahead);
        set->air.up = lamps[lamp].world_up;
        spot->cookie = (truth_cookie){corners, 2, 2};
        spot->roll = 90 * (double)quarters;
        stage_begin(set);
        for (size_t corner = 0; corner < 4; corner++) {
            const double *place = places[(corner + quarters) % 4];
            const vec3 aside = vec3_along(lamps[lamp].ahead, lamps[lamp].right, place[0] / 2);
            const vec3 point = vec3_along(aside, lamps[lamp].up, place[1] / 2);
            assert_rgb(irradiance_at(set, 0, point).values, clockwise[corner]);
            expect_irradiance(set, 0, point, TOLERANCE);
        }
    }
}

static void expect_texel(const stage *set, const canvas *cookie, uint32_t x, uint32_t y) {
    const brume_image *image = &cookie->image;
    const uint32_t texel = y * image->width + x;
    const vec3 point =
        vec3_of((2.0 * x + 1) / image->width - 1, 1 - (2.0 * y + 1) / image->height, -1);
    const rgb got = irradiance_at(set, 0, point);
    for (uint32_t c = 0; c < 3; c++) {
        const double stored = canvas_get(cookie, texel, c);
        const double linear = image->encoding == BRUME_SRGB ? truth_srgb_decode(stored) : stored;
        const bool in_cone = hypot(point.x, point.y) < 1;
        assert_near(got.values[c], in_cone * linear * canvas_get(cookie, texel, 3), TOLERANCE);
    }
}

static void cookies_come_in_any_format_and_transparent_texels_block(void **state) {
    enum { WIDTH = 7, HEIGHT = 4 };
    stage *set = *state;
    truth_random random = {2};
    for (uint32_t n = 0; n < 2 * COLOR_FORMATS * LAYOUTS; n++) {
        const canvas_style style = random_style(&random, n % COLOR_FORMATS, n % LAYOUTS);
        canvas cookie = canvas_make(WIDTH, HEIGHT, style, &random);
        for (uint32_t texel = 0; texel < WIDTH * HEIGHT && cookie.channels == 4; texel++)
            store_number(canvas_at(&cookie, texel, 3), style.format, texel % 3 > 0);
        brume_light spot = light_descriptor(set_projector(set, vec3_of(0, 0, -1)));
        spot.cookie = &cookie.image;
        begin_fog(set->context, NULL, white_fog(1, 0));
        assert_ok(set->context, brume_add_light(set->context, &spot));
        for (uint32_t texel = 0; texel < WIDTH * HEIGHT; texel++)
            expect_texel(set, &cookie, texel % WIDTH, texel / WIDTH);
        canvas_free(&cookie);
    }
}

static truth_light *set_high_spot(stage *set, const char *name) {
    stage_clear(set, name, 0.05);
    stage_shoot_wall(set, 161, 91, 14);
    return stage_light(set, truth_spot(vec3_of(-1, 6, -10), vec3_of(0.5, 0, -9), 60, 100));
}

static void cookies_shape_beams(void **state) {
    const double rolls[] = {0, 30, -100};
    for (size_t i = 0; i < COUNT(rolls); i++) {
        truth_light *spot = set_high_spot(*state, "cookie");
        spot->cookie = window_cookie();
        spot->roll = rolls[i];
        expect_true_beams(*state, 500, "roll", rolls[i]);
    }
}

/* ---- Profiles ---- */

/* A bright core, a dark ring and a wide skirt. */
static double lobes(double angle) { return (0.6 + 0.4 * cos(8 * angle)) * pow(cos(angle / 2), 4); }

static double round_profile(vec3 direction) { return lobes(acos(fmin(1, direction.z))); }

/* A type C file. With more than one plane, its light also falls away round the axis. */
static brume_ies *profile_of(brume_context *air, int planes) {
    enum { ANGLES = 181 };
    static char text[16384];
    FILE *file = fmemopen(text, sizeof text, "w");
    assert_non_null(file);
    fprintf(file, "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 %d %d 1 2 0 0 0\n1 1 10\n", ANGLES, planes);
    for (int i = 0; i < ANGLES; i++)
        fprintf(file, "%d\n", i);
    for (int plane = 0; plane < planes; plane++)
        fprintf(file, "%d\n", 90 * plane);
    for (int plane = 0; plane < planes; plane++)
        for (int i = 0; i < ANGLES; i++)
            fprintf(file, "%.2f\n", 850 * lobes(i * TRUTH_DEGREE) / (1 + plane % 4));
    const size_t size = (size_t)ftell(file);
    assert_int_equal(fclose(file), 0);
    brume_ies *ies = NULL;
    assert_ok(air, brume_ies_create(air, text, size, &ies));
    return ies;
}

static void profiles_shape_surface_light_and_beams(void **state) {
    stage *set = *state;
    brume_ies *ies = profile_of(set->context, 1);
    set->ies = ies;
    truth_random random = {3};
    for (int i = 0; i < 3; i++) {
        const char *const names[] = {"point", "spot", "spot with a cookie"};
        truth_light *lamp = set_high_spot(set, names[i]);
        lamp->type = i ? TRUTH_SPOT : TRUTH_POINT;
        lamp->profile = round_profile;
        if (i == 2)
            lamp->cookie = window_cookie();
        expect_true_beams(set, 300, "profile", i);
        for (int n = 0; n < 500; n++)
            expect_irradiance(set, 0, vec3_along(lamp->position, truth_direction(&random), 2),
                              0.01);
    }
    brume_ies_destroy(ies);
}

static void profiles_roll_clockwise(void **state) {
    stage *set = *state;
    brume_ies *ies = profile_of(set->context, 5);
    set->ies = ies;
    truth_light *spot = set_projector(set, vec3_of(0, 0, -1));
    spot->profile = round_profile;
    stage_light(set, *spot)->roll = 90;
    stage_begin(set);
    vec3 point = vec3_of(0.1, 0.8, -1);
    double least = INFINITY, most = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const double upright = irradiance_at(set, 0, point).values[0];
        point = vec3_of(point.y, -point.x, -1);
        assert_near(irradiance_at(set, 1, point).values[0], upright, TOLERANCE);
        least = fmin(least, upright);
        most = fmax(most, upright);
    }
    assert_true(most > 2 * least);
    brume_ies_destroy(ies);
}

int main(void) {
    const struct CMUnitTest everywhere[] = {
        STAGE_TEST(irradiance_follows_each_lights_law),
        STAGE_TEST(cookies_are_upright_unmirrored_and_roll_clockwise),
        STAGE_TEST(cookies_come_in_any_format_and_transparent_texels_block),
        STAGE_TEST(profiles_roll_clockwise),
    };
    const struct CMUnitTest once[] = {STAGE_TEST(cookies_shape_beams),
                                      STAGE_TEST(profiles_shape_surface_light_and_beams)};
    const int failures = cmocka_run_group_tests(once, NULL, NULL);
    return run_on_every_isa(everywhere, COUNT(everywhere)) | (failures != 0);
}
