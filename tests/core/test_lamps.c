/* Spots and points with no shadows: every parameter, and every place that a lamp can be. */
#include "exam.h"

#include <stdlib.h>

enum { SAMPLES = 600, EVERY_PIXEL = 1 << 20 };

/* The eye is at the origin, looking down -z over a floor toward a ball. */
static truth_light *set_lamp(stage *set, const char *name, truth_light lamp) {
    stage_clear(set, name, 0.05);
    stage_add(set, truth_plane(vec3_of(0, -2, 0), vec3_of(0, 1, 0)));
    stage_add(set, truth_sphere(vec3_of(1.5, -0.5, -8), 1));
    stage_shoot(set, 161, 91);
    return stage_light(set, lamp);
}

static truth_light high_spot(double cone) {
    return truth_spot(vec3_of(-3, 6, -10), vec3_of(1, -2, -8), cone, 100);
}

static truth_light high_point(void) { return truth_point(vec3_of(1, 5.5, -9), 100); }

static void cones_of_any_width_and_edge(void **state) {
    const double cones[] = {10, 45, 120, 179}, penumbras[] = {0, 0.2, 1};
    for (size_t i = 0; i < COUNT(cones) * COUNT(penumbras); i++) {
        const char *const names[] = {"hard spot", "usual spot", "soft spot"};
        set_lamp(*state, names[i % 3], high_spot(cones[i / 3]))->penumbra = penumbras[i % 3];
        expect_true_beams(*state, SAMPLES, "cone", cones[i / 3]);
    }
}

static void cones_thinner_than_a_cell(void **state) {
    const double cones[] = {0.1, 0.5, 1.2, 4};
    for (size_t i = 0; i < 2 * COUNT(cones); i++) {
        stage *set = *state;
        set_lamp(set, i % 2 ? "thin spot with a map" : "thin spot", high_spot(cones[i / 2]))
            ->penumbra = i % 4 < 2 ? 0 : 0.2;
        if (i % 2) {
            stage_add(set, truth_box(vec3_of(-2, 1, -10), vec3_of(0, 1.1, -8)));
            stage_shoot(set, 161, 91);
            stage_lamp_maps(set, 128);
        }
        expect_true_beams(set, EVERY_PIXEL, "cone", cones[i / 2]);
    }
}

static void anisotropy_either_way(void **state) {
    stage *set = *state;
    const double values[] = {-0.9, -0.4, 0, 0.6, 0.8, 0.9};
    for (size_t i = 0; i < 2 * COUNT(values); i++) {
        const truth_light facing = truth_spot(vec3_of(2, 6, -12), vec3_of(0, 0, -2), 60, 100);
        set_lamp(set, i % 2 ? "point" : "facing spot", i % 2 ? high_point() : facing);
        set->beams.anisotropy = values[i / 2];
        expect_true_beams(set, SAMPLES, "anisotropy", values[i / 2]);
    }
}

/* All the light then goes straight on or straight back, so little is seen from the side. */
static void anisotropy_of_one_is_held_just_inside(void **state) {
    stage *set = *state;
    for (int sign = -1; sign <= 1; sign += 2) {
        set_lamp(set, "point", truth_point(vec3_of(0, 0, sign > 0 ? -5 : 5), 100));
        stage_light(set, truth_sun(vec3_of(0, 0, sign), 1));
        set->beams.anisotropy = sign;
        stage_begin(set);
        float *rgb = stage_picture(set, 0);
        const size_t pixels = (size_t)set->width * set->height;
        for (size_t i = 0; i < 3 * pixels; i++)
            assert_true(isfinite(rgb[i]) && rgb[i] >= 0);
        assert_true(rgb[0] > 0 && rgb[3 * (pixels / 2)] > 100 * rgb[0]);
        free(rgb);
    }
}

static void range_and_radius(void **state) {
    const double ranges[] = {3, 6, 30}, radii[] = {0.3, 2, 8};
    for (size_t i = 0; i < 6; i++) {
        const truth_light lamp = i % 2 ? high_point() : high_spot(70);
        set_lamp(*state, i % 2 ? "point" : "spot", lamp)->range = ranges[i / 2];
        expect_true_beams(*state, 3000, "range", ranges[i / 2]);
        truth_light *wide = set_lamp(*state, i % 2 ? "point in view" : "spot in view", lamp);
        wide->position.y = 2;
        wide->radius = radii[i / 2];
        expect_true_beams(*state, 2000, "radius", radii[i / 2]);
    }
}

