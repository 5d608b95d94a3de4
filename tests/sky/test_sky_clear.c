/* The clear sky and its sun, against Monte Carlo paths through the same atmosphere. */
#include "photons.h"
#include "skies.h"

static vec3 toward(double azimuth, double elevation) {
    heading h = heading_of(azimuth, elevation);
    return vec3_of(h.along[0], h.along[1], h.along[2]);
}

/* Each view checks one channel, in turn. */
static void compare(double elevation, double turbidity, double albedo, size_t views, int paths) {
    static const double angles[][2] = {{5, 4},    {60, 80},   {20, 30}, {90, 10},
                                       {10, 0.3}, {180, 0.3}, {170, 30}};
    brume_sky sky = brume_sky_default();
    sky.elevation = elevation;
    sky.turbidity = turbidity;
    sky.albedo = albedo;
    brume_skybox *skybox = baked(&sky, NULL);
    truth_random random = {5};
    double worst = 0;
    for (size_t i = 0; i < views; i++) {
        int c = (int)(i + (size_t)turbidity) % 3;
        planet world = {c, turbidity, albedo, toward(0, elevation)};
        float rgb[3];
        brume_skybox_color(skybox, heading_of(angles[i][0], angles[i][1]).along, rgb);
        double want = info_of(skybox).exposure[c] *
                      planet_radiance(&world, toward(angles[i][0], angles[i][1]), paths, &random);
        assert_near_relative(rgb[c], want, 0.05);
        worst = fmax(worst, fabs(rgb[c] / want - 1));
    }
    print_message("sun at %g, turbidity %g: within %.1f %%\n", elevation, turbidity, 100 * worst);
    brume_skybox_destroy(skybox);
}

static void the_day_sky_is_within_5_percent_of_brute_force(void **state) {
    (void)state;
    compare(90, 1, 0, 7, 2500);
    compare(23, 3, 0.3, 7, 2500);
    compare(40, 10, 1, 4, 8000);
}

static void sunset_and_dusk_are_within_5_percent_of_brute_force(void **state) {
    (void)state;
    compare(5, 8, 0.3, 7, 6000);
    compare(0, 3, 0.3, 7, 6000);
    compare(-3, 2, 0.3, 3, 16000);
}

static void the_sun_is_what_the_air_lets_through(void **state) {
    (void)state;
    const double elevations[] = {90, 23, 2, -1};
    for (size_t i = 0; i < COUNT(elevations); i++) {
        brume_sky sky = sky_of_width(64);
        sky.elevation = elevations[i];
        brume_skybox *skybox = baked(&sky, NULL);
        brume_light sun = brume_skybox_sun(skybox);
        for (int c = 0; c < 3; c++) {
            planet world = {c, 3, 0.3, toward(0, sky.elevation)};
            assert_near_relative(sun.intensity * sun.color[c],
                                 info_of(skybox).exposure[c] * planet_sunlight(&world), 0.01);
            assert_near(sun.direction[c], -heading_of(0, sky.elevation).along[c], 1e-12);
        }
        brume_skybox_destroy(skybox);
    }
}

static void the_disc_is_drawn_but_is_not_in_the_map(void **state) {
    (void)state;
    brume_sky sky = sky_of_width(1024);
    brume_skybox *skybox = baked(&sky, NULL);
    float before[3] = {INFINITY}, now[3];
    for (int step = 0; step < 200; step++) {
        brume_skybox_color(skybox, heading_of(0.02 * step, sky.elevation).along, now);
        assert_true(now[0] <= before[0] * 1.0001f);
        assert_true(step > 10 || now[0] > 10);
        assert_true(step < 30 || now[0] < 1);
        before[0] = now[0];
    }
    const float *map = brume_skybox_backdrop(skybox).image->planes[0];
    for (int i = 0; i < 1024 * 512 * 3; i++)
        assert_true(map[i] >= 0 && map[i] < 2);
    brume_skybox_destroy(skybox);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_day_sky_is_within_5_percent_of_brute_force),
        cmocka_unit_test(sunset_and_dusk_are_within_5_percent_of_brute_force),
        cmocka_unit_test(the_sun_is_what_the_air_lets_through),
        cmocka_unit_test(the_disc_is_drawn_but_is_not_in_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
