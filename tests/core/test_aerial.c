/* Aerial perspective: its defaults, where its sun and its light come from, and the sky. */
#include "rig.h"

enum { REACH = 100, RING = 64 };

static const vec3 origin = {0, 0, 0}, zenith = {0, 1, 0};

/* Begins a frame of default aerial perspective, and states the same for the integrator. */
static truth_air begin_aerial(brume_context *air, vec3 up) {
    brume_camera camera = camera_looking(origin, vec3_of(REACH, 0, 0));
    vec3_store(up, camera.world_up);
    const brume_aerial aerial = brume_aerial_default();
    assert_ok(air, brume_begin(air, &camera));
    assert_ok(air, brume_set_aerial(air, &aerial));
    const vec3 sun = {0, sin(35 * TRUTH_DEGREE), cos(35 * TRUTH_DEGREE)};
    return (truth_air){.up = up,
                       .medium = TRUTH_AERIAL,
                       .density = {0.35 / REACH, 0.35 / REACH, 0.35 / REACH},
                       .haziness = 0.3,
                       .sun = vec3_turn(sun, zenith, up)};
}

static void expect_air(brume_context *air, const truth_air *want) {
    truth_random random = {1};
    for (int i = 0; i < 12; i++) {
        const truth_ray ray = {origin, i ? truth_direction(&random) : want->sun, REACH, false};
        assert_sample(air_along(air, origin, ray.direction, ray.length),
                      truth_integrate(want, NULL, ray));
    }
}

static void give_sun(brume_context *air, vec3 toward, double haziness) {
    brume_aerial aerial = brume_aerial_default();
    aerial.sun_source = BRUME_GIVEN;
    aerial.haziness = haziness;
    vec3_store(toward, aerial.sun);
    assert_ok(air, brume_set_aerial(air, &aerial));
}

static void the_defaults_hold_under_any_up_axis(void **state) {
    const vec3 ups[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0.6, 0, -0.8}};
    for (size_t i = 0; i < COUNT(ups); i++) {
        const truth_air want = begin_aerial(*state, ups[i]);
        expect_air(*state, &want);
    }
}

/* With the sun overhead E is 0.7, and at right angles to it molecules have a phase of 0.75. */
static void clear_air_is_blue_and_haze_is_grey(void **state) {
    const vec3 level = {1, 0, 0};
    const double survives[3] = {0.860880, 0.704688, 0.425411};
    begin_aerial(*state, zenith);
    give_sun(*state, zenith, 0);
    const brume_sample clear = air_along(*state, origin, level, REACH);
    assert_rgb(clear.transmittance, survives);
    for (int c = 0; c < 3; c++)
        assert_near(clear.inscatter[c], 0.525 * (1 - survives[c]), TOLERANCE);
    give_sun(*state, zenith, 1);
    const brume_sample hazy = air_along(*state, origin, zenith, REACH);
    assert_grey(hazy.transmittance, survives[1]);
    assert_near_relative(hazy.inscatter[0], 0.7 * 1.76 / (0.24 * 0.24) * 0.295312, TOLERANCE);
}

static void light_with(truth_air *want, double red, double green, double blue) {
    want->has_sun_light = true;
    vec3_store(vec3_of(red, green, blue), want->sun_irradiance);
}

static void the_sun_is_the_given_one_then_the_skys_then_the_first_light(void **state) {
    const vec3 given = {0.6, 0.8, 0}, drawn = {0, 0.28, -0.96}, first = {-0.8, 0.6, 0};
    for (int present = 0; present < 8; present++) {
        truth_air want = begin_aerial(*state, zenith);
        const brume_light lamp = brume_light_of(BRUME_LIGHT_SPOT);
        assert_ok(*state, brume_add_light(*state, &lamp));
        if (present & 1) {
            add_sun(*state, first, 2);
            add_sun(*state, zenith, 5);
            light_with(&want, 2 * TRUTH_PI, 2 * TRUTH_PI, 2 * TRUTH_PI);
            want.sun = first;
        }
        if (present & 2) {
            brume_backdrop backdrop = brume_backdrop_default();
            backdrop.sun_source = BRUME_GIVEN;
            vec3_store(drawn, backdrop.sun);
            assert_ok(*state, brume_set_backdrop(*state, &backdrop));
            want.sun = drawn;
        }
        if (present & 4) {
            give_sun(*state, vec3_scale(given, 40), want.haziness);
            want.sun = given;
        }
        expect_air(*state, &want);
    }
}

static void a_sun_light_colours_the_veil(void **state) {
    for (int strength = 0; strength < 2; strength++) {
        truth_air want = begin_aerial(*state, zenith);
        brume_light sun = brume_light_of(BRUME_LIGHT_SUN);
        sun.strength = (brume_strength)strength;
        sun.intensity = 7;
        vec3_store(vec3_of(1, 0.5, 0), sun.color);
        assert_ok(*state, brume_add_light(*state, &sun));
        const double irradiance = strength == BRUME_STRENGTH_INTENSITY ? 7 : TRUTH_PI;
        light_with(&want, irradiance, irradiance / 2, 0);
        want.sun = zenith;
        expect_air(*state, &want);
    }
}