static void any_fog_colour_glow_and_albedo(void **state) {
    stage *set = *state;
    const double rows[][2] = {{0.001, 0}, {0.05, 0.5}, {0.1, -0.1}, {0.4, 0}, {0.1, 2}};
    for (size_t i = 0; i < 2 * COUNT(rows); i++) {
        truth_light *lamp =
            set_lamp(set, i % 2 ? "point" : "spot", i % 2 ? high_point() : high_spot(50));
        vec3_store(vec3_scale(vec3_of(0.5, 1, 2), rows[i / 2][0]), set->air.density);
        vec3_store(vec3_of(0.9, 0.4, 0.7), set->beams.albedo);
        vec3_store(vec3_of(0.3, 1, 2), lamp->color);
        set->air.height_falloff = rows[i / 2][1];
        set->air.base_height = -1;
        set->beams.amount = 0.3;
        lamp->glow = 2.5;
        expect_true_beams(set, SAMPLES, "row of fogs", (double)(i >> 1));
    }
}

static void a_lamp_in_view_behind_the_eye_or_at_it(void **state) {
    const struct {
        const char *name;
        vec3 place, target;
    } rows[] = {
        {"in view", {-1, 1, -7}, {2, -2, -9}},     {"aimed at the eye", {1, 1, -9}, {0, 0, 0}},
        {"behind the eye", {1, 1, 3}, {0, 0, -9}}, {"a torch", {0.3, -0.3, 0}, {0, 0, -9}},
        {"at the eye", {0, 0, 0}, {0.5, 0, -9}},   {"far away", {-40, 60, -50}, {0, 0, -9}},
    };
    for (size_t i = 0; i < 3 * COUNT(rows); i++) {
        const vec3 place = rows[i / 3].place;
        const truth_light lamp =
            i % 3 ? truth_spot(place, rows[i / 3].target, 25, 100) : truth_point(place, 100);
        set_lamp(*state, rows[i / 3].name, lamp)->by_brightness = i % 3 == 2;
        const char *const kinds[] = {"point", "spot", "spot by brightness"};
        expect_true_beams(*state, 1500, kinds[i % 3], 100);
    }
}

static void a_point_given_by_brightness_does_not_glow(void **state) {
    stage *set = *state;
    set_lamp(set, "point", high_point())->by_brightness = true;
    stage_begin(set);
    assert_near(air_on_axis(set->context, 20, BRUME_DEPTH_VIEW_Z).inscatter[0], 0, 0);
}

static void the_dark_stage_dims_no_surface(void **state) {
    stage *set = *state;
    set_lamp(set, "dark stage", high_spot(50));
    set->air.medium = TRUTH_VACUUM;
    set->beams.haze = 0.12;
    expect_true_beams(set, SAMPLES, "haze", 0.12);
    assert_near(air_on_axis(set->context, 20, BRUME_DEPTH_VIEW_Z).transmittance[1], 1, 0);
    set->beams.haze = 0;
    stage_begin(set);
    assert_vacuum(air_on_axis(set->context, 20, BRUME_DEPTH_VIEW_Z));
}

static void all_of_256_lights_count(void **state) {
    stage *set = *state;
    truth_random random = {6};
    set_lamp(set, "256 lights", truth_sun(vec3_of(1, -1, 0), 0.1));
    while (set->beams.light_count < BRUME_MAX_LIGHTS) {
        const vec3 place = vec3_along(vec3_of(0, 4, -14), truth_direction(&random), 6);
        const vec3 target = vec3_along(vec3_of(0, -2, -12), truth_direction(&random), 5);
        const bool spot = set->beams.light_count % 2;
        truth_light *lamp =
            stage_light(set, spot ? truth_spot(place, target, 12, 30) : truth_point(place, 2));
        lamp->range = spot ? 15 : 2.5;
        lamp->radius = 0.3;
        lamp->color[set->beams.light_count % 3] = 3;
        if (set->beams.light_count % 16 == 0)
            stage_lamp_maps(set, 256);
    }
    expect_true_beams(set, SAMPLES, "lights", BRUME_MAX_LIGHTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(cones_of_any_width_and_edge),
        STAGE_TEST(cones_thinner_than_a_cell),
        STAGE_TEST(anisotropy_either_way),
        STAGE_TEST(anisotropy_of_one_is_held_just_inside),
        STAGE_TEST(range_and_radius),
        STAGE_TEST(any_fog_colour_glow_and_albedo),
        STAGE_TEST(a_lamp_in_view_behind_the_eye_or_at_it),
        STAGE_TEST(a_point_given_by_brightness_does_not_glow),
        STAGE_TEST(the_dark_stage_dims_no_surface),
        STAGE_TEST(all_of_256_lights_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
