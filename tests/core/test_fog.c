/* Fog's defaults, its presets and the three ways to give its thickness. */
#include "scenario.h"

static const vec3 origin = {0, 0, 0}, east = {1, 0, 0}, zenith = {0, 1, 0};

static void expect_fog(brume_sample got, double survives, uint32_t srgb) {
    assert_grey(got.transmittance, survives);
    for (int c = 0; c < 3; c++)
        assert_near(got.inscatter[c], (1 - survives) * srgb_channel(srgb, c), TOLERANCE);
}

static void the_default_is_even_and_blue_grey(void **state) {
    begin_fog(*state, NULL, brume_fog_default());
    expect_fog(air_along(*state, origin, east, 10), exp(-0.8), 0xB4BDC9);
    expect_fog(air_along(*state, vec3_of(0, 500, 0), zenith, 10), exp(-0.8), 0xB4BDC9);
}

static void presets_read_alike_at_any_scale(void **state) {
    const struct {
        brume_fog_name name;
        uint32_t color;
        double veil, pooling;
    } presets[] = {
        {BRUME_FOG_HAZE, 0xB4BDC9, 0.25, 0}, {BRUME_FOG_MIST, 0xB4BDC9, 0.5, 0},
        {BRUME_FOG_THICK, 0xB4BDC9, 0.8, 0}, {BRUME_FOG_GROUND_MIST, 0xB4BDC9, 0.5, 8},
        {BRUME_FOG_NIGHT, 0x0A0E18, 0.6, 0},
    };
    for (size_t i = 0; i < COUNT(presets); i++)
        for (int power = -6; power <= 9; power += 3) {
            const double reach = pow(10, power);
            const brume_camera camera = camera_looking(origin, vec3_scale(east, reach));
            begin_fog(*state, &camera, brume_fog_preset(presets[i].name));
            const double survives = 1 - presets[i].veil;
            expect_fog(air_along(*state, origin, east, reach), survives, presets[i].color);
            expect_fog(air_along(*state, vec3_scale(zenith, reach / 4), east, reach),
                       pow(survives, exp(-presets[i].pooling / 4)), presets[i].color);
        }
}

static void a_preset_takes_another_colour_or_thickness(void **state) {
    brume_fog fog = brume_fog_preset(BRUME_FOG_GROUND_MIST);
    fog.color[0] = fog.color[1] = fog.color[2] = 1;
    begin_fog(*state, NULL, fog);
    assert_white_fog(air_along(*state, origin, east, 1), 0.5);
    fog.thickness = BRUME_THICKNESS_VISIBILITY;
    fog.visibility = 3;
    begin_fog(*state, NULL, fog);
    assert_white_fog(air_along(*state, origin, east, 3), 0.05);
    assert_white_fog(air_along(*state, vec3_of(0, 0.125, 0), east, 3), pow(0.05, exp(-1)));
}

static void only_the_chosen_thickness_and_layering_count(void **state) {
    const brume_camera camera = camera_looking(origin, vec3_scale(east, 20));
    brume_fog fog = white_fog(0.03, 0.2);
    fog.visibility = 70;
    fog.veil = 0.99;
    fog.pooling = 3;
    fog.base_height = -2;
    const double densities[] = {0.03, -log(0.05) / 70, -log(0.01) / 20};
    const double falloffs[] = {0.2, 3.0 / 20};
    for (int thickness = 0; thickness < 3; thickness++)
        for (int layering = 0; layering < 2; layering++) {
            fog.thickness = (brume_thickness)thickness;
            fog.layering = (brume_layering)layering;
            begin_fog(*state, &camera, fog);
            assert_white_fog(air_along(*state, origin, east, 9),
                             exp(-9 * densities[thickness] * exp(-2 * falloffs[layering])));
        }
}

static void a_given_target_distance_is_the_reach(void **state) {
    const truth_view view = truth_look_at(origin, east, zenith, 60, 1);
    brume_camera cameras[] = {brume_camera_default(), matrix_camera(&view, (truth_convention){0})};
    for (size_t i = 0; i < COUNT(cameras); i++) {
        cameras[i].reach = BRUME_REACH_GIVEN;
        cameras[i].target_distance = 250;
        begin_fog(*state, &cameras[i], brume_fog_preset(BRUME_FOG_MIST));
        expect_fog(air_along(*state, origin, east, 250), 0.5, 0xB4BDC9);
    }
}

static void the_srgb_helpers_follow_the_standard(void **state) {
    (void)state;
    for (int code = 0; code <= 300; code++) {
        const double linear = truth_srgb_decode(code / 255.0);
        assert_near(brume_srgb_to_linear(code / 255.0), linear, 1e-9);
        assert_near(brume_linear_to_srgb(linear), code / 255.0, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(the_default_is_even_and_blue_grey),
        AIR_TEST(presets_read_alike_at_any_scale),
        AIR_TEST(a_preset_takes_another_colour_or_thickness),
        AIR_TEST(only_the_chosen_thickness_and_layering_count),
        AIR_TEST(a_given_target_distance_is_the_reach),
        AIR_TEST(the_srgb_helpers_follow_the_standard),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