static void the_veil_fades_through_dusk_into_night(void **state) {
    const double heights[] = {0.2, 0.05, 0.03, 0.01, 0, -0.05, -0.1, -0.5, -1};
    for (size_t i = 0; i < 2 * COUNT(heights); i++) {
        truth_air want = begin_aerial(*state, zenith);
        const double height = heights[i / 2];
        want.sun = vec3_of(sqrt(1 - height * height), height, 0);
        if (i % 2) {
            add_sun(*state, want.sun, 1);
            light_with(&want, TRUTH_PI, TRUTH_PI, TRUTH_PI);
        } else {
            give_sun(*state, want.sun, want.haziness);
        }
        expect_air(*state, &want);
        if (height <= -0.1)
            assert_grey(air_along(*state, origin, want.sun, INFINITY).inscatter, 0);
    }
}

/* A sky whose colour tells the compass direction. */
static void sky_beside(vec3 level, double rgb[3]) {
    vec3_store(vec3_of(0.5 + 0.4 * level.x, 2 + level.z, 0.8), rgb);
}

static void set_ring(brume_context *air) {
    float ring[RING][3];
    for (int i = 0; i < RING; i++) {
        const double angle = 2 * TRUTH_PI * (i + 0.5) / RING; /* from +z through -x */
        double rgb[3];
        sky_beside(vec3_of(-sin(angle), 0, cos(angle)), rgb);
        for (int c = 0; c < 3; c++)
            ring[i][c] = (float)rgb[c];
    }
    brume_backdrop backdrop = brume_backdrop_default();
    backdrop.is_skybox = 1;
    backdrop.ring = ring[0];
    backdrop.ring_count = RING;
    assert_ok(air, brume_set_backdrop(air, &backdrop));
    fill_floats((float *)ring, sizeof ring / sizeof(float), NAN); /* the library has its own copy */
}

static void a_far_ridge_matches_the_sky_beside_it(void **state) {
    const vec3 ups[] = {{0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT(ups); i++) {
        const truth_air air = begin_aerial(*state, ups[i]);
        set_ring(*state);
        for (int degrees = 0; degrees < 360; degrees += 5) {
            const vec3 level = {sin(degrees * TRUTH_DEGREE), 0, cos(degrees * TRUTH_DEGREE)};
            const brume_sample ridge =
                air_along(*state, origin, vec3_turn(level, zenith, ups[i]), 20 / air.density[1]);
            double sky[3];
            sky_beside(level, sky);
            for (int c = 0; c < 3; c++)
                assert_near_relative(ridge.inscatter[c], sky[c], 0.02);
        }
    }
}

/* The veil's colour changes from ray to ray, and is encoded before it is blended. */
static void stored_values_get_the_encoded_veil(void **state) {
    const truth_air air = begin_aerial(*state, zenith);
    const truth_sample want =
        truth_integrate(&air, NULL, (truth_ray){origin, {1, 0, 0}, REACH, false});
    float rgb[3] = {0.25F, 0.25F, 0.25F}, value = REACH;
    brume_image color = brume_image_of(rgb, 1, 1, BRUME_FLOAT32, BRUME_RGB);
    color.encoding = BRUME_STORED;
    const brume_depth depth = brume_depth_of(&value, 1, 1, BRUME_FLOAT32);
    assert_ok(*state, brume_apply(*state, &color, &depth));
    for (int c = 0; c < 3; c++) {
        const double lost = 1 - want.transmittance[c];
        assert_near(rgb[c], 0.25 * (1 - lost) + lost * truth_srgb_encode(want.inscatter[c] / lost),
                    TOLERANCE);
    }
}

static void the_zenith_has_a_colour_under_a_ring(void **state) {
    begin_aerial(*state, zenith);
    set_ring(*state);
    assert_near(air_along(*state, origin, zenith, 1e6).inscatter[2], 0.8, TOLERANCE);
}

static void a_skybox_gets_fog_but_no_veil(void **state) {
    const truth_air want = begin_aerial(*state, zenith);
    const truth_ray endless = {origin, {1, 0, 0}, INFINITY, true};
    assert_sample(air_on_axis(*state, INFINITY, BRUME_DEPTH_VIEW_Z),
                  truth_integrate(&want, NULL, endless));
    set_ring(*state);
    assert_vacuum(air_on_axis(*state, INFINITY, BRUME_DEPTH_VIEW_Z));
    assert_vacuum(air_along(*state, origin, zenith, INFINITY));
    const brume_fog fog = white_fog(0.02, 0);
    assert_ok(*state, brume_set_fog(*state, &fog));
    assert_white_fog(air_on_axis(*state, INFINITY, BRUME_DEPTH_VIEW_Z), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(the_defaults_hold_under_any_up_axis),
        AIR_TEST(clear_air_is_blue_and_haze_is_grey),
        AIR_TEST(the_sun_is_the_given_one_then_the_skys_then_the_first_light),
        AIR_TEST(a_sun_light_colours_the_veil),
        AIR_TEST(the_veil_fades_through_dusk_into_night),
        AIR_TEST(a_far_ridge_matches_the_sky_beside_it),
        AIR_TEST(stored_values_get_the_encoded_veil),
        AIR_TEST(the_zenith_has_a_colour_under_a_ring),
        AIR_TEST(a_skybox_gets_fog_but_no_veil),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
